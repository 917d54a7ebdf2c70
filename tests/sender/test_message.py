import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_race.features.sender import TOP, Bulletin, Outcome, Wording, chat_body
from spider_race.features.webhook import Result
from spider_race.features.webhook.message import body, headers, signing_key
from spider_race.own_site import own_site
from spider_race.settings import Settings

PIECES = [
    "@everyone",
    "@here",
    "<!channel>",
    "<@123>",
    "<#C1>",
    "#general",
    "[a](https://b.example)",
    "b.example",
    "**",
]
PIECES += [
    "`",
    "||",
    "\\",
    "_",
    "~~",
    "&lt;",
    ":smile:",
    ":100:",
    "\n",
    "> ",
    "# ",
    "-",
    "1. ",
    " ",
    "x",
    "<users/all>",
    "<at>Bo</at>",
    "{{DATE(2026)}}",
    "- ",
    "\u2028",
]


def message(title, name):
    result = Result(0, Bulletin([title, "5 players"], [(1, name, "2:03")] * TOP), "e/X", {})
    return json.loads(body("event.ended", result, title, None))


@given(*[st.lists(st.sampled_from(PIECES), min_size=1).map("".join)] * 2)
def test_nor_does_one_in_teams_or_google_chat(title, name):
    bulletins, link = [Bulletin([title], [(1, name[:32], "2:03")])], "https://club.test/c/A_B"
    *lines, last = chat_body("google", bulletins, link)["text"].splitlines()
    assert last == link and len(lines) == 2
    assert not any(re.search(r"[*_~`<>\[\]|#\\&]|^[-+] |@\w|://|\.example|:smile:", line) for line in lines)
    card = chat_body("teams", bulletins, link)["attachments"][0]["content"]
    runs = [run for block in card["body"] for run in block["inlines"]]
    assert [run["type"] for run in runs] == ["TextRun"] * 2 and [each["url"] for each in card["actions"]] == [link]
    assert not any(re.search(r"</?at>|\{\{|@\w|://|\.example", run["text"]) for run in runs)


@given(*[st.lists(st.sampled_from(PIECES), min_size=1).map("".join)] * 2)
def test_no_name_or_title_makes_a_mention_a_link_or_markup(title, name):
    found = message(title, name[:32])
    assert found["allowed_mentions"] == {"parse": []} and found["mrkdwn"] is False
    assert not re.search("[<>]", found["text"])
    assert not re.search(
        r"[\\*_~`|<>\[\]#@]|^[-+]|^\d+\. ",
        re.sub(r"\\.", "x", found["content"]),
        re.MULTILINE,
    )
    shown = html.unescape(found["text"])
    assert shown == re.sub(r"\\(.)", r"\1", found["content"]), "both show the same"
    assert not re.search(r"[@#<][\w!@#]|://|\.example|:smile:|(?<!\d):100:", shown)
    assert len(shown.splitlines()) == 1 + TOP


@pytest.mark.parametrize("sign", ["@", "*", "<"])
def test_the_longest_messages_fit_discord(sign):
    assert len(message(sign * 500, sign * 32)["content"]) < 1500
    table = Bulletin(["4 suits", "500 players"], [(500, sign * 32, "11:59:59")] * 3)
    assert len(chat_body("discord", [Bulletin([sign * 500, "Daily deal"]), *[table] * 3], None)["content"]) < 1500


def test_the_signature_is_that_of_standard_webhooks():
    """The example that the specification's libraries test against."""
    key = signing_key("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")
    signed = headers(key, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330_000, b'{"test": 2432232314}')
    assert signed["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


@pytest.mark.parametrize(("asked", "seconds"), [("", 5), ("1.5", 5), ("60", 60), ("999999", 14400), ("nan", 5)])
def test_a_receiver_can_lengthen_a_wait_within_bounds(asked, seconds):
    assert Outcome("refused", 429, asked).next_try(1, 0) == 1000 * seconds


def test_a_right_to_left_name_stays_before_its_result():
    assert "1. \u2068שרה\u2069 · " in message("Cup", "שרה")["text"]


@pytest.mark.parametrize(("points", "words"), [(1, "1 point"), (1.5, "1.5 points"), (0, "0 points")])
def test_points_are_counted_in_the_right_form(points, words):
    assert Wording(own_site(Settings()), "en").count("events.points", points) == words
