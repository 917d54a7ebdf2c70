import json
import logging
import re
import secrets

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spider_race.cli.logs import Lines
from spider_race.settings import Settings
from spider_race.store import tokens
from tests.ops.support import SECRET, signed

PAIR = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|[^\s"]+)(?: |$)')


def line(settings, message, error=None, **extra):
    failure = error and (type(error), error, None)
    record = logging.getLogger("here").makeRecord("here", logging.ERROR, "", 0, message, (), failure, extra=extra)
    return Lines(settings).format(record)


def fields(text, form):
    if form == "json":
        return json.loads(text)
    assert PAIR.sub("", text) == ""
    return {name: json.loads(value) if value[0] == '"' else value for name, value in PAIR.findall(text)}


@pytest.mark.parametrize("form", ["text", "json"])
@given(said=st.text(max_size=30))
@example(said='Ada"\nlevel=info x=\x1b[2J\u2028\u202e\x7f %s')
def test_any_text_stays_one_value_on_one_line(form, said):
    written = line(Settings(log_format=form), said, who=said)
    assert written.isascii() and written.isprintable()
    found = fields(written, form)
    assert list(found) == ["time", "level", "pid", "source", "message", "who"]
    assert (found["level"], found["message"], found["who"]) == ("error", said, said)


@pytest.mark.parametrize("form", ["text", "json"])
def test_an_exception_that_quotes_secrets_is_logged_without_them(form):
    settings = Settings(log_format=form, redis_url="rediss://me:open%20sesame@db:6380/0", jwt_key=SECRET)
    hidden = [tokens.new("0" * 16), signed(), secrets.token_hex(16), SECRET, "open sesame", "open%20sesame"]
    quoted = " ".join([*hidden, "redis://:pw1@db", "unix:///r.sock?password=pw2&db=1", "room ACDEFGHJ"])
    found = fields(line(settings, quoted, ValueError(quoted)), form)
    safe = "[hidden] " * 6 + "redis://[hidden]@db unix:///r.sock?password=[hidden]&db=1 room ACDEFGHJ"
    assert (found["message"], found["error"]) == (safe, f"ValueError: {safe}")


def test_a_huge_value_keeps_both_its_ends():
    message = fields(line(Settings(), "start" + " x" * 100_000 + "end"), "text")["message"]
    assert len(message) < 9000 and message.startswith("start") and message.endswith("end")
