"""Acts that enter results into a draft. The draft is saved at each step, and sent like any other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import VISITOR, ActError, Actor, audit, change, require
from federation.office.current import today
from federation.rulebooks.results import PAIRED_RESULTS, UNPAIRED_RESULTS
from federation.rulebooks.terms import WHOLE
from federation.web.shown import Seen
from players.models import Club, Membership, Player
from players.privacy.publication import as_seen, may_see, players_seen_by
from players.search.comparing import Birth, compare_births
from players.search.finding import read_line
from players.search.names import fold
from tournaments import readers
from tournaments.events.acts import lock_event
from tournaments.history.past import is_left_to_history
from tournaments.leagues.acts.reports import make_report
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.matching.matcher import match_players
from tournaments.matching.new_members import NewMember, stored
from tournaments.models import Event, Game, Participant, Report, stored_schedule
from tournaments.readers.limits import MAX_PLAYERS
from tournaments.reports.acts import store_draft
from tournaments.reports.drafts import draft_from, editing, require_own_games

State = Report.State


@transaction.atomic
def start_by_hand(by: Actor, event: Event, covers: str = WHOLE, seen: Seen = None) -> Report:
    """Create a draft with no games and the players of the entry list."""
    event = lock_event(by, event)
    report = store_draft(event, readers.Report(players=[], games=[]), None, covers, seen)
    entrants = list(event.entrants.select_related("player"))
    others = [(entry.name, entry.rating) for entry in entrants if not entry.player]
    with editing(by, report) as report:
        # All the event's organisers see the draft, so it gets only the names that a visitor may see.
        _add_participants(
            report, [as_seen(VISITOR, entry.player, entry.name) for entry in entrants if entry.player], others
        )
        # The ratings helped to match. A guest's is looked up from now on, to follow a corrected entry list.
        entered = EnteredGuests(event)
        strangers = report.participants.filter(identity=Participant.Identity.UNKNOWN)
        looked_up = [each.pk for each in strangers if each.rating == entered.rating_of(each.name)]
        report.participants.filter(pk__in=looked_up).update(rating=None, guest_rating=None)
    audit(by, gettext_noop("Report begun by hand"), report, event=event.pk, version=report.version)
    return report


@transaction.atomic
def reopen_report(by: Actor, report: Report, seen: Seen = None) -> Report:
    """Copy a version that was sent into a new draft. One that came from cards takes them as they are now."""
    event = lock_event(by, report.event)
    report = event.reports.get(pk=report.pk)
    if report.state not in (State.SUBMITTED, State.RETURNED, *Report.PUBLISHED):
        raise ActError(_("Only a report that is waiting, returned or approved can be corrected."))
    if report.from_cards:
        return make_report(by, event.league, str(report.part or WHOLE), seen)
    draft = draft_from(report, seen)
    audit(by, gettext_noop("Report reopened"), draft, event=event.pk, version=draft.version)
    return draft


def add_players(
    by: Actor, report: Report, players: Sequence[Player] = (), others: Sequence[tuple[str, int | None]] = ()
) -> None:
    """`others` are pairs of a name, optionally after an id, and a rating. They are matched as in a file."""
    with editing(by, report) as report:
        require_own_games(report)
        require(all(may_see(by, player) and not player.erased for player in players))
        seated = set(report.participants.values_list("player", flat=True))
        _add_participants(
            report, [player for player in dict.fromkeys(players) if player.pk not in seated], others
        )
        audit(
            by,
            gettext_noop("Players added"),
            report,
            players=[player.pk for player in players],
            others=len(others),
        )


def add_new_members(by: Actor, report: Report, members: Sequence[NewMember]) -> None:
    """They are matched as in a file. Those whom the register lacks enter it when the report is approved."""
    with editing(by, report) as report:
        require_own_games(report)
        lines = list(report.participants.all())
        written = {(line.name, line.birth_year, line.birth_date) for line in lines}
        members = [each for each in members if (each.name, each.birth_year, each.birth_date) not in written]
        _check_room(report, len(members))
        seats = [
            Participant(name=each.name, birth_year=each.birth_year, birth_date=each.birth_date)
            for each in members
        ]
        matches = match_players(seats, is_past=is_left_to_history(report.event))
        in_club = _members_by_name_and_year(by, report.event)
        for seat, member, match in zip(seats, members, matches, strict=True):
            seat.player, seat.identity = match.player, match.identity
            if (
                len(own := in_club[fold(member.name), member.birth_year]) == 1
                and compare_births(member, own[0]) != Birth.DIFFERS
            ):
                seat.player, seat.identity = (
                    own[0],
                    Participant.Identity.ID,
                )  # as if ticked in the club's list
            elif match.identity == Participant.Identity.UNKNOWN:
                seat.identity = Participant.Identity.NEW
                seat.new_member = stored(member._replace(club=report.event.club_id))
        seated = {line.player_id for line in lines} - {None}
        _seat(report, [seat for seat in seats if seat.player_id not in seated])
        audit(by, gettext_noop("Players added"), report, players=[], others=len(members))


def _members_by_name_and_year(by: Actor, event: Event) -> dict[tuple[str, int | None], list[Player]]:
    """Of the event's own club. A school that is its own office may have no clubs."""
    members = Membership.objects.on(today()).filter(club=event.club_id).values("player")
    players = players_seen_by(by).filter(pk__in=members, merged_into=None, died_on=None)
    found = defaultdict(list)
    for player in players.exclude(birth_year=None) if event.club_id or not Club.objects.exists() else ():
        found[player.search_name, player.birth_year].append(player)
    return found


