"""Finding a past event's games among those that the office has. All its players may be guests."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping

from django.db.models import Q

from federation.database.bulk import among
from federation.rulebooks.results import RESULTS
from players.search.names import fold
from tournaments.admission.repeated_games import GAMES_PROVING_DUPLICATE
from tournaments.models import Participant, Report, Upload
from tournaments.reports.preview import Preview

# A short match may share this many results with a league of the same days by chance.
SHARED_BY_CHANCE = 2


def copies_of(preview: Preview) -> Iterator[tuple[Report, int]]:
    """Yield the other events' reports that have these games, each with the number that it shares."""
    report, lines = preview.report, preview.participants
    by_player = {line.player_id: line.number for line in lines if line.player_id}
    by_name = {_words(line.name): line.number for line in lines}
    numbers = {
        line.number: by_player.get(line.player_id or 0) or by_name[_words(line.name)] for line in lines
    }
    others = _reports_to_compare(preview)
    seats: dict[int, dict[int, int]] = defaultdict(dict)
    theirs = Participant.objects.filter(among("report", others))
    for key, number, player, name in theirs.values_list("report", "number", "player", "name"):
        if seat := by_player.get(player) or by_name.get(_words(name)):
            seats[key][number] = seat
    for key, other in others.items():
        overlaps = other.first_day <= report.last_day and report.first_day <= other.last_day
        if len(seats[key]) < (2 if overlaps else len(lines) / 2):
            continue
        own, its = _games(report, numbers, overlaps), _games(other, seats[key], overlaps)
        same, (fewer, more) = (own & its).total(), sorted([own.total(), its.total()])
        if overlaps:
            is_copy = 5 * same > 4 * (fewer if same > SHARED_BY_CHANCE else more)
        else:
            is_copy = 5 * same > 4 * more and (same >= GAMES_PROVING_DUPLICATE or _share_file(report, other))
        if is_copy:
            yield other, same


def _reports_to_compare(preview: Preview) -> dict[int, Report]:
    """Those of the same days, file or name, and those with half of the same players."""
    report = preview.report
    players = [line.player_id for line in preview.participants if line.player_id]
    shared = Counter(Participant.objects.filter(among("player", players)).values_list("report", flat=True))
    checksum = Upload.objects.filter(pk=report.upload_id or 0).values("sha256")
    alike = (
        Q(first_day__lte=report.last_day, last_day__gte=report.first_day)
        | Q(upload__in=Upload.objects.filter(sha256__in=checksum))
        | Q(name__iexact=report.name)
        | among("pk", [key for key, count in shared.items() if 2 * count >= len(players)])
    )
    others = Report.objects.published().filter(alike).exclude(event=report.event_id)
    return others.exclude(scope=Report.Scope.ACTIVITY).order_by("pk").in_bulk()


def _share_file(report: Report, other: Report) -> bool:
    files = Upload.objects.filter(reports__in=[report, other]).values_list("sha256", flat=True)
    return Counter(files).most_common(1)[0][1] == 2 if files else False


def _words(name: str) -> tuple[str, ...]:
    """Programs differ on whether the surname comes first."""
    return tuple(sorted(fold(name).split()))


def _games(report: Report, seats: Mapping[int, int], on_the_same_days: bool) -> Counter[Hashable]:
    """Count games by players and scores. On other days, only the same rounds too make the same games."""
    games = report.games.filter(in_other_part=False).exclude(black=None)
    return Counter(
        (
            None if on_the_same_days else number,
            frozenset(
                [(seats.get(white), RESULTS[code].white), (seats.get(black or 0), RESULTS[code].black)]
            ),
        )
        for number, white, black, code in games.values_list("round", "white", "black", "result")
    )
