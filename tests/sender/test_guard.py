"""Nothing here is sent anywhere but to a receiver of the test's own: names are looked up in a stub."""

import asyncio
import socket
import ssl
import subprocess

import httpx2
import pytest

from spider_race.features.sender import Post, Sender, allowed, guard, listed_hosts, wire
from spider_race.game.refusal import Refusal
from tests.support.waiting import until

SERVICES, LISTED = ["push.test", "*.many.test"], listed_hosts(" Own.test, inside.test:8065 [::1]:81,")


@pytest.mark.parametrize(
    ("address", "origin", "trusted"),
    [
        ("https://push.test/a?b=c", "https://push.test", False),
        ("HTTPS://Push.Test:443/A", "https://push.test", False),
        ("https://a.b.many.test/", "https://a.b.many.test", False),
        ("http://own.test/hooks/x", "http://own.test", True),
        ("https://own.test", "https://own.test", True),
        ("http://inside.test:8065/x", "http://inside.test:8065", True),
        ("http://[::1]:81/x", "http://[::1]:81", True),
    ],
)
def test_a_service_over_https_and_a_listed_host_are_allowed(address, origin, trusted):
    target = allowed(address, SERVICES, LISTED)
    assert (target.origin, target.trusted) == (origin, trusted)
    assert httpx2.URL(target.url).host == httpx2.URL(address).host


@pytest.mark.parametrize(
    "address",
    [
        *("", "push.test/a", "http://push.test/a", "https://push.test:444/a", "ftp://own.test/", "https://other.test/"),
        *("https://push.test.other.test/", "https://xpush.test/", "https://many.test/", "https://xmany.test/"),
        *("https://push.test@other.test/", "https://other.test#@push.test/", "https://other.test\\.many.test/"),
        *("https://other.test/.many.test", "https://other.test?.many.test", "https://a.many.test:444/"),
        *("https://push.test/a\r\nb: c", "https://puſh.test/", "http://own.test:81/", "http://inside.test/"),
        "https://push.test/" + "a" * 3000,
    ],
)
def test_no_other_address_is(address):
    assert allowed(address, SERVICES, LISTED) is None


@pytest.mark.parametrize("flag", ["https://chat.test/secret", "chat.test/secret", "chat.test:99999", "*"])
def test_a_bad_list_is_refused(flag):
    with pytest.raises(Refusal, match="--outbound-hosts"):
        listed_hosts(flag)


def test_only_the_open_internet_is_public():
    private = "127.0.0.1 10.0.0.1 192.168.0.1 100.64.0.1 169.254.0.1 0.0.0.0 224.0.0.1 ::1 :: fc00::1 fe80::1 ff02::1"
    wrapped = "::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"
    assert not any(map(guard.is_public, f"{private} {wrapped}".split()))
    assert all(map(guard.is_public, ["11.0.0.1", "2a00::1", "64:ff9b::11.0.0.1"]))


@pytest.fixture
async def service(receive, tmp_path, monkeypatch):
    """A receiver with a certificate for `push.test`. Every name leads to it, but `lost.test` nowhere."""
    pem = tmp_path / "both.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push.test"
    names = ("-addext", "subjectAltName=DNS:push.test", "-keyout", pem, "-out", tmp_path / "cert.pem")
    await asyncio.to_thread(subprocess.run, [*making.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", pem)
    found = await receive(ssl=tls)
    found.looked_up = []

    def look_up(host, port, *_):
        found.looked_up.append(host)
        if host == "lost.test":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port or 0))]

    async def post_to(name):
        host = f"{name}:{found.port}"
        return await wire.send(Post(allowed(f"https://{host}/x", [host], []), b"{}"))

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(wire, "trust", lambda: ssl.create_default_context(cafile=tmp_path / "cert.pem"))
    found.post_to = post_to
    return found


async def test_a_service_whose_name_leads_to_a_private_address_or_to_none_gets_nothing(service):
    assert (await service.post_to("push.test")).failure == "not_public"
    assert (await service.post_to("lost.test")).failure == "unreachable"
    assert not service.writers


async def test_a_post_goes_to_the_address_that_was_checked_and_needs_the_names_certificate(service, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda address: address == "127.0.0.1")
    assert (await service.post_to("push.test")).status == 204
    assert (await service.post_to("other.test")).failure == "unreachable"
    assert service.looked_up == ["push.test", "other.test"]
    assert [post.headers["host"] for post in service.posts] == [f"push.test:{service.port}"]


async def test_a_service_that_hangs_keeps_few_posts_waiting_and_none_to_another(server, receive):
    hanging, sound, sender = await receive(), await receive(), Sender(server.hub)
    hanging.answers = [None] * 100
    await sender.words()
    to_hanging, to_sound = (Post(allowed(it.url, [], [it.host]), b"{}") for it in (hanging, sound))
    sending = [asyncio.create_task(sender.send(to_hanging)) for _ in range(64)]
    await until(lambda: sum(each.done() for each in sending) == 44 and len(hanging.posts) == 20)
    assert (await sender.send(to_sound)).status == 204
    assert await sender.send(to_hanging) is None
    for writer in hanging.writers:
        writer.close()
    assert {each and each.failure for each in await asyncio.gather(*sending)} == {None, "unreachable"}
