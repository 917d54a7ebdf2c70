"""Refused words: what they match, and every way by which a name or a title comes in."""

import pytest

from spider_race.features.moderation.rules.word_lists import split_words
from spider_race.features.moderation.rules.words import WordList
from spider_race.game.refusal import Refusal
from spider_race.race.names import told_apart
from tests.daily.test_admin import spider_race_admin
from tests.events.support import make, post_event
from tests.ops.support import SECRET, signed
from tests.signin import support as signin
from tests.signin.conftest import provider as provider
from tests.support.console import sign_in

LIST = WordList(split_words("ass\nRat\n*toad*\n+toadstool\nslime*\nbad egg\n1488\nжаба\n*笨蛋*\ntést"))


def test_a_word_is_seen_through_its_disguises():
    disguised = (
        "RAT|the rat.|Rät|ｒａｔ|𝐫𝐚𝐭|r\u200bat|r\u00adat|r a t|r.a.t|r4t|r@t|raaaat|BigRat|rAt|rat99|x_rat_x|rаt|RΑΤ"
    )
    assert {text: LIST.match(text) for text in disguised.split("|")} == dict.fromkeys(disguised.split("|"), "rat")
    others = [
        "a$$",
        "asssss",
        "xtoadx",
        "Toadstool toad",
        "Slimeball",
        "s1ime",
        "Bad Egg",
        "badegg",
        "x1488",
        "ЖАБА",
        "你笨蛋啊",
        "TEST",
    ]
    assert [text for text in others if not LIST.match(text)] == []


def test_an_innocent_word_that_holds_a_refused_one_is_allowed():
    innocent = [
        "Pirate",
        "Cassandra",
        "Class 4B",
        "as",
        "Ra T",
        "Room 455",
        "Red Toadstool",
        "Unslimed",
        "Bad",
        "Egg bad",
        "14880",
    ]
    assert [text for text in innocent if LIST.match(text)] == []


@pytest.mark.parametrize(
    ("word", "refused", "allowed"),
    [
        ("*ゴミ*", "大ゴミ箱|ｺﾞﾐ|コ\u3099ミ", "ココミ"),
        ("*หมู*", "ไอ้หมูอ้วน|หมูู", "หมี"),
        ("*หม*", "หมา", "หมี"),
        ("मूली", "मूली|बड़ी मूली", "माला|मूल|मिली"),
        ("*바*", "바보", "박"),
        ("мой", "МОЙ|мо\u0301й", "мои"),
        ("lợn", "Con Lợn", "lớn|lon"),
        ("חמור", "חֲמוֹר", "חמר"),
        ("rat", "r\u0e31at|r💩a💩t|ra\u0336t", "💩"),
        ("🖕", "Ada🖕|🖕🏽", "Ada 👍"),
        ("ice🍆", "nice 🍆", "ice|🍆"),
        ("a$$", "a$$|ass", "a|A team"),
    ],
)
def test_a_mark_or_a_sign_that_makes_another_word_counts(word, refused, allowed):
    words = WordList(split_words(word))
    assert [text for text in f"{refused}|{allowed}".split("|") if words.match(text)] == refused.split("|")


def test_names_that_differ_by_such_a_mark_are_not_namesakes():
    names = ["นัด", "นิด", "माला", "मूली", "ココ", "ゴゴ"]
    assert told_apart(names) == names
    assert told_apart(["Ada", "Ada\u0e31", "นัด", "นััด"]) == ["Ada", "Ada\u0e31 (2)", "นัด", "นััด (2)"]


@pytest.mark.parametrize(
    "saved",
    [
        "# Ours, for the school\nrat # seen in May\n// later\n-----\nbad egg\n🖕\n",
        "Refused words;;\r\n;;\r\nrat;;\r\nbad egg;;\r\n🖕;;",
        'sep=,\nAutumn term,\nReason,Word\n"rude,\nand common",Rat\n,bad egg\nrude,🖕',
        "word\nrat\nRAT\n\nbad egg\n🖕",
        "\ufeff1. rat\r\n2. bad egg\r\n10) 🖕",
        "1.\trat\n2.\tbad egg\n3.\t🖕",
        "#,entry\n1,rat\n2,bad egg\n3,🖕",
        "no;word\n1;rat\n2;bad egg\n3;🖕",
        "* rat\n  - “bad egg”\n•\t🖕",
    ],
)
def test_comments_titles_and_other_columns_are_not_refused(saved):
    assert split_words(saved) == ["rat", "bad egg", "🖕"]


