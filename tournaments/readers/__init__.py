"""Results files to plain values. A file is known by its content, never by its name."""

from django.utils.translation import gettext as _

from federation.decoding import decode
from tournaments.readers import trf
from tournaments.readers.limits import MAX_BYTES, check_size
from tournaments.readers.report import Bye, Fault, Game, Player, Report, UnreadableError

__all__ = [
    "MAX_BYTES",
    "Bye",
    "Fault",
    "Game",
    "Player",
    "Report",
    "UnreadableError",
    "read_report",
]


def read_report(data: bytes, code_page: str = "cp1252") -> Report:
    """Read one event's results, or raise UnreadableError with every fault."""
    check_size(len(data))
    text = decode(data, code_page)
    if text is None:
        cause = _(
            "This file is not text in UTF-8 or %(code_page)s. Export the FIDE rating report (TRF) "
            "from your pairing program, and save it as UTF-8 if you are asked."
        ) % {"code_page": code_page}
    elif trf.is_trf(text):
        return trf.read(text)
    elif not text.strip():
        cause = _("This file is empty.")
    else:
        cause = _(
            "This file is not a tournament report: it has no player lines, which start with 001. "
            "Export the FIDE rating report (TRF) from your pairing program."
        )
    raise UnreadableError([Fault(None, cause)])
