"""The OpenAPI schema as a plain page."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import mark_safe

from ratings.api import leagues, schemas
from ratings.api.root import api
from tournaments.programs import schemas as for_programs


def docs(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    endpoints = [
        _endpoint(method, path, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    known = schema["components"]["schemas"]
    answers = {
        name: [_field(key, each) for key, each in known[name]["properties"].items()]
        for name in sorted(known)
        if any(hasattr(module, name) for module in (schemas, leagues, for_programs))
    }
    return render(request, "ratings/api/docs.html", {"endpoints": endpoints, "answers": answers})


def _endpoint(method: str, path: str, operation: dict[str, Any]) -> dict[str, Any]:
    answer = _field("", operation["responses"][200]["content"]["application/json"]["schema"])
    parameters = [_field(each["name"], each["schema"]) for each in operation["parameters"]]
    for body in operation.get("requestBody", {}).get("content", {}).values():
        parameters += [_field(name, each) for name, each in body["schema"]["properties"].items()]
    return {
        "method": method.upper(),
        "needs_token": "security" in operation,
        "path": path,
        "description": _with_code_tags(operation["description"]),
        "fields": parameters,
        "answer": answer,
    }


def _field(name: str, schema: dict[str, Any]) -> dict[str, str]:
    described = next((each for each in [schema, *schema.get("anyOf", [])] if "description" in each), {})
    kind, link = _kind(schema)
    return {
        "name": name,
        "kind": kind,
        "link": link,
        "description": _with_code_tags(described.get("description", "")),
    }


def _with_code_tags(text: str) -> str:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))


def _kind(schema: dict[str, Any]) -> tuple[str, str]:
    """A short name for the schema's type, and the name of the answer that it links to, if any."""
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/components/schemas/")
        return name, name
    if "anyOf" in schema:
        kinds, links = zip(*map(_kind, schema["anyOf"]), strict=True)
        return " | ".join(kinds), links[0]
    for key, shape in (("items", "[%s]"), ("additionalProperties", "{code: %s}")):
        if key in schema:
            kind, link = _kind(schema[key])
            return shape % kind, link
    return " | ".join(filter(None, schema.get("enum", []))) or schema.get("format", schema["type"]), ""
