"""Two members who meet elsewhere may each report the game. Both reports must tell it alike (S5.2.5)."""

from collections import defaultdict
from collections.abc import Iterator

from federation.rulebooks.findings import Finding
from federation.rulebooks.results import RESULTS
from federation.rulebooks.terms import PlayedEvent
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.listing import if_any
from tournaments.models import Report
from tournaments.reports.played import played_events
from tournaments.reports.preview import Preview

Pair = tuple[int, int]


def warnings(preview: Preview) -> Iterator[Finding]:
    """It only warns, because one of the two reports must be corrected first."""
    report = preview.report
    if not report.event.elsewhere or not (own := _games_between_members(preview.played)):
        return
    others = Report.objects.elsewhere_during(report).filter(
        state__in=[Report.State.SUBMITTED, Report.State.APPROVED],
        participants__player__in={player for pair in own for player in pair},
    )
    names = {entry.player_id: entry.name for entry in preview.participants}
    differing = {
        f"{names[pair[0]]} – {names[pair[1]]} ({other.name})": None
        for other in played_events(others.distinct().order_by("pk"))
        for pair, games in _games_between_members(other).items()
        if own.get(pair, games) != games
    }
    text = _("The opponent's own report has another result for these games, or another ruling: %(games)s.")
    remedy = Message(_("Each report rates only its own member. The officer must make the two agree."))
    yield from if_any("both_sides", text, remedy, games=differing)


def _games_between_members(event: PlayedEvent) -> dict[Pair, list[tuple[int, str, bool]]]:
    """For each pair, the first one's scores, how each game ended, and whether it is left out."""
    found = defaultdict(list)
    for game in event.games:
        if game.black and min(game.white, game.black) > 0:
            result, (first, second) = RESULTS[game.result], sorted((game.white, game.black))
            score = result.white if game.white == first else result.black
            found[first, second].append((score, result.how, game.left_out))
    return {pair: sorted(games) for pair, games in found.items()}
