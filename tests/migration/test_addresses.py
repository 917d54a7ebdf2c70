"""The addresses that version 3 gave out, and those that it was given, go on working."""

import json

from cryptography.hazmat.primitives.asymmetric import ec

from tests.migration import export
from tests.sender.devices import Phone, data
from tests.support.receiver import receiving
from tests.support.waiting import until

STORE = "3-lived-in"


async def test_the_calendars_are_at_their_addresses(load, serve, tmp_path):
    names, server = await load(STORE), await serve(archive=tmp_path.as_uri())
    club, own = [(await server.get(names[f"{whose}.calendar"])).text for whose in ("club", "ada")]
    assert "Lunch league" in club and "Cup" not in club
    assert "Lunch league" in own and "Cup" in own


def stored_phone(receiver, names):
    phone = Phone(receiver)
    phone.path, phone.public, phone.auth = names["phone.path"], data(names["phone.public"]), data(names["phone.auth"])
    phone.key = ec.derive_private_key(int(names["phone.key"], 16), ec.SECP256R1())
    return phone


async def test_the_phone_and_the_chat_hear_of_the_next_round(serve, client, key_prefix, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    async with receiving() as receiver:
        export.copy_archive(STORE, tmp_path)
        names = await export.load(client, key_prefix, STORE, receiver.host)
        server = await serve(archive=tmp_path.as_uri(), outbound_hosts=receiver.host)
        phone = stored_phone(receiver, names)
        await server.stock("round", "daily")
        await server.advance(86_400)

        async def told():
            await server.advance(5)
            chat = [post.body for post in receiver.posts if post.path == "/hooks/office"]
            return all("round 3" in json.dumps(heard).lower() for heard in (chat, phone.shown))

        await until(told, 20)
        assert phone.posts[-1].headers["authorization"].endswith(f"k={names['push_key']}")
