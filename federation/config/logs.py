"""Log lines that say what broke and where, and nothing about anybody."""

import logging
import traceback

OURS = {"federation", "players", "tournaments", "ratings"}
# Tasks take no arguments, so the queue has only itself to speak of, unless it quotes an exception.
QUEUE = {"celery", "kombu"}


class Impersonal(logging.Formatter):
    """Other libraries' messages quote paths, headers and rows. The place that logged stands for them."""

    def format(self, record: logging.LogRecord) -> str:
        words = record.getMessage() if _is_safe(record) else f"at {record.filename}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {words}"
        if _is_for_another_address(record):
            line += " (the browser's address is not RATING_OFFICE_URL)"
        if status := getattr(record, "status_code", None):
            line += f" status {status}"
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            line += f" route /{match.route}"
        return "\n".join([line, *_stack(record.exc_info[1] if record.exc_info else None)])


def _is_for_another_address(record: logging.LogRecord) -> bool:
    is_origin = record.name == "django.security.csrf" and "Origin checking failed" in record.getMessage()
    return is_origin or record.name == "django.security.DisallowedHost"


def _is_safe(record: logging.LogRecord) -> bool:
    source = record.name.partition(".")[0]
    if source in QUEUE:
        return not record.exc_info and record.name != "celery.redirected"
    return source in OURS or (record.name == "gunicorn.error" and record.levelno == logging.INFO)


def _stack(error: BaseException | None) -> list[str]:
    """The type and frames of an exception, then of its causes. A message may quote a row."""
    lines: list[str] = []
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        lines.append(f"{'caused by ' if seen else ''}{type(error).__module__}.{type(error).__qualname__}")
        for frame, number in traceback.walk_tb(error.__traceback__):
            lines.append(f"  {frame.f_code.co_filename}:{number} in {frame.f_code.co_name}")
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return lines
