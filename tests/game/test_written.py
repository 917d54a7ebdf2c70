"""Deals as people and other programs write them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_race.game.layout import Layout, parse_layout
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.game.written import read_deal, read_deals

ROOT = Path(__file__).parents[2]
DEAL = shuffled("spider", 4)
WRITTEN = DEAL.written()
COLUMNS, DEALS = WRITTEN["columns"], WRITTEN["stock"]
STOCK = [card for deal in DEALS for card in deal]
ROWS = [[column[depth] for column in COLUMNS if depth < len(column)] for depth in range(6)]
ORDER = [card for row in ROWS for card in row] + STOCK
BY_COLUMN = [STOCK[column::10] for column in range(10)]
INDENTED = json.dumps(WRITTEN, indent=2)


def text(lines, between=" "):
    return "".join(between.join(line) + "\n" for line in lines)


def spelled(spell):
    return [[spell(*card) for card in line] for line in COLUMNS + DEALS]


def sign(suit, signs="♠♥♦♣"):
    return signs["SHDC".index(suit)]


PLAIN = text(COLUMNS + DEALS)
FORMS = {
    "layout": json.dumps(WRITTEN),
    "indented, under a title": f"My deal\n{INDENTED}",
    "indented, in a fence": f"```json\n{INDENTED}\n```",
    "flat stock": json.dumps({"columns": COLUMNS, "stock": STOCK}),
    "list of cards": json.dumps(ORDER, indent=1),
    "list as Python prints it": str(ORDER),
    "one line": " ".join(ORDER),
    "a card a line": "\n".join(ORDER),
    "wrapped": text(ORDER[start : start + 13] for start in range(0, 104, 13)),
    "columns": PLAIN,
    "columns and a flat stock": text([*COLUMNS, STOCK], ", "),
    "rows": text(ROWS + DEALS),
    "rows with tabs": text(ROWS + DEALS, "\t"),
    "rows with a bar": text(ROWS + DEALS, " | "),
    "rows set right": text([[card.replace("T", "10").rjust(5) for card in row] for row in ROWS + DEALS], ""),
    "spreadsheet": "\ufeffDeal as played;;\r\n;;;\r\n"
    + text([["", *(f"C{n}" for n in range(1, 11))]] + [["", *row, "", ""] for row in ROWS + DEALS], ";"),
    "remarks": text([*row, "checked"] for row in ROWS + DEALS),
    "quoted cells": text(spelled(lambda rank, suit: f'"{rank}{suit}"'), ","),
    "headings": f"Game 14, solved in 5s\n\nTableau:\n{text(COLUMNS)}\nStock:\n{text(DEALS)}\nGood luck!",
    "labels": text([f"{n}.", *column] for n, column in enumerate(COLUMNS, 1)) + "Stock: " + " ".join(STOCK),
    "tens and small suits": text(spelled(lambda rank, suit: rank.replace("T", "10") + suit.lower())),
    "signs": text(spelled(lambda rank, suit: rank + sign(suit))),
    "hollow signs first": text(spelled(lambda rank, suit: sign(suit, "♤♡♢♧") + rank.replace("T", "10"))),
    "emoji": text(spelled(lambda rank, suit: f"{rank}{sign(suit)}\ufe0f"), "\xa0"),
    "dashes for face down": text(
        [[*(f"-{card}" for card in column[:-1]), column[-1]] for column in COLUMNS] + BY_COLUMN
    ).replace("T", "0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_deal(form):
    assert read_deal(FORMS[form]) == DEAL


def test_the_manual_writes_its_deals_in_forms_that_are_read():
    rules = (ROOT / "docs/reference/rules.md").read_text(encoding="utf-8")
    assert read_deal("\n".join(re.findall(r"^(?:column|deal) \d .*$", rules, re.MULTILINE))) == DEAL


@pytest.mark.parametrize("indent", [None, 2])
def test_a_replay_gives_its_deal(indent):
    replay = json.loads((ROOT / "tests/migration/stores/1-racing/replay.json").read_bytes())
    assert list(read_deals(json.dumps(replay, indent=indent))) == [shuffled(replay["seed"], 1)]


@pytest.mark.parametrize("suits", ["H", "D", "C", "SD", "SC", "CH", "CD", "DH"])
def test_any_one_or_two_suits_become_spades_and_hearts(suits):
    layout = shuffled("spider", len(suits))
    other = json.dumps(layout.written()).translate(str.maketrans("SH"[: len(suits)], suits))
    assert read_deal(other) == layout
    with pytest.raises(Refusal, match="not the cards"):  # a replay's own layout is held to the server's suits
        parse_layout(**json.loads(other))


@pytest.mark.parametrize(("between", "empty"), [(",", ""), ("\t", ""), (" ", "  "), (" ", "-"), ("   ", "--")])
@pytest.mark.parametrize("places", [(0, 3, 6, 9), (6, 7, 8, 9)])
def test_the_short_row_goes_to_the_columns_that_it_stands_under(between, empty, places):
    short = [ROWS[5][places.index(place)] if place in places else empty for place in range(10)]
    columns = [[row[place] for row in [*ROWS[:5], short] if row[place] != empty] for place in range(10)]
    assert read_deal(text([*ROWS[:5], short, *DEALS], between)) == parse_layout(columns, DEALS)


@pytest.mark.parametrize(
    ("written", "cause", "said"),
    [
        (text(COLUMNS + BY_COLUMN), "stock_lines", "Line 11: A stock in ten lines of five could be read in two ways"),
        (text([*ROWS[:5], [",,".join(ROWS[5])], *DEALS], ","), "short_row", "Line 6: These four cards could"),
        (text([*ROWS[:5], ["      ".join(ROWS[5])], *DEALS]), "short_row", "Line 6: These four cards could"),
        (text(a + b for a, b in zip(COLUMNS, BY_COLUMN, strict=True)), "shape", "Line 1: Lines of 11, 11, 11, 11, 10"),
        ("".join("Column\n" + "\n".join(column) + "\n" for column in COLUMNS) + "\n".join(STOCK), "shape", "Line 2"),
        (f"Stock\n{text(DEALS + ROWS)}", "stock_first", "Line 2: The stock comes first"),
        (PLAIN.replace("TH 2S", "1H 2S"), "card", "Line 6: '1H' is not a card"),
        (PLAIN.replace("TH 2S", "2S"), "count", "this has 103 (6 + 6 + 6 + 6 + 5 + 4 + 5 +"),
        (PLAIN + "AS", "count", "this has 105"),
        (text(COLUMNS), "count", "this has 54"),
        ("hello\nthere", "count", "this has 0"),
        (json.dumps(ORDER[1:]), "count", "this has 103"),
        (PLAIN.replace("TH 2S", "TH 3S"), "pack", "4-suit game: too many 3S; too few 2S."),
        (json.dumps(shuffled("a", 1).written()).replace("S", "H").replace("KH", "KD", 1), "pack", "KD; too few KH."),
        (json.dumps({"columns": COLUMNS, "stock": STOCK[1:]}), "stock", "not [10, 10, 10, 10, 9]"),
        (json.dumps({"layout": {"columns": COLUMNS}}), "json", "missing required field `stock`"),
        (INDENTED.replace('"4H"\n', '"4H",\n', 1), "comma", "Line 9: There is a comma too many."),
        (INDENTED.replace('"8C",', '"8C",,', 1), "comma", "Line 5: There is a comma too many."),
        (INDENTED + ",", "comma", "Line 140: There is a comma too many."),
        (INDENTED.replace('"8C",', '"8C"', 1), "json", "Line 6: JSON is malformed: Expecting ','"),
        ("[\n" * 100_000, "json", "Line 1: "),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_gets_one_message_that_says_why(written, cause, said):
    [refusal] = read_deals(written)
    assert (refusal.code, refusal.details["cause"]) == ("bad_message", cause)
    assert said in refusal.message


@pytest.mark.parametrize("form", ["layout", "one line", "columns", "rows", "headings"])
def test_a_bad_deal_among_good_ones_keeps_its_place(form):
    good = FORMS[form]
    first, bad, last = read_deals("\n".join([good, re.sub(r'"?KC"?,? ', "", good, count=1), good]))
    assert (first, type(bad), last) == (DEAL, Refusal, DEAL)


def test_indented_layouts_may_follow_each_other():
    assert list(read_deals(f"{INDENTED}\n{INDENTED}\n")) == [DEAL, DEAL]


@pytest.mark.parametrize(
    ("written", "said"), [(" \n", "none"), (PLAIN * 2, "several"), ("a\n" * 1001, "1000 lines")], ids=range(3)
)
def test_a_room_takes_one_deal(written, said):
    with pytest.raises(Refusal, match=said):
        read_deal(written)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(FORMS.values())), st.integers(0, 1500), st.integers(0, 9), st.text(' \n,;"[]{}-10KS♣é'))
def test_a_damaged_text_gives_deals_or_refusals_and_never_fails(written, start, length, noise):
    start %= len(written)
    deals = list(read_deals(written[:start] + noise + written[start + length :]))
    assert deals
    assert all(isinstance(deal, Layout) or "cause" in deal.details for deal in deals)
