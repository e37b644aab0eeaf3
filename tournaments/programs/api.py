"""The addresses for programs. The reading API adds them to its description."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import FileEx, FormEx, NinjaAPI, P, QueryEx, UploadedFile, errors
from ninja.security import HttpBearer

from federation.accounts.throttle import client_address
from federation.acts import ActError
from federation.background.pages import SECONDS_BETWEEN_LOOKS
from federation.web.forms import contents
from tournaments.models import ProgramToken
from tournaments.programs import answers, schemas
from tournaments.programs.acts.results import send_results
from tournaments.programs.acts.tokens import use_token
from tournaments.programs.errors import STATUSES, CodedError, code_of
from tournaments.programs.jobs import take_file
from tournaments.readers import MAX_BYTES
from tournaments.reports.forms import ResultsForm

HIGHEST_VERSION = 2**15 - 1


class EventToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ProgramToken:
        return use_token(token.strip(), client_address(request))


api = NinjaAPI(urls_namespace="program", auth=EventToken(), docs_url=None, openapi_url=None)
ANSWERS: dict[Any, Any] = {200: schemas.Results, frozenset(STATUSES.values()): schemas.ProgramError}


def _token(request: HttpRequest) -> ProgramToken:
    token: ProgramToken = vars(request)["auth"]
    return token


@api.get("/results", response=ANSWERS, operation_id="read_results", url_name="results")
def read_results(
    request: HttpRequest,
    version: QueryEx[int | None, P(ge=1, le=HIGHEST_VERSION, description="By default the latest.")] = None,
) -> schemas.Results:
    """The state of the event's report, its findings, and who is still unmatched."""
    token = _token(request)
    report = token.event.reports.filter(version=version).first() if version else None
    if version and report is None:
        raise CodedError("not_found", _("The event has no such version."))
    return answers.results(token, report)


@api.post(
    "/results", response=ANSWERS | {202: schemas.Results}, operation_id="post_results", url_name="results"
)
def post_results(
    request: HttpRequest,
    file: FileEx[UploadedFile, P(description="Any file that the upload form reads.")],
    covers: FormEx[str, P(description="A key from `covers`. Needed only if there are several.")] = "",
) -> schemas.Results | HttpResponse:
    """Read a file into a draft. The same file again gives the same report. With 202, a job reads it."""
    try:
        ResultsForm.base_fields["file"].clean(file)
    except ValidationError as error:
        raise CodedError(
            "too_large" if (file.size or 0) > MAX_BYTES else "refused", *error.messages
        ) from error
    token = _token(request)
    if report := take_file(token, file.name or "", contents(file, MAX_BYTES), covers):
        return answers.results(token, report)
    wait = {"Retry-After": str(SECONDS_BETWEEN_LOOKS)}
    return JsonResponse(answers.results(token).model_dump(), status=202, headers=wait)


@api.post("/send", response=ANSWERS, operation_id="send_results", url_name="send")
def send(
    request: HttpRequest, fingerprint: FormEx[str, P(description="The draft's, as the program last read it.")]
) -> schemas.Results:
    """Send the draft to the rating officer, if it is unchanged and needs no answer from anybody."""
    token = _token(request)
    return answers.results(token, send_results(token, fingerprint))


def error(code: str, *causes: str) -> HttpResponse:
    answer = schemas.ProgramError(error=code, message=" ".join(causes), causes=list(causes))
    headers = {"WWW-Authenticate": "Bearer"} if STATUSES[code] == 401 else {}
    return JsonResponse(answer.model_dump(), status=STATUSES[code], headers=headers)


def _failed(request: HttpRequest, problem: Any) -> HttpResponse:
    return error(code_of(problem), *map(str, problem.causes))


def _invalid(request: HttpRequest, problem: Any) -> HttpResponse:
    if any(each["loc"][-1] == "file" for each in problem.errors):
        return error("bad_request", _("Post the file as multipart/form-data, in a field named “file”."))
    return error("bad_request", *(f"{each['loc'][-1]}: {each['msg']}" for each in problem.errors))


def _without_token(request: HttpRequest, problem: Any) -> HttpResponse:
    return error("unauthorized", _("Give the event's token in the header “Authorization: Bearer”."))


def _access_lost(request: HttpRequest, problem: Any) -> HttpResponse:
    return error("token_ended", _("This token has ended."))


api.add_exception_handler(ActError, _failed)
api.add_exception_handler(errors.ValidationError, _invalid)
api.add_exception_handler(errors.AuthenticationError, _without_token)
api.add_exception_handler(PermissionDenied, _access_lost)


def private(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @csrf_exempt  # No cookie counts here, so there is nothing to forge.
    def answer(request: HttpRequest) -> HttpResponse:
        response: HttpResponse = view(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error(
                "method_not_allowed", _("This address takes %(methods)s.") % {"methods": allowed}
            )
            response["Allow"] = allowed
        add_never_cache_headers(response)
        return response

    return answer