def test_a_list_is_read_as_people_save_it():
    assert split_words('\ufeffRat;"bad  egg"\r\n\r\n toad*,\t+Pirate\n') == ["rat", "bad egg", "toad*", "+pirate"]
    assert split_words("22. juli\n88,1488\n*rat") == ["22. juli", "88", "1488", "*rat"]
    for typed, cause in (
        ("*", "no letter"),
        ("Class of 2026\n\nrat\ntoad", "looks like a title"),
        ('"rat\ntoad', "not closed"),
        ("r*t", "first or last"),
        ("+rat*", "begins with"),
        ("x" * 41, "at most 40"),
    ):
        with pytest.raises(Refusal, match=cause):
            split_words(typed)


async def test_no_way_in_takes_a_refused_word(serve, provider):
    server, other = [await serve(jwt_key=SECRET, **provider.flags) for _ in range(2)]
    console, old = await sign_in(other), await server.client("Old Rat")
    await console.post("words", add="rat\nlovelace\ntoad", remove="toad")
    assert await console.get("words", text="R4T") == {"words": ["lovelace", "rat"], "match": "rat"}

    await server.client("Pirate")
    in_use = [{"player": old.player, "name": "Old Rat", "word": "rat"}]
    assert await console.get("words/names") == {"players": in_use, "more": False}

    newcomer = await server.connect()
    assert await newcomer.refused("hello", name="Big Rat") == "refused_word"
    await newcomer.ask("hello", "welcome", name="Pirate")
    assert await newcomer.refused("rename", name="r a t") == "refused_word"
    for peer, sent, kept in ((newcomer, "Rat", "Pirate"), (old, "Old Rat", "Old Rat")):
        again = await server.connect()
        assert (await again.ask("hello", "welcome", token=peer.token, name=sent))["name"] == kept
    assert "does not allow" in (await console.post(f"players/{old.player}/rename", 400, name="Rat"))["message"]

    member = await server.connect()
    welcome = await member.ask("hello", "welcome", jwt=signed(sub="m", name="Rat"), name="Rat too")
    assert welcome["signed_in"] and "Rat" not in welcome["name"].split()
    assert (await member.ask("rename", "welcome", name="Mia"))["name"] == "Mia"
    by_provider = await server.client(token=(await signin.sign_in(server))["token"])
    assert by_provider.heard[0]["signed_in"] and "Lovelace" not in by_provider.heard[0]["name"]

    event = await make(server, old)
    for answer in (await post_event(server, old, title="Rat race"), await event.post("title", title="RatRace")):
        assert (answer.status_code, answer.json()["code"], answer.json()["details"]) == (
            400,
            "refused_word",
            {"field": "title"},
        )

    await console.post("words", add="*a*,*e*,*i*,*o*,*u*,*y*")
    assert (await (await server.connect()).ask("hello", "welcome"))["name"] == "Guest"
    assert "at most 2000" in (await console.post("words", 400, add=",".join(map(str, range(2000)))))["message"]
    assert [deed["action"] for deed in (await console.get("log"))["deeds"]][:3] == ["refuse", "refuse", "login"]


@pytest.mark.slow
async def test_the_command_edits_the_same_list(server, tmp_path):
    (file := tmp_path / "words.txt").write_text("Toad\r\n\r\nslime*\r\n", "utf-16")
    store = ("--redis-url", server.redis_url, "--key-prefix", server.settings.key_prefix)
    assert await spider_race_admin("words", "--file", file, "--add", "rat", *store) == (0, "rat\nslime*\ntoad\n")
    assert await (await server.connect()).refused("hello", name="Slimeball") == "refused_word"
    assert await spider_race_admin("words", "--remove", "RAT", "--check", "Rat", *store) == (0, "It is allowed.\n")

    file.write_text("rat\ntøv\n", "cp1252")
    status, said = await spider_race_admin("words", "--file", file, *store)
    assert status and "line 2: a letter here is not in UTF-8" in said
