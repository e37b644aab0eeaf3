"""Why a program's request fails, as a code that it can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

from federation.acts import ActError, Busy

STATUSES = {
    "bad_request": 400,
    "unauthorized": 401,
    "token_ended": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "draft_in_use": 409,
    "still_reading": 409,
    "changed": 409,
    "needs_answer": 409,
    "too_large": 413,
    "refused": 422,
    "too_many": 429,
    "busy": 503,
}


class CodedError(ActError):
    def __init__(self, code: str, *causes: str) -> None:
        super().__init__(*causes)
        self.code = code


def code_of(error: ActError) -> str:
    if isinstance(error, CodedError):
        return error.code
    return "busy" if isinstance(error, Busy) else "refused"


@contextmanager
def as_too_many() -> Iterator[None]:
    """Give a throttle's error its code."""
    try:
        yield
    except (Busy, CodedError):
        raise
    except ActError as error:
        raise CodedError("too_many", *error.causes) from error
