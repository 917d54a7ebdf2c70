"""What a server says of the Redis that it is given."""

import asyncio
import secrets
import ssl
import subprocess
import time

import pytest

from bench.storm.redises import HOST, SERVICE, Process, Redises, free_port
from spider_race.game.refusal import Refusal
from spider_race.net.feature import Feature
from spider_race.store.redis.client import Unavailable
from tests.faults.support import DEAL, opened
from tests.support.console import sign_in
from tests.support.peer import race
from tests.support.waiting import until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("spider_race.store.store.STARTING_SECONDS", 0)


async def refusal(url, **settings):
    with pytest.raises(Refusal) as refused:
        async with opened(url, **settings):
            pass
    return refused.value.message


async def test_a_redis_that_starts_late_and_loads_slowly_is_waited_for(own_redis, caplog):
    caplog.set_level("INFO")
    (node,) = own_redis.servers
    node.client.mset({f"key{number}": secrets.token_bytes(1024) for number in range(40)})
    node.call("CONFIG", "SET", "appendonly", "no")
    node.call("SAVE")
    node.kill()
    with (node.folder / "conf").open("a") as conf:
        conf.write("appendonly no\nkey-load-delay 20000\nloading-process-events-interval-bytes 1024\n")
    asyncio.get_running_loop().call_later(0.2, node.launch)
    async with opened(own_redis.url) as store:
        assert await store.redis.call("EXISTS", "key39")
    assert "Waiting for Redis to load" in caplog.text


async def test_a_redis_that_is_not_there_is_named(own_redis, impatient):
    own_redis.servers[0].kill()
    message = await refusal(own_redis.url.replace("//", "//:SECRET@"))
    assert f"{HOST}:{own_redis.servers[0].port}" in message and "SECRET" not in message


async def test_redis_6_is_refused():
    async def redis_6(reader, writer):
        while data := await reader.read(4096):
            info = b"redis_version:6.2.14\r\nredis_mode:standalone\r\n"
            for command in data.split(b"*")[1:]:
                writer.write(b"$%d\r\n%b\r\n" % (len(info), info) if b"\nINFO" in command else b"+OK\r\n")
        writer.close()

    async with await asyncio.start_server(redis_6, HOST, 0) as listener:
        message = await refusal(f"redis://{HOST}:{listener.sockets[0].getsockname()[1]}")
    assert "6.2.14" in message and "needs Redis 7" in message


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        (["appendfsync", "everysec"], "Set `appendfsync always`."),
        (["appendonly", "no", "appendfsync", "everysec"], "Set `appendonly yes` and `appendfsync always`."),
        (["no-appendfsync-on-rewrite", "yes"], "Set `no-appendfsync-on-rewrite no`."),
        (["maxmemory", "1gb", "maxmemory-policy", "volatile-lru"], "Set `maxmemory-policy noeviction`."),
    ],
)
async def test_a_redis_that_loses_data_is_refused_with_the_lines_to_set(own_redis, serve, caplog, settings, lines):
    (node,) = own_redis.servers
    node.call("CONFIG", "SET", *settings)
    with pytest.raises(Refusal, match="--accept-data-loss") as refused:
        await serve(redis_url=own_redis.url, accept_data_loss=False)
    assert lines in refused.value.message and not own_redis.keys()
    await (await serve(redis_url=own_redis.url, accept_data_loss=True)).stop()
    assert lines in caplog.text


async def test_a_replica_stands_in_for_syncing_also_just_after_it_is_lost(tmp_path, serve, caplog):
    with Redises(tmp_path, "appendfsync everysec", "maxmemory-policy allkeys-lru", replicas=1) as redises:
        for _ in range(2):
            await (await serve(redis_url=redises.url, accept_data_loss=False)).stop()
            redises.servers[1].kill()
    assert not caplog.records


async def test_settings_that_cannot_be_read_are_said_to_be_so(own_redis, serve, caplog):
    own_redis.servers[0].call("ACL", "SETUSER", "default", "-config")
    server = await serve(redis_url=own_redis.url, accept_data_loss=False)
    assert "cannot be read" in caplog.text and "appendfsync always" in caplog.text
    assert "unknown_settings" in (await (await sign_in(server)).get("summary"))["warnings"]
    await server.stop()


async def test_too_few_replicas_are_named(own_redis, impatient):
    assert "--wait-replicas wants 1" in await refusal(own_redis.url, wait_replicas="1")
    assert "takes auto or a whole number" in await refusal(own_redis.url, wait_replicas="-1")


