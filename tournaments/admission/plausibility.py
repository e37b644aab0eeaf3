"""Checks for likely mistakes that no article names, but that cause the officer the most work."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from federation.database.bulk import among
from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, PlayedEvent
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from players.privacy.publication import is_public
from players.recognised.fsi import unrated_figure
from players.recognised.lookup import lists_in_force
from players.search.names import fold
from tournaments.events.acts import name_words
from tournaments.models import Event, Participant, Report, Upload
from tournaments.reports.overlap import SAME_GAMES_BEYOND_CHANCE
from tournaments.reports.played import played_events
from tournaments.reports.preview import Preview, key_of
from tournaments.reports.same_games import Comparer, exactly, own_games, pair
from tournaments.review.rulings import rulings_on

# Reports that share this many games are duplicates, whatever their dates.
GAMES_PROVING_DUPLICATE = 10
LARGE_GAIN = 100
LARGE_RATING_GAP = 200
WAITING_OR_APPROVED = (Report.State.SUBMITTED, Report.State.APPROVED)
_CHECK_IDENTITY = Message(_("Check that the right person was matched, and that the results are right."))


def warnings(preview: Preview) -> Iterator[Finding]:
    yield from _in_two_places(preview)
    yield from _large_gains(preview)
    if corrected := preview.report.games.exclude(result_in_file="")[: Listed.SHOWN + 1]:
        changes = Listed(f"{game.in_words()} ({game.result_in_file} → {game.result})" for game in corrected)
        text = _("These results were corrected by hand, and differ from the file: %(games)s.")
        yield Finding("mended", WARNING, "", Message(text, {"games": changes}))
    yield from _ruling_warnings(preview.report)
    yield from _maybe_unrated(preview)
    yield from _far_from_the_file(preview)
    if other := Event.objects.filter(pk=preview.report.stated.get("other_event") or 0).first():
        text = _("The file has the name of another event: “%(name)s”, for the list “%(list)s”.")
        yield Finding(
            "other_event", WARNING, "", Message(text, {"name": other.name, "list": other.rating_list.name})
        )
    yield from _list_to_reload(preview)
    if approved := preview.report.approved_version:
        text = _("This takes the place of version %(version)s, which is approved.")
        yield Finding("replaces", WARNING, "", Message(text, {"version": approved.version}))
        yield from _undoes_a_correction(preview.report, approved)


def _undoes_a_correction(report: Report, approved: Report) -> Iterator[Finding]:
    """Warn if the report restores a game to how it was rated before a correction."""
    corrected = report.event.reports.filter(part=report.part, state=Report.State.REPLACED).exclude(month=None)
    if not corrected:
        return
    comparer = Comparer(report)
    _same, _missing, changed = pair(comparer.games_of(approved), own_games(comparer.games), exactly)
    old = [game for version in corrected for game in own_games(comparer.games_of(version))]
    if restored := Listed(new.message for _old, new in pair(old, changed, exactly).pairs):
        text = Message(_("This would undo an earlier correction, of: %(games)s."), {"games": restored})
        remedy = Message(_("If that correction was right, make it in this version too."))
        yield Finding("undoes_correction", WARNING, "", text, remedy)


def _maybe_unrated(preview: Preview) -> Iterator[Finding]:
    """Warn of guests with the FSI's figure for "unrated" who are not on a recognised list.

    It is only a warning, because another federation may give exactly this rating.
    """
    unrated = unrated_figure(preview.report.first_day)
    guests = [entry for entry in preview.participants if entry.is_guest and not entry.recognised]
    if names := Listed(entry.name for entry in guests if entry.guest_rating == unrated):
        text = _(
            "These guests start from %(figure)s, which on the FSI's list stands for “unrated”: %(names)s."
        )
        remedy = Message(_("If they have no rating, empty the guest's rating under “Who is who?”."))
        yield Finding(
            "maybe_unrated", WARNING, "", Message(text, {"figure": unrated, "names": names}), remedy
        )


def _far_from_the_file(preview: Preview) -> Iterator[Finding]:
    """A large gap suggests a recognised list of the wrong speed or month, or a namesake."""
    guests = Listed(
        f"{entry.name} ({entry.guest_rating} / {entry.rating})"
        for entry in preview.participants
        if entry.is_guest and entry.recognised and entry.rating and entry.guest_rating
        if abs(entry.guest_rating - entry.rating) > LARGE_RATING_GAP and not entry.rating_is_typed
    )
    if guests:
        text = _("These guests' recognised ratings are far from those in the file: %(names)s.")
        remedy = Message(_("The recognised rating is used. Check the person and the recognised list."))
        yield Finding("far_from_file", WARNING, "", Message(text, {"names": guests}), remedy)


def _list_to_reload(preview: Preview) -> Iterator[Finding]:
    if any(entry.is_guest for entry in preview.participants):
        for each in lists_in_force(preview.report.first_day, preview.rulebook.speed):
            if each.lacks_fide_column:
                text = _(
                    "The list “%(list)s” lacks its FIDE ratings. The officer should load it again first."
                )
                yield Finding("list_to_reload", WARNING, "", Message(text, {"list": str(each)}))


def _ruling_warnings(report: Report) -> Iterator[Finding]:
    rulings = rulings_on(report)
    if lost := [ruling for ruling, game in rulings.items() if ruling.game and not game]:
        text = _("The officer ruled on games that this version does not have: %(games)s.")
        remedy = Message(_("If one is here under other names, the officer must leave it out again."))
        yield Finding("lost_ruling", WARNING, "", Message(text, {"games": Listed(lost)}), remedy)
    if applied := [ruling for ruling in rulings if ruling not in lost]:
        yield Finding(
            "rulings",
            WARNING,
            "",
            Message(_("The officer has ruled: %(games)s."), {"games": Listed(applied)}),
        )


def _playing_days(report: Report) -> set[date]:
    """Without a schedule, the days are known only if the event has no more days than rounds."""
    length = (report.last_day - report.first_day).days + 1
    every_day = (
        {report.first_day + timedelta(days) for days in range(length)} if length <= report.rounds else set()
    )
    return set(report.schedule.values()) or every_day


def _in_two_places(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    others = (
        Participant.objects.filter(player__in=[player for player in preview.played.players if player > 0])
        .filter(
            report__state__in=WAITING_OR_APPROVED,
            report__first_day__lte=report.last_day,
            report__last_day__gte=report.first_day,
        )
        .exclude(report__event=report.event)
        .select_related("report__event", "player")
    )
    days, here = _playing_days(report), fold(report.event.city)

    def clash(other: Report) -> bool:
        if report.event.elsewhere != other.event.elsewhere:  # They may be one event, under two names.
            return True
        return bool(days & _playing_days(other)) and not (here and here == fold(other.event.city))

    written = {entry.player_id: entry.name for entry in preview.participants}
    clashes = [
        f"{entry.player} ({entry.report.name})"
        if entry.player and is_public(entry.player)
        else written[entry.player_id]
        for entry in others
        if clash(entry.report)
    ]
    if clashes:
        text = _("These players are also reported in another place on the same day: %(names)s.")
        yield Finding("two_places", WARNING, "", Message(text, {"names": Listed(clashes)}), _CHECK_IDENTITY)


def _large_gains(preview: Preview) -> Iterator[Finding]:
    entries = {key_of(entry): entry for entry in preview.participants}

    def in_words(entry: Participant, gain: int) -> str:
        return (
            entry.name if entry.player and not is_public(entry.player) else f"{entry.name} (+{gain // 100})"
        )

    gains = [
        in_words(entries[each.player], each.change)
        for each in preview.result.calculations
        if each.change >= 100 * LARGE_GAIN
    ]
    if gains:
        text = _("These gains are unusually large: %(names)s.")
        yield Finding("large_gain", WARNING, "", Message(text, {"names": Listed(gains)}), _CHECK_IDENTITY)


def _games_by_members(event: PlayedEvent) -> Counter[frozenset[tuple[int, int]]]:
    """Count games by their members and scores, so that neither numbering nor colours matter."""
    return Counter(
        frozenset([(max(game.white, 0), result.white), (max(game.black or 0, 0), result.black)])
        for game in event.games
        if (result := RESULTS[game.result]).how == PLAYED and max(game.white, game.black or 0) > 0
    )


def withdrawn(report: Report) -> Iterator[Finding]:
    """Fail a withdrawn event's reports until the officer has approved a later version."""
    decided = report.event.reports.filter(state__in=[Report.State.APPROVED, Report.State.WITHDRAWN])
    last = decided.order_by("version").last() if report.version > 1 else None
    if last and last.state == Report.State.WITHDRAWN:
        text = Message(
            _("The rating officer has withdrawn this event (version %(version)s)."), {"version": last.version}
        )
        remedy = Message(_("It is rated again only with the officer's exception."))
        yield Finding("withdrawn", FAILED, "", text, remedy, grave=True)


