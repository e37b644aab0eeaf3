"""How large a report may be. Past a limit it is refused before any other work."""

from django.utils.translation import gettext as _

from tournaments.readers.report import Fault, UnreadableError

MAX_BYTES = 5 * 1024 * 1024
MAX_PLAYERS = 2000
MAX_ROUNDS = 60


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        cause = _("This file is larger than %(limit)s MB, the most that a report may be.")
        raise UnreadableError([Fault(None, cause % {"limit": MAX_BYTES // 1024**2})])


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        cause = _("This report has %(count)s players; the most is %(limit)s.")
        raise UnreadableError([Fault(None, cause % {"count": count, "limit": MAX_PLAYERS})])


def check_rounds(count: int, line: int) -> None:
    if count > MAX_ROUNDS:
        cause = _("This line has %(count)s rounds; the most is %(limit)s.")
        raise UnreadableError([Fault(line, cause % {"count": count, "limit": MAX_ROUNDS})])