async def test_a_clock_from_before_the_release_is_waited_for_and_nothing_is_written(
    own_redis, serve, key_prefix, caplog
):
    (node,), misset = own_redis.servers, f"{key_prefix}:{{site}}:clock:misset"
    node.call("SET", misset, -int(time.time() * 1000) + 60_000)
    starting = asyncio.create_task(serve(redis_url=own_redis.url))
    await until(lambda: "says 1970-01-01, which is before this version was released" in caplog.text)
    assert list(own_redis.keys()) == [misset] and not starting.done()
    node.call("DEL", misset)
    server = await starting
    assert server.now() == pytest.approx(time.time() * 1000, abs=20_000)
    await server.stop()


@pytest.mark.parametrize(("error", "cause"), [(AssertionError(), "AssertionError"), (Unavailable("gone"), "gone")])
async def test_a_failure_while_clearing_up_after_a_restore_is_named(
    serve, own_redis, key_prefix, monkeypatch, caplog, error, cause
):
    async def fail():
        raise error

    monkeypatch.setattr("spider_race.live.hub._STARTING_SECONDS", 0.6)
    monkeypatch.setattr("tests.support.server.FEATURES", [lambda hub: Feature(on_restore=fail)])
    own_redis.servers[0].call("SET", f"{key_prefix}:{{site}}:restored", 1)
    with pytest.raises(Refusal, match=f"cannot start on it: {cause}$"):
        await serve(redis_url=own_redis.url)
    assert sum(record.exc_info is not None for record in caplog.records) == isinstance(error, AssertionError)
    caplog.clear()


@pytest.fixture
def tls(tmp_path):
    """A certificate that is its own authority, and the settings of a Redis that asks its clients for it too."""
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = (
        f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:{HOST}"
    )
    subprocess.run(["openssl", *make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    settings = [f"tls-cert-file {cert}", f"tls-key-file {key}", f"tls-ca-cert-file {cert}", "tls-replication yes"]
    return f"ssl_ca_certs={cert}&ssl_certfile={cert}&ssl_keyfile={key}", settings


async def test_tls_with_ones_own_authority_also_through_a_sentinel(tmp_path, tls, serve, impatient):
    (options, settings), port, sentinel_port = tls, free_port(), free_port()
    with Redises(tmp_path, *settings, f"tls-port {port}") as redises:
        watch = f"sentinel monitor {SERVICE} {HOST} {port} 1"
        redises.sentinels.append(Process(tmp_path, *settings, f"tls-port {sentinel_port}", watch, sentinel=True))
        redises.sentinels[0].start()
        assert "certificate verify failed" in await refusal(f"rediss://{HOST}:{port}")
        here = await serve(redis_url=f"rediss://{HOST}:{port}?{options}")
        there = await serve(redis_url=f"rediss+sentinel://{HOST}:{sentinel_port}/{SERVICE}?{options}")
        ada, bo = await here.client("Ada"), await there.client("Bo")
        await race(ada, bo)
        await ada.play(DEAL)
        await bo.expect("progress", seq=1)
        await asyncio.gather(here.stop(), there.stop())


async def test_tls_as_hosted_services_have_it(tmp_path, impatient, monkeypatch):
    """Their authorities often lack the key usage that Python 3.13 asks for, or are not published at all."""

    def as_in_python_3_13(usual=ssl.create_default_context):
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    signed = f"-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:{HOST}"
    for rest in ("-subj /CN=ca -out ca.pem -keyout ca.key", f"-subj /CN=redis -out own.pem -keyout own.key {signed}"):
        await asyncio.to_thread(subprocess.run, f"{make} {rest}".split(), cwd=tmp_path, check=True, capture_output=True)
    port, files = free_port(), (f"tls-cert-file {tmp_path}/own.pem", f"tls-key-file {tmp_path}/own.key")
    with Redises(tmp_path, *files, "tls-auth-clients no", f"tls-port {port}"):
        assert "certificate verify failed" in await refusal(f"valkeys://{HOST}:{port}")
        for option in (f"ssl_ca_certs={tmp_path}/ca.pem", "ssl_cert_reqs=none"):
            async with opened(f"valkeys://{HOST}:{port}?{option}") as store:
                assert await store.redis.call("PING")


@pytest.mark.slow
async def test_tls_on_a_cluster(tmp_path, tls, serve):
    (options, settings), port = tls, free_port()
    cluster = ("cluster-enabled yes", "tls-cluster yes", f"cluster-port {free_port()}", f"cluster-announce-ip {HOST}")
    with Redises(tmp_path, *settings, f"tls-port {port}", *cluster) as redises:
        redises.servers[0].call("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        server = await serve(redis_url=f"rediss://{HOST}:{port}?{options}")  # it waits for the cluster to open
        assert server.hub.store.redis.clustered
        ada = await server.client()
        await race(ada)
        await ada.play(DEAL)
        await server.stop()