def _check_room(report: Report, more: int) -> None:
    if report.participants.count() + more > MAX_PLAYERS:
        raise ActError(_("A report can have at most %(most)s players.") % {"most": MAX_PLAYERS})


def _add_participants(
    report: Report, players: Sequence[Player], others: Sequence[tuple[str, int | None]]
) -> None:
    _check_room(report, len(players) + len(others))
    seats = [
        Participant(name=player.name[:120], player=player, identity=Participant.Identity.ID)
        for player in players
    ]
    typed = [
        readers.Player(0, name, rating, national_id=key)
        for line, rating in others
        for key, name in [read_line(line)]
    ]
    matches = match_players(typed, is_past=is_left_to_history(report.event))
    seats += [
        Participant(
            name=entry.name,
            national_id=entry.national_id[:20],
            rating=entry.rating,
            guest_rating=entry.rating,
            player=match.player,
            identity=match.identity,
        )
        for entry, match in zip(typed, matches, strict=True)
    ]
    _seat(report, seats)


def _seat(report: Report, seats: Sequence[Participant]) -> None:
    last = report.participants.aggregate(last=Max("number"))["last"] or 0
    for number, seat in enumerate(seats, last + 1):
        seat.report, seat.number = report, number
    Participant.objects.bulk_create(seats)


def remove_players(by: Actor, report: Report, numbers: Collection[int]) -> None:
    with editing(by, report) as report:
        require_own_games(report)
        if report.upload_id:  # Erasure finds an uploaded file through its participants.
            raise ActError(
                _(
                    "Players cannot be removed from a report that came as a file. You can correct single "
                    "results in its crosstable."
                )
            )
        if report.games.filter(Q(white__in=numbers) | Q(black__in=numbers)).exists():
            raise ActError(_("A player who has games cannot be removed. Take their games out first."))
        report.participants.filter(number__in=numbers).delete()
        audit(by, gettext_noop("Players removed"), report, numbers=sorted(numbers))


def games_of(report: Report, round_: int | None = None) -> QuerySet[Game]:
    games = report.games.order_by("round", "pk")
    return games if round_ is None else games.filter(round=round_)


def enter_games(
    by: Actor,
    report: Report,
    games: Sequence[Game],
    round_: int | None = None,
    day: date | None = None,
) -> None:
    """Replace the games that `games_of` returns for this round."""
    with editing(by, report) as report:
        require_own_games(report)
        if report.upload_id:
            raise ActError(
                _(
                    "Players cannot be removed from a report that came as a file. You can correct single "
                    "results in its crosstable."
                )
            )
        if day and not report.event.first_day <= day <= report.event.last_day:
            raise ActError(_("The date must be within the event's dates."))
        # A team report from before there were cards has each match's name and day with its games.
        is_moved = day and day != report.schedule.get(round_ or 0)
        dated = games_of(report, round_).exclude(fixture="")
        matches = {
            number: (old.fixture, old.day) for old in dated for number in (old.white, old.black) if number
        }
        games_of(report, round_).delete()
        for game in games:
            fixture, played_on = matches.get(game.white) or matches.get(game.black or 0) or ("", None)
            game.report, game.fixture, game.day = report, fixture, None if is_moved else played_on
        Game.objects.bulk_create(games)
        _check_pairings(report)
        if round_ and day:
            report.round_days = stored_schedule(report.schedule | {round_: day})
        report.winners_named = False
        report.save(update_fields=["round_days", "winners_named"])
        audit(by, gettext_noop("Games entered"), report, round=round_, games=len(games))


def _check_pairings(report: Report) -> None:
    names = dict(report.participants.values_list("number", "name"))
    games = list(report.games.values_list("round", "white", "black"))
    seats = Counter((round_, number) for round_, *sides in games for number in sides if number)
    if any(number not in names for _round, number in seats):
        raise ActError(_("A player in these games has been removed from the report."))
    if len({round_ is None for round_, *_sides in games}) > 1:
        raise ActError(_("Enter the games either as a grid or round by round, not both."))
    text = _("%(name)s has more than one game in round %(round)s.")
    if twice := [
        text % {"name": names[number], "round": round_}
        for (round_, number), times in seats.items()
        if round_ and times > 1
    ]:
        raise ActError(*twice)


def correct_result(by: Actor, report: Report, game: int, result: str) -> None:
    with editing(by, report) as report:
        require_own_games(report)
        _set_result(by, report.games.get(pk=game), result)


def _set_result(by: Actor, game: Game, result: str) -> None:
    """Keep the file's result for reference, and drop the file's points totals for both players."""
    if result not in (PAIRED_RESULTS if game.black else UNPAIRED_RESULTS):
        raise ActError(_("This result is not possible for this game."))
    if result == game.result:
        return
    in_file = game.result_in_file or (game.result if game.report.upload_id else "")
    change(
        by,
        "Result mended",
        game,
        result=result,
        result_in_file="" if in_file == result else in_file,
    )
    game.report.participants.filter(number__in=[game.white, game.black or 0]).update(half_points=None)
    if not game.report.event.elsewhere:
        Report.objects.filter(pk=game.report_id).update(winners_named=False)
        game.report.participants.update(is_winner=False)
