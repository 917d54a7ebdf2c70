"""The HTTP routes in OpenAPI 3.1, made from their endpoints' signatures."""

import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from starlette.routing import compile_path

from .endpoint import JSON, Answer, Endpoint
from .json_schema import Schemas
from .responses import Refused

_ABOUT = (
    "Racing itself is done over the WebSocket at `/ws`, whose messages `/api/schema` describes. "
    "Instants are milliseconds since 1970. Later versions add fields, so pass over those that you do not know. "
    "Every GET also answers HEAD, and the browser client's files are under `/static/` and `/js/`."
)
_PATH_PART = {"type": "string", "minLength": 1}


def document(endpoints: Iterable[Endpoint], statuses: Mapping[str, int], base: str) -> dict[str, Any]:
    endpoints = sorted(endpoints, key=lambda endpoint: endpoint.path)
    schemas = Schemas([Refused, *(shape for each in endpoints for shape in each.shapes)], "#/components/schemas/")
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        _, path, parts = compile_path(endpoint.path)
        paths.setdefault(path, {})[endpoint.method.lower()] = _operation(endpoint, path, parts, schemas)
    schemes = {each.name: each.scheme for endpoint in endpoints for each in endpoint.credentials.values()}
    refused = {"description": _refusals(statuses), "content": {JSON: {"schema": schemas.of(Refused)}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Spider Race", "version": version("spider-race"), "description": _ABOUT},
        "servers": [{"url": base.rstrip("/") or "/"}],
        "paths": paths,
        "components": {
            "schemas": schemas.used_by([paths, refused]),
            "responses": {"Refused": refused},
            "securitySchemes": schemes,
        },
    }


def _operation(endpoint: Endpoint, path: str, parts: Iterable[str], schemas: Schemas) -> dict[str, Any]:
    summary, _, more = endpoint.doc.partition("\n")
    parameters = [{"name": name, "in": "path", "required": True, "schema": _PATH_PART} for name in parts]
    if query := endpoint.takes.get("query"):
        parameters += _query(schemas.spelled_out(query))
    answers = {str(answer.status): _response(answer, schemas) for answer in endpoint.answers}
    operation = {
        "operationId": "_".join(re.findall(r"\w+", f"{endpoint.method.lower()} {path.removeprefix('/api')}")),
        "summary": summary,
        "description": more.strip(),
        "security": _security(endpoint),
        "parameters": parameters,
        "requestBody": _body(schemas.spelled_out(endpoint.takes["body"])) if "body" in endpoint.takes else None,
        "responses": answers | {status: {"$ref": "#/components/responses/Refused"} for status in ("4XX", "5XX")},
    }
    return {key: value for key, value in operation.items() if value}


def _security(endpoint: Endpoint) -> list[dict[str, list[str]]]:
    """Any one of these will do. An empty one stands for a stranger."""
    shown = endpoint.credentials.values()
    ways: list[dict[str, list[str]]] = [{each.name: []} for each in shown]
    return ways + [{} for each in shown if each.optional]


def _query(shape: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "in": "query", "required": name in shape["required"], "schema": _without_null(schema)}
        for name, schema in shape["properties"].items()
    ]


def _without_null(schema: dict[str, Any]) -> dict[str, Any]:
    """In a query, what has no value is left out."""
    if {"type": "null"} not in schema.get("anyOf", ()):
        return schema
    others = [each for each in schema["anyOf"] if each != {"type": "null"}]
    return others[0] if len(others) == 1 else {"anyOf": others}


def _body(shape: dict[str, Any]) -> dict[str, Any]:
    return {"required": bool(shape["required"]), "content": {JSON: {"schema": shape}}}


def _response(answer: Answer, schemas: Schemas) -> dict[str, Any]:
    content = {JSON: {"schema": schemas.of(Refused)}} if answer.status >= 400 else {}  # it hides the general 4XX
    if answer.media:
        content[answer.media.partition(";")[0]] = {"schema": schemas.of(answer.shape)} if answer.shape else {}
    return {"description": HTTPStatus(answer.status).phrase, "content": content}


def _refusals(statuses: Mapping[str, int]) -> str:
    rows = (
        f"| {status} | {', '.join(f'`{code}`' for code in sorted(statuses) if statuses[code] == status)} |"
        for status in sorted(set(statuses.values()))
    )
    return "\n".join(["A refusal. Its `message` names the cause.", "", "| status | `code` |", "| --- | --- |", *rows])
