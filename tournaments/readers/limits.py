"""How large a report may be. Past a limit it is refused before any other work."""

from django.utils.translation import gettext as _

from tournaments.readers.report import Player, unreadable

MAX_BYTES = 5 * 1024 * 1024
MAX_PLAYERS = 2000
MAX_ROUNDS = 60
MAX_GAMES = 60_000
MAX_ROWS = 65_000
MAX_COLUMNS = 300
MAX_CELLS = 1_500_000
MAX_LINES = 500_000  # A PGN file has several for each game.
MAX_CLOCKS = 500
MAX_READINGS = 5  # of a header record that is there several times
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_TITLE_LENGTH = 300
MAX_NAME_LENGTH = 100
MAX_ID_LENGTH = 20


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        cause = _("This file is too large. A report can be at most %(limit)s MB.")
        raise unreadable(cause % {"limit": MAX_BYTES // 1024**2})


def check_lines(count: int, limit: int = MAX_LINES) -> None:
    if count > limit:
        raise unreadable(_("This file has more than %(limit)s lines, the most allowed.") % {"limit": limit})


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        cause = _("This report has %(count)s players; the limit is %(limit)s.")
        raise unreadable(cause % {"count": count, "limit": MAX_PLAYERS})


def check_rounds(count: int, line: int) -> None:
    if count > MAX_ROUNDS:
        cause = _("This line has %(count)s rounds; the limit is %(limit)s.")
        raise unreadable(cause % {"count": count, "limit": MAX_ROUNDS}, line)


def check_teams(count: int, line: int) -> None:
    if count > MAX_ROUNDS:
        raise unreadable(_("A player is in more than %(limit)s teams.") % {"limit": MAX_ROUNDS}, line)


def check_games(count: int) -> None:
    if count > MAX_GAMES:
        raise unreadable(
            _("This report has more than %(limit)s games, the most allowed.") % {"limit": MAX_GAMES}
        )


def check_lengths(player: Player, line: int) -> None:
    for text, limit in (
        (player.name, MAX_NAME_LENGTH),
        (player.fide_id, MAX_ID_LENGTH),
        (player.national_id, MAX_ID_LENGTH),
    ):
        if len(text) > limit:
            cause = _("“%(text)s…” is too long: the limit is %(limit)s characters.")
            raise unreadable(cause % {"text": text[:MAX_ID_LENGTH], "limit": limit}, line)
