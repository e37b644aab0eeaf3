"""The API as a whole: its routes, errors and headers."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from federation.acts import ActError
from federation.web.security import FOR_PROGRAMS
from ratings.api import calculations, events, leagues, lists, players, schemas
from tournaments.programs.api import api as for_programs

ERRORS = {400: "bad_request", 404: "not_found", 405: "method_not_allowed"}
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "*",
    "Allow": "GET, HEAD, OPTIONS",
    "X-Robots-Tag": "noindex",
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Error"] = schemas.Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for path in schema["paths"].values():
            path["get"]["responses"]["4XX"] = {"description": "Bad input, or not found", "content": content}
        posting = for_programs.get_openapi_schema(path_prefix=FOR_PROGRAMS)
        schema["paths"] |= posting["paths"]
        for kind, components in posting["components"].items():
            schema["components"].setdefault(kind, {}).update(components)
        return schema


# Swagger UI shows nothing without JavaScript, so docs.py renders the schema.
api = Api(title="Rating Office", version="1", urls_namespace="api", docs_url=None)
for area in (lists, players, calculations, events, leagues):
    api.add_router("", area.router)


def error(status: int, message: str) -> HttpResponse:
    return JsonResponse({"error": ERRORS[status], "message": message}, status=status)


def not_found(request: HttpRequest, problem: object = None) -> HttpResponse:
    return error(404, "There is nothing at this address.")


def _invalid(request: HttpRequest, problem: Any) -> HttpResponse:
    return error(400, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in problem.errors))


api.add_exception_handler(Http404, not_found)
api.add_exception_handler(ValidationError, _invalid)
api.add_exception_handler(HttpError, lambda request, problem: error(400, str(problem)))
api.add_exception_handler(ActError, lambda request, problem: error(404, str(problem)))


def open_to_read(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    def opened(request: HttpRequest, **arguments: str) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            as_get = copy(request)  # Ninja routes by method. The web server drops a HEAD answer's body.
            as_get.method = "GET"
            response: HttpResponse = view(as_get, **arguments)
        elif request.method == "OPTIONS":
            response = HttpResponse(status=204)
        else:
            response = error(405, "This address is read-only. Use GET.")
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return opened
