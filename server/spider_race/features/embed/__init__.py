"""`<spider-race>` for other sites' pages, and the links that start a game at once."""

import json
from typing import Annotated

from ...live.hub import Hub
from ...net.call import Call
from ...net.endpoint import Answer
from ...net.feature import Feature
from ...own_site import own_site


def feature(hub: Hub) -> Feature:
    own = own_site(hub.settings)
    element = own.read("features/embed/element.js").decode()
    texts = {
        code: {key: (own.texts["en"] | words)[f"embed.{key}"] for key in ("notAllowed", "badView")}
        for code, words in own.texts.items()
    }

    async def get_script(call: Call) -> Annotated[str, Answer(media="text/javascript")]:
        """The module that defines `<spider-race>`. Any site may load it, so that it can say when one is not allowed."""
        call.reply.headers["access-control-allow-origin"] = "*"
        site = {"name": hub.settings.site_name, "origins": call.addresses.origins, "texts": texts}
        return f"{element}\ndefine({json.dumps(site)});\n"

    return Feature(routes={"GET /embed.js": get_script}, pages=["embed", "new", "connect"])
