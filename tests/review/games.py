"""Games as a careless player makes them, and as the bots do."""

from random import Random

from spider_race.features.review.rules.game import Game
from spider_race.features.review.rules.review import is_done, step
from spider_race.game.actions import Deal, Move, Restart, Undo
from spider_race.game.honest import play_out
from spider_race.game.refusal import Refusal
from spider_race.race import log
from spider_race.race.room import RoomDeal, Rules

MOVES = [Move(source, target, count) for source in range(10) for target in range(10) for count in (1, 2, 3)]


def recorded(rules, deal, actions):
    return Game(rules, deal, log.record(rules.board(deal.layout(rules.suits)), enumerate(actions)))


def by_bot(seed, strength=5, opening=(), suits=1):
    """The actions of a game that the honest player plays, after some of someone else's."""
    board = Rules(suits).board(RoomDeal(seed).layout(suits))
    for action in opening:
        board.play(action)
    return [*opening, *play_out(board, strength)]


def easy_69_thrown_away():
    """With every card up, it completes a run and leaves six cards."""
    return [*by_bot("practice-69")[:91], Move(5, 6, 11)]


def careless(rules, deal, seed, length):
    """Random moves, with as many deals, undos and restarts among them as the rules allow."""
    chance, board, actions = Random(seed), rules.board(deal.layout(rules.suits)), []
    choices = [*MOVES, Deal(), Undo(), Undo()]
    for _ in range(200 * length):
        action = Restart() if len(actions) == length // 3 and rules.undo == "free" else chance.choice(choices)
        try:
            board.play(action)
        except Refusal:
            continue
        actions.append(action)
        if len(actions) == length:
            break
    return recorded(rules, deal, actions)


def reviewed(game):
    work = step(game, None)
    while not is_done(game, work):
        work = step(game, work)
    return work.review(game, "ada")


def after(game, line):
    board = game.board(line.seq)
    for action in line.actions:
        board.play(action)
    return board
