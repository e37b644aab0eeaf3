"""A form that meets a busy database comes back, filled in."""

from collections.abc import Callable
from typing import Any

from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.acts import Busy
from federation.web.middleware import Handler
from federation.web.pages import typed_in

WAIT_SECONDS = 30
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_LOCK_NOT_AVAILABLE, _DEADLOCK = "55P03", "40P01"  # PostgreSQL's codes


class BusyMiddleware:
    """Turns a wait for a lock that runs out into `Busy`, which forms show as they do any act's error."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_waited = False

        def wait_once(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            nonlocal has_waited
            if has_waited and (sql.startswith(_WRITES) or " FOR NO KEY UPDATE" in sql):
                raise Busy
            try:
                return execute(sql, *rest)
            except OperationalError as error:
                if not _is_busy(error):
                    raise
                has_waited = True
                raise Busy from error

        if request.method == "POST":
            _limit_waiting()
        with connection.execute_wrapper(wait_once):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """For a view that does not show its form again, offer to send the same once more."""
        if not isinstance(error, Busy):
            return None
        context = {"title": _("The office is busy"), "cause": str(error), "typed": typed_in(request)}
        return render(request, "federation/web/busy.html", context, status=503)


def _limit_waiting() -> None:
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {round(1000 * WAIT_SECONDS)}")


def _is_busy(error: OperationalError) -> bool:
    cause = error.__cause__
    is_postgresqls = getattr(cause, "sqlstate", "") in (_LOCK_NOT_AVAILABLE, _DEADLOCK)
    return is_postgresqls or getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
