"""The OpenAPI document is valid and whole."""

import re

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator
from starlette.routing import Route

from spider_race.net.endpoint import JSON, Endpoint
from tests.openapi.support import operations


async def test_the_document_is_valid_and_has_every_route(serve):
    server = await serve(public_url="http://127.0.0.1/spider")
    document = (await server.get("/spider/api/openapi.json")).json()
    OpenAPIV31SpecValidator(document).validate()
    assert document["servers"] == [{"url": "/spider"}]

    routes = [route for route in server.site.routes if isinstance(route, Route)]
    served = {(method, route.path_format) for route in routes for method in route.methods - {"HEAD"}}
    assert {(method, path) for method, path, _ in operations(document)} == served
    assert all(route.path.startswith(("/static", "/js")) for route in server.site.routes if route not in routes)

    assert [name for name in document["components"]["schemas"] if "." in name] == [], "two types have one name"
    assert [path for _, path, each in operations(document) if "summary" not in each] == [], "no docstring"
    admin = [each for _, path, each in operations(document) if path.startswith("/api/admin/")]
    assert admin and all(each.get("security") == [{"console": []}] for each in admin)

    listing = document["paths"]["/api/events/{code}"]["get"]
    assert listing["security"] == [{"token": []}, {}]
    assert [each["name"] for each in listing["parameters"]] == ["code", "season", "offset", "limit"]
    assert listing["parameters"][3]["schema"] == {"type": "integer", "minimum": 1, "maximum": 100, "default": 50}
    making = document["paths"]["/api/events"]["post"]
    assert making["requestBody"]["content"][JSON]["schema"]["required"] == ["title"]
    assert list(making["responses"]) == ["201", "4XX", "5XX"]
    assert re.search(r"\| 404 \|.*`no_such_event`", document["components"]["responses"]["Refused"]["description"])


def untyped(schema):
    """Whether it allows any value, any map or any list, somewhere within."""
    if not schema.keys() & {"$ref", "type", "enum", "const", "anyOf"}:
        return True
    holds = {"object": {"properties", "additionalProperties"}, "array": {"items", "prefixItems"}}.get(
        schema.get("type")
    )
    if holds and not holds & schema.keys():
        return True
    within = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *schema.get("prefixItems", ())]
    within += [schema.get("items"), schema.get("additionalProperties")]
    return any(untyped(each) for each in within if isinstance(each, dict))


async def test_every_route_has_types(server):
    document = (await server.get("/api/openapi.json")).json()
    schemas = document["components"]["schemas"]
    for method, path, operation in operations(document):
        for number, part in enumerate([operation.get("requestBody", {}), *operation["responses"].values()]):
            if JSON in part.get("content", ()):
                schemas[f"{method} {path} {number}"] = part["content"][JSON]["schema"]
    assert [name for name, schema in schemas.items() if untyped(schema)] == ["GET /api/openapi.json 1"]


def test_a_parameter_that_nothing_fills_is_named():
    async def get(call, page: int): ...

    with pytest.raises(TypeError, match="`page` of GET /api/x"):
        Endpoint("GET /api/x", get)
