"""Findings on games that another event's report has too."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Count, Q

from federation.database.bulk import among
from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, PlayedEvent
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.repeated_games import GAMES_PROVING_DUPLICATE, guest_names, repeated_games
from tournaments.events.acts import name_words
from tournaments.models import Event, Participant, Report, Upload
from tournaments.reports.overlap import SAME_GAMES_BEYOND_CHANCE
from tournaments.reports.played import played_events
from tournaments.reports.preview import Preview
from tournaments.reports.same_games import (
    Compared,
    Comparer,
    by_outcome,
    keeps_colours,
    own_games,
    pair,
)

# One game can recur on the same day by chance. This many cannot.
SAME_DAY_GAMES_PROVING_DUPLICATE = 2
# A member does not meet this many opponents again by chance, all with the same results.
GAMES_ELSEWHERE_PROVING_DUPLICATE = 3
LONGEST_SLIP_OF_DATE = timedelta(days=6)  # A week later, the same players may well meet again.
NEAR_COPY = "near_copy"
WAITING_OR_APPROVED = (Report.State.SUBMITTED, Report.State.APPROVED)
_IN_USE = (*WAITING_OR_APPROVED, Report.State.HISTORY)
_TURNED_DOWN = (Report.State.WITHDRAWN, Report.State.REFUSED, Report.State.RETURNED)
_RATED_ONCE = Message(
    _("A game is rated once. If the file has rounds that were reported before, send it without them.")
)


def already_reported(preview: Preview) -> Iterator[Finding]:
    preview = preview.as_on_approval()
    played, report = preview.played, preview.report
    others = _reports_to_compare(preview)
    if not others:
        return
    own_players = {player for player in played.players if player > 0} - played.bystanders
    checksum = Upload.objects.filter(pk=report.upload_id or 0).values("sha256")
    same_file = set(
        Report.objects.filter(pk__in=others, upload__sha256__in=checksum).values_list("pk", flat=True)
    )
    games, names = _games_by_members(played), guest_names(played, others)
    for other in played_events(others.values()):
        rated_in_both = own_players & (set(other.players) - other.bystanders)
        if not rated_in_both:
            continue  # Two members who met elsewhere each report the game for themselves.
        theirs, found = _games_by_members(other), others[other.report]
        same = (games & theirs).total()
        overlaps = other.first_day <= played.last_day and played.first_day <= other.last_day
        is_named_alike = name_words(played.name) == name_words(other.name)
        if found.pk in same_file or overlaps:
            same = max(same, _count_same_by_name(report, found))
            repeated = 5 * same > 4 * min(games.total(), theirs.total())
        else:
            repeated = (games == theirs and same >= GAMES_PROVING_DUPLICATE) or (
                is_named_alike and _is_near_copy(played, other)
            )
        twice = 0 if overlaps else _count_handed_in_twice(report, found)
        if repeated or twice >= GAMES_ELSEWHERE_PROVING_DUPLICATE:
            yield _repeated(report, found, max(same, twice))
        elif (common := repeated_games(played, other, names)).outcome == FAILED:
            yield _repeated(report, found, common.games)._replace(remedy=_RATED_ONCE)
        elif twice:
            yield _same_players_and_results(found)
        elif _is_near_copy(played, other) or (
            not overlaps and _is_short_copy(played, other, is_named_alike=is_named_alike)
        ):
            text = _(
                "Nearly all pairings and results are those of “%(name)s” of %(day)s. Is this the right file?"
            )
            yield Finding(NEAR_COPY, WARNING, "", Message(text, {"name": other.name, "day": other.first_day}))
        elif found.state in _IN_USE:
            signs: list[Finding] = []
            if overlaps and same and _on_one_list(report, found):
                signs += _shared_games(report, found, rated_in_both)
            if overlaps and played.elsewhere and other.elsewhere:
                signs += _elsewhere_on_the_same_days(preview, other, found)
            if _on_one_list(report, found):
                signs += _same_pairs(played, other)
            if common.outcome:
                signs.append(_same_players_and_results(found)._replace(remedy=_RATED_ONCE))
            # One finding for each other report: a failure, if there is one.
            yield from [each for each in signs if each.outcome == FAILED][:1] or signs[:1]


def _reports_to_compare(preview: Preview) -> dict[int, Report]:
    """Other events' reports that have half of the members, or two of them on the same days and list.

    Also the smaller ones, nearly all of whose members are here.
    """
    played = preview.played
    members = [player for player in played.players if player > 0]
    seats = Participant.objects.filter(among("player", members)).exclude(report=played.report)
    shared = Counter(seats.values_list("report", flat=True))
    if not shared:
        return {}
    small = [key for key, count in shared.items() if count >= 2 and 2 * count < len(members)]
    sizes = Participant.objects.filter(among("report", small)).values_list("report").annotate(Count("player"))
    within = [key for key, size in sizes.order_by() if 4 * shared[key] >= 3 * size] if small else []
    alike = among("pk", [*within, *(key for key, count in shared.items() if 2 * count >= len(members))])
    overlapping = Q(first_day__lte=played.last_day, last_day__gte=played.first_day)
    with_a_pair = among("pk", [key for key, count in shared.items() if count >= 2])
    wanted = alike | overlapping & with_a_pair & Q(event__rating_list=preview.report.event.rating_list_id)
    if "elsewhere" in preview.rulebook.asks:
        # A report from elsewhere has few members, so one shared member is enough.
        wanted |= overlapping & among("pk", shared) & Q(event__elsewhere=True)
    sent = Report.objects.filter(wanted, state__in=[*_IN_USE, *_TURNED_DOWN])
    return sent.exclude(event=played.event).exclude(scope=ACTIVITY).select_related("event").in_bulk()


def _on_one_list(report: Report, other: Report) -> bool:
    return report.event.rating_list_id == other.event.rating_list_id


def _repeated(report: Report, other: Report, same: int) -> Finding:
    """The finding on a report that is a copy of `other`, by what the officer made of that one."""
    named = {"name": other.name}
    if other.state == Report.State.WITHDRAWN:
        text = _("These games were withdrawn with “%(name)s”.")
        return Finding("withdrawn_elsewhere", WARNING, "", Message(text, named))
    if other.event.state == Event.State.REFUSED:
        text = _("These games were refused with “%(name)s”.")
        # An event that does not suit one list may rightly be sent to another.
        outcome = FAILED if _on_one_list(report, other) else WARNING
        return Finding("already_reported", outcome, "", Message(text, named), grave=True)
    if other.state == Report.State.RETURNED:
        text = _("These games were returned with “%(name)s”, to be corrected there.")
        return Finding("already_reported", WARNING, "", Message(text, named))
    return _reported_twice(report, other, same)


def _reported_twice(report: Report, other: Report, same: int) -> Finding:
    text = _("%(same)s of these games are already reported in “%(name)s” of %(day)s.")
    if not _on_one_list(report, other):
        text = _(
            "%(same)s of these games are already reported in “%(name)s” of %(day)s, for the list “%(list)s”."
        )
    values = {"same": same, "name": other.name, "day": other.first_day, "list": other.event.rating_list}
    outcome = WARNING if _came_first(report, other) else FAILED
    return Finding("already_reported", outcome, "", Message(text, values), grave=True)


def _shared_games(report: Report, other: Report, players: set[int]) -> Iterator[Finding]:
    """Single games that two events both have, as when two clubs each report the match between them."""

    def rated(each: Report) -> list[Compared]:
        return [
            game
            for game in own_games(Comparer(each).games)
            if RESULTS[game.game.result].how == PLAYED and not game.game.left_out and game.sides & players
        ]

    def may_be_one(old: Compared, new: Compared) -> bool:
        return keeps_colours(old, new) and (old.day == new.day or not (old.day and new.day))

    pairs = pair(rated(other), rated(report), by_outcome, allow=may_be_one).pairs
    if not pairs:
        return
    remedy = Message(
        _("A game is rated once. If these are the same games, take them out of one report: %(games)s."),
        {"games": Listed(new.message for _old, new in pairs)},
    )
    if sum(bool(old.day and new.day) for old, new in pairs) >= SAME_DAY_GAMES_PROVING_DUPLICATE:
        yield _reported_twice(report, other, len(pairs))._replace(remedy=remedy)
    else:
        yield _same_players_and_results(other)._replace(remedy=remedy)


def _elsewhere_on_the_same_days(preview: Preview, other: PlayedEvent, found: Report) -> Iterator[Finding]:
    """A member may hand one event in twice, with its title, the names and even a result written otherwise."""

    def opponents(event: PlayedEvent) -> Counter[tuple[int, int]]:
        return Counter(
            (member, rating)
            for game in event.games
            for member, guest in ((game.white, game.black), (game.black, game.white))
            if member and member > 0 and guest and (rating := event.guests.get(guest))
        )

    ours, theirs = opponents(preview.played), opponents(other)
    same = (ours & theirs).total()
    if same >= SAME_DAY_GAMES_PROVING_DUPLICATE and 2 * same > min(ours.total(), theirs.total()):
        yield _reported_twice(preview.report, found, same)
    elif _on_one_list(preview.report, found):
        text = _("A member is also reported in “%(name)s” on these days. Is it the same event?")
        yield Finding("already_reported", WARNING, "", Message(text, {"name": found.name}))


def _same_players_and_results(other: Report) -> Finding:
    text = _("“%(name)s” of %(day)s has games with the same players and results.")
    return Finding(
        "already_reported", WARNING, "", Message(text, {"name": other.name, "day": other.first_day})
    )


def _count_handed_in_twice(report: Report, other: Report) -> int:
    """How many games the two share, if one is from elsewhere and they share most of the smaller one's.

    The days prove nothing here: a member who announces an event twice can hand it in under either's days.
    """
    if not (report.event.elsewhere or other.event.elsewhere):
        return 0
    ours, theirs = (
        Counter(
            game.outcome
            for game in own_games(Comparer(each).games)
            if RESULTS[game.game.result].how == PLAYED
        )
        for each in (report, other)
    )
    same = (ours & theirs).total()
    return same if 2 * same > min(ours.total(), theirs.total()) else 0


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


def _is_short_copy(played: PlayedEvent, other: PlayedEvent, *, is_named_alike: bool) -> bool:
    """However few the games: two clubs may date their match differently, or a wrong month be mended."""
    if not is_named_alike and _days_between(played, other) > LONGEST_SLIP_OF_DATE:
        return False
    ours, theirs = (_games_by_members(event) for event in (played, other))
    same = sum(count for game, count in (ours & theirs).items() if all(player for player, _score in game))
    return 5 * same > 4 * max(ours.total(), theirs.total())


def _same_pairs(played: PlayedEvent, other: PlayedEvent) -> Iterator[Finding]:
    """Two clubs' sheets of one match may differ in colours and results, but hardly in who met whom."""
    if _days_between(played, other).days > 1:
        return
    ours, theirs = (
        Counter(frozenset(player for player, _score in game) for game in _games_by_members(event).elements())
        for event in (played, other)
    )
    same = sum(count for players, count in (ours & theirs).items() if all(players))
    if same and 2 * same >= max(ours.total(), theirs.total()):
        text = _("The same players also meet in “%(name)s” of %(day)s. Is it the same event?")
        yield Finding(NEAR_COPY, WARNING, "", Message(text, {"name": other.name, "day": other.first_day}))


def _days_between(one: PlayedEvent, other: PlayedEvent) -> timedelta:
    return max(one.first_day - other.last_day, other.first_day - one.last_day)


def _came_first(report: Report, other: Report) -> bool:
    """Whether `report` has priority, so that only `other` fails as a duplicate.

    It has if both are waiting and it was sent first, or if it corrects an approved report and `other` was
    admitted as a duplicate by exception.
    """
    if report.approved_version and other.admitted_by.filter(check_name="already_reported").exists():
        return True
    both_wait = report.state == other.state == Report.State.SUBMITTED and report.sent_on and other.sent_on
    return bool(both_wait) and (report.sent_on, report.pk) < (other.sent_on, other.pk)


def _games_by_members(event: PlayedEvent) -> Counter[frozenset[tuple[int, int]]]:
    """Count games by their members and scores, so that neither numbering nor colours matter."""
    return Counter(
        frozenset([(max(game.white, 0), result.white), (max(game.black or 0, 0), result.black)])
        for game in event.games
        if (result := RESULTS[game.result]).how == PLAYED and max(game.white, game.black or 0) > 0
    )
