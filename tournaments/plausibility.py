"""Doubts about a report that no article names, but that cost officers most."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count

from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, PlayedEvent
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.models import Report
from tournaments.played import played_events
from tournaments.preview import Preview

# So many equal games are no coincidence, whatever the dates say.
GAMES_BEYOND_CHANCE = 10


def doubts(preview: Preview) -> Iterator[Finding]:
    yield from _already_reported(preview)


def _games(event: PlayedEvent) -> Counter[frozenset[tuple[int, int]]]:
    """Games by their members and scores, so that neither numbering nor colours matter."""
    return Counter(
        frozenset([(max(game.white, 0), result.white), (max(game.black or 0, 0), result.black)])
        for game in event.games
        if (result := RESULTS[game.result]).how == PLAYED and max(game.white, game.black or 0) > 0
    )


def _already_reported(preview: Preview) -> Iterator[Finding]:
    played = preview.played
    members = [player for player in played.players if player > 0]
    others = (
        Report.objects.filter(
            state__in=[Report.State.SUBMITTED, Report.State.APPROVED], participants__player__in=members
        )
        .exclude(event=played.event)
        .exclude(scope=ACTIVITY)
        .annotate(shared=Count("pk"))
        .filter(shared__gte=(len(members) + 1) // 2)
    )
    games = _games(played)
    for other in played_events(others):
        theirs = _games(other)
        same = (games & theirs).total()
        if other.first_day <= played.last_day and played.first_day <= other.last_day:
            repeated = 5 * same > 4 * min(games.total(), theirs.total())
        else:
            repeated = games == theirs and same >= GAMES_BEYOND_CHANCE
        if repeated:
            text = _("%(same)s of these games are already reported in “%(name)s” of %(day)s.")
            message = Message(text, {"same": same, "name": other.name, "day": other.first_day})
            yield Finding("already_reported", FAILED, "", message, grave=True)