def already_reported(preview: Preview) -> Iterator[Finding]:
    played = preview.played
    members = [player for player in played.players if player > 0]
    seats = Participant.objects.filter(among("player", members)).exclude(report=played.report)
    shared = Counter(seats.values_list("report", flat=True))
    alike = [report for report, players in shared.items() if 2 * players >= len(members)]
    # A report from elsewhere has few members, so one shared member is enough.
    overlapping = {"report__first_day__lte": played.last_day, "report__last_day__gte": played.first_day}
    if len(alike) < len(shared) and "elsewhere" in preview.rulebook.asks:
        alike += seats.filter(report__event__elsewhere=True, **overlapping).values_list("report", flat=True)
    if not alike:
        return
    report, others = (
        preview.report,
        Report.objects.filter(pk__in=alike, state__in=[*WAITING_OR_APPROVED, Report.State.WITHDRAWN]),
    )
    by_key = others.exclude(event=played.event).exclude(scope=ACTIVITY).select_related("event").in_bulk()
    checksum = Upload.objects.filter(pk=report.upload_id or 0).values("sha256")
    same_file = set(others.filter(upload__sha256__in=checksum).values_list("pk", flat=True))
    games = _games_by_members(played)
    for other in played_events(by_key.values()):
        if (set(members) - played.bystanders).isdisjoint(set(other.players) - other.bystanders):
            continue  # Two members who met elsewhere each report the game for themselves.
        theirs = _games_by_members(other)
        same = (games & theirs).total()
        found = by_key[other.report]
        is_same_file = found.pk in same_file
        if is_same_file or (other.first_day <= played.last_day and played.first_day <= other.last_day):
            same = max(same, _count_same_by_name(report, found))
            repeated = 5 * same > 4 * min(games.total(), theirs.total())
        else:
            is_named_alike = name_words(played.name) == name_words(other.name)
            repeated = (games == theirs and same >= GAMES_PROVING_DUPLICATE) or (
                is_named_alike and _is_near_copy(played, other)
            )
        if repeated and found.state == Report.State.WITHDRAWN:
            text = _("These games were withdrawn with “%(name)s”.")
            yield Finding("withdrawn_elsewhere", WARNING, "", Message(text, {"name": other.name}))
        elif repeated:
            text = _("%(same)s of these games are already reported in “%(name)s” of %(day)s.")
            if found.event.rating_list_id != report.event.rating_list_id:
                text = _(
                    "%(same)s of these games are already reported in “%(name)s” of %(day)s, "
                    "for the list “%(list)s”."
                )
            values = {
                "same": same,
                "name": other.name,
                "day": other.first_day,
                "list": found.event.rating_list.name,
            }
            outcome = WARNING if _came_first(report, found) else FAILED
            yield Finding("already_reported", outcome, "", Message(text, values), grave=True)
        elif _is_near_copy(played, other):
            text = _(
                "Nearly all pairings and results are those of “%(name)s” of %(day)s. Is this the right file?"
            )
            yield Finding(
                "near_copy", WARNING, "", Message(text, {"name": other.name, "day": other.first_day})
            )


