"""Everything that an operator can set. Each field is a flag of `serve` and a SPIDER_RACE_ variable."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated as A
from typing import Literal


@dataclass(frozen=True)
class StoreSettings:
    """Where the data is. The operator's commands take these too."""

    data_dir: A[Path | None, "Where the private Redis keeps its data; by default, your user's data folder."] = None
    redis_url: A[str | None, "A Redis to use instead of a private one; docs/operators/redis.md has the forms."] = None
    key_prefix: A[str, "Starts every Redis key, so that sites can share a Redis."] = "sr"
    shards: A[int, "How many hash tags a new store spreads its rooms over. A store keeps its first count.", 1] = 16
    wait_replicas: A[str, "Answer only once this many replicas hold a write; auto is all that are in step."] = "auto"


@dataclass(frozen=True)
class Settings(StoreSettings):
    redis_memory_mb: A[int | None, "The private Redis's memory limit; by default, near half of all memory.", 16] = None
    snapshots: A[int, "How many daily snapshots of the private Redis are kept in the data folder.", 0] = 7
    accept_data_loss: A[bool, "Start on a Redis that evicts keys, or forgets answered writes when it restarts."] = False
    host: A[str, "The address to listen on."] = "127.0.0.1"
    port: A[int, "The port to listen on; 0 takes any free one.", 0] = 8080
    lan: A[bool, "Listen on every address, and put this machine's network address in invites."] = False
    domain: A[str | None, "Serve HTTPS at NAME or NAME:PORT, with a certificate that is got and renewed."] = None
    redirect_port: A[int, "With --domain, the port for plain HTTP, which only redirects; 0 for none.", 0] = 80
    acme_url: A[str, "With --domain, the certificate authority."] = "https://acme-v02.api.letsencrypt.org/directory"
    public_url: A[str | None, "The address at which players reach the site, with its sub-path if it has one."] = None
    workers: A[int, "How many server processes share the port.", 1] = 1
    tls_cert: A[Path | None, "A certificate chain in PEM, to serve HTTPS without a proxy."] = None
    tls_key: A[Path | None, "Its private key."] = None
    trusted_proxies: A[
        str, "Addresses or networks, comma-separated, whose X-Forwarded-For and -Proto are believed."
    ] = "127.0.0.1,::1"
    allowed_origins: A[str, "Other sites, comma-separated, that may embed pages and use the API; * for all."] = ""

    site_name: A[str, "The name in the page header."] = "Spider Race"
    site_dir: A[Path | None, "A folder with your own logo.svg, preview.png, theme.css and languages/CODE.json."] = None
    language: A[str, "The language for browsers that ask for none of the site's: en, nb, da or one of yours."] = "en"
    rules_url: A[str | None, "Your own rules, for a link at the foot of each page."] = None
    privacy_url: A[str | None, "Your privacy notice, for another such link."] = None
    webhook_url: A[str | None, "Post here when a daily or a public event ends. A secret: give it as a variable."] = None
    webhook_secret: A[str | None, "The key that signs those posts; by default, the address itself."] = None
    outbound_hosts: A[str, "More hosts, comma-separated, that a club's chat or a push address may name."] = ""
    timezone: A[str, "The time zone in which the daily's day turns."] = "UTC"
    replay_days: A[int, "How long finished races and their replays are kept.", 1] = 30
    forget_after_days: A[int | None, "Delete a player who has been away this long; by default, never.", 1] = None
    archive: A[str | None, "Move finished races out of Redis, to file:///DIR or s3://BUCKET/PREFIX."] = None
    archive_after: A[int, "Seconds from a deal's becoming public until its race is moved there.", 0] = 3600
    pool_size: A[int, "Proven deals kept ready for each suit count; 0 proves each on demand.", 0] = 32

    jwt_key: A[str | None, "Accept your site's signed tokens: a secret, a PEM public key or a JWKS address."] = None
    jwt_issuer: A[str | None, "The `iss` that such a token must have."] = None
    jwt_audience: A[str | None, "The `aud` that such a token must have."] = None
    ranked_needs_jwt: A[bool, "Keep the daily and quick matches for players who have signed in."] = False
    oidc_issuer: A[str | None, "Let players sign in with this OpenID Connect provider."] = None
    oidc_client_id: A[str | None, "This site's client id there."] = None
    oidc_client_secret: A[str | None, "Its secret. Give it as SPIDER_RACE_OIDC_CLIENT_SECRET: flags show in ps."] = None
    oidc_days: A[int, "How long such a sign-in lasts, and so a member whom the provider drops.", 1] = 1
    share_url: A[str | None, "Your page that embeds the game, with {path} in it. Shared links then lead there."] = None

    metrics_port: A[int | None, "Serve /metrics on this port. Without it, only this machine gets them.", 0] = None
    metrics_host: A[str, "The address for the metrics port."] = "127.0.0.1"
    log_format: A[Literal["text", "json"], "How log lines are written."] = "text"

    rate_limits: A[Literal["on", "off"], "off lifts the rates and quotas of each client; size limits stay."] = "on"
    max_message_bytes: A[int, "The largest message that a client may send.", 2048] = 8192
    max_message_depth: A[int, "How deeply a message's lists and maps may nest.", 4] = 16
    max_write_buffer: A[int, "Bytes that may wait for a client before it is cut off.", 65536] = 262144
    max_actions: A[int, "Actions in one game.", 1] = 10000
    max_connections: A[int, "Sockets on one process.", 1] = 20000
    max_spectators: A[int, "Spectators of one room on one process.", 0] = 10000
    hello_seconds: A[float, "Time in which a new socket must say hello.", 0.01] = 10
    ping_seconds: A[float, "Silence after which a socket is pinged, and then again dropped.", 0.01] = 20
    request_seconds: A[float, "Time in which an HTTP request must arrive whole.", 0.01] = 10
    max_http_connections: A[int, "HTTP connections on one process; the oldest makes way.", 16] = 10000
    messages_per_second: A[int, "Messages from one socket, with bursts of ten seconds' worth.", 1] = 50
    connections_per_address: A[int, "Sockets from one address on one process.", 1] = 500
    guests_per_hour: A[int, "New players from one address.", 1] = 1000
    rooms_per_hour: A[int, "New rooms and deals for one address.", 1] = 2000
    stored_kb_per_hour: A[int, "Kilobytes of games that one address may store before it gets no new room.", 1] = 10000
    work_per_minute: A[int, "Stored actions that the server goes through again for one address.", 1] = 500000
    reviews_per_hour: A[int, "Reviews that are worked out for one address.", 1] = 120
    wrong_codes_per_hour: A[int, "Unknown room codes and links from one address.", 1] = 1000
    requests_per_second: A[int, "API requests from one address, with bursts of ten seconds' worth.", 1] = 100

    @property
    def has_accounts(self) -> bool:
        return self.jwt_key is not None or bool(self.oidc_issuer)
