"""How a player stays the same player: the cookie, recovery codes, a site's JWTs and OpenID Connect."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from ...settings import Settings
from . import api, cookie, store
from .accounts import Verifier
from .login import Login, check_provider
from .sessions import Renew, Sessions

__all__ = ["check_settings", "feature"]


def check_settings(settings: Settings) -> None:
    Verifier(settings)
    check_provider(settings)


def feature(hub: Hub) -> Feature:
    sessions, login, recovery = Sessions(hub), Login(hub), api.Recovery(hub)
    return Feature(
        messages={Renew: sessions.renew},
        routes={
            "POST /api/browser": cookie.keep,
            "POST /api/browser/restore": cookie.restore,
            "GET /api/me/signin": api.get_signin,
            "DELETE /api/me/signin": api.sign_out,
            "POST /api/me/recovery": recovery.post_code,
            "POST /api/me/recovery/offer": recovery.claim_offer,
            "POST /api/recover": recovery.recover,
            "POST /api/recover/look": recovery.look,
            "POST /api/signin": login.begin,
            "POST /api/signin/look": login.look,
            "POST /api/signin/finish": login.finish,
        },
        refusals={"provider_down": 503, "sign_in_failed": 400},
        pages=["recover", "signin"],
        heads={"recover": Head("signin.recover"), "signin": Head("signin.signIn")},
        on_hello=sessions.identify,
        on_delete=partial(store.forget, hub.store),
        export=partial(api.export, hub),
    )
