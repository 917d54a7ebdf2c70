"""A bot that plays from the cards it can see, and stops when it is stuck."""

import argparse
import asyncio

from spider_race_client import Board, Client, ConnectionLost, Move, Refused, rank


def worth(board: Board, move: Move) -> int:
    """Above 0 only for a move that puts the cards in better order, so the bot cannot go round in circles."""
    source, target = board.columns[move.source], board.columns[move.target]
    head, left = source.up[-move.count], source.up[: -move.count]
    before = 1 + (left[-1][1] == head[1]) if left and rank(left[-1]) == rank(head) + 1 else 0
    if not target.up:
        return int(not before and move.count < source.height)
    after = 1 + (target.up[-1][1] == head[1])
    return 20 * after + rank(head) if after > before else 0


async def play(client: Client, pause: float) -> None:
    while client.racing:
        board = client.board
        best = max(board.moves(), key=lambda move: worth(board, move), default=None)
        if best and worth(board, best):
            await client.move(best)
        elif board.stock and sum(column.height for column in board.columns) >= 10:
            for gap in (column for column in board.columns if not column.up):
                await client.move(Move(max(client.board.columns, key=lambda column: column.height).index, gap.index, 1))
            await client.deal()
        else:
            await client.stop()
        await asyncio.sleep(pause)


async def main(server: str, code: str | None, name: str, suits: int, pause: float) -> None:
    async with Client(server, name, bot=True) as client:
        room = await (client.join(code) if code else client.create(rules={"suits": suits}))
        print(f"In room {room.code}, waiting for the race to start", flush=True)
        await client.ready()
        await client.started()
        try:
            await play(client, pause)
        except Refused as refusal:
            if refusal.code != "not_racing":  # the race may end while a move is on its way
                raise
        for racer in (await client.finished()).standings:
            print(f"{racer.place}. {racer.name}: {racer.status}, {racer.runs} runs, headway {racer.headway}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", nargs="?", help="the room to join; without it the bot creates one")
    parser.add_argument("--server", default="http://127.0.0.1:8080")
    parser.add_argument("--name", default="Example bot")
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=1)
    parser.add_argument("--pause", type=float, default=0.2, help="seconds between moves")
    try:
        asyncio.run(main(**vars(parser.parse_args())))
    except (Refused, ConnectionLost) as error:
        raise SystemExit(error) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None