def _count_same_by_name(report: Report, other: Report) -> int:
    """Count the shared games, also by name: a guest in one report may be a member in the other."""
    comparer = Comparer(report)
    members = {entry.player_id for entry in comparer.entries if entry.player_id}
    ours, theirs = (
        Counter(
            game.outcome
            for game in own_games(games)
            if RESULTS[game.game.result].how == PLAYED and game.sides & members
        )
        for games in (comparer.games, comparer.games_of(other))
    )
    return (ours & theirs).total()


def _is_near_copy(played: PlayedEvent, other: PlayedEvent) -> bool:
    """Nearly the same pairings and results, round by round and with their colours."""
    ours, theirs = (
        {(game.round, game.white, game.black, game.result) for game in event.games if game.black}
        for event in (played, other)
    )
    return len(ours) >= SAME_GAMES_BEYOND_CHANCE and 5 * len(ours & theirs) > 4 * max(len(ours), len(theirs))


def _came_first(report: Report, other: Report) -> bool:
    """Whether `report` has priority, so that only `other` fails as a duplicate.

    It has if both are waiting and it was sent first, or if it corrects an approved report and `other` was
    admitted as a duplicate by exception.
    """
    if report.approved_version and other.admitted_by.filter(check_name="already_reported").exists():
        return True
    both_wait = report.state == other.state == Report.State.SUBMITTED and report.sent_on and other.sent_on
    return bool(both_wait) and (report.sent_on, report.pk) < (other.sent_on, other.pk)
