"""Log lines that say what broke and where, without personal data."""

import logging
import traceback

OUR_PACKAGES = {"federation", "players", "tournaments", "ratings"}
# Tasks take no arguments, so these loggers' messages hold no personal data unless they quote an exception.
QUEUE_PACKAGES = {"celery", "kombu"}


class Impersonal(logging.Formatter):
    """Other libraries' messages may quote paths, headers and rows, so log only their file and line."""

    def format(self, record: logging.LogRecord) -> str:
        words = record.getMessage() if _is_safe(record) else f"at {record.filename}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {words}"
        if _is_for_another_address(record):
            line += " (the browser's address is not RATING_OFFICE_URL)"
        if status := getattr(record, "status_code", None):
            line += f" status {status}"
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            line += f" route /{match.route}"
        _type, error, _traceback = record.exc_info or (None, None, None)
        return "\n".join([line, *_stack(error)])


def _is_for_another_address(record: logging.LogRecord) -> bool:
    is_origin = record.name == "django.security.csrf" and "Origin checking failed" in record.getMessage()
    return is_origin or record.name == "django.security.DisallowedHost"


def _is_safe(record: logging.LogRecord) -> bool:
    source, *_rest = record.name.partition(".")
    if source in QUEUE_PACKAGES:
        return not record.exc_info and record.name != "celery.redirected"
    if (record.name, record.filename) == ("waitress", "server.py"):  # It has reached its connection limit.
        return not record.exc_info
    return source in OUR_PACKAGES or (record.name == "gunicorn.error" and record.levelno == logging.INFO)


def _stack(error: BaseException | None) -> list[str]:
    """The type and frames of an exception and its causes.

    Their messages are omitted: they may quote a row.
    """
    lines: list[str] = []
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        lines.append(f"{'caused by ' if seen else ''}{type(error).__module__}.{type(error).__qualname__}")
        for frame, number in traceback.walk_tb(error.__traceback__):
            lines.append(f"  {frame.f_code.co_filename}:{number} in {frame.f_code.co_name}")
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return lines
