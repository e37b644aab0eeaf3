"""Newcomers' games from before the opening list. They fill the pools of the opening standings."""

from collections import defaultdict
from datetime import date, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, require_officer
from federation.background.plans import change_counts, plan_and_store
from federation.background.progress import progress
from federation.database.bulk import in_batches
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.calculation import pool
from federation.rulebooks.months import label
from federation.rulebooks.terms import Standing
from federation.rulebooks.text import Listed, points
from players.importing.table_file import Faults
from players.models import Player
from players.recognised.fsi import unrated_marker
from players.search.comparing import SIMILAR
from players.search.names import likeness, read_name
from players.standings import standings_on
from ratings.history.acts import opening_month_of
from ratings.importing.newcomers_file import GameRow, read_games
from ratings.importing.pools import pools_from, store_pools
from ratings.importing.summary import Imported, Plan
from ratings.models import BroughtGame
from tournaments.admission.guest_findings import looks_mistyped

LONGEST_EVENT = timedelta(days=30)  # A longer event is reported in monthly parts.
# What the games of one pool entry share: the list's month, the event's last day and name, the player's id.
_EntryKey = tuple[date, date, str, str]


class _ReadGame(NamedTuple):
    entry: _EntryKey
    row: GameRow
    game: BroughtGame


class Newcomers(NamedTuple):
    month: date  # of the opening list
    games: list[BroughtGame]
    pools: dict[int, Standing]
    imported: Imported


def import_newcomers(by: Actor, rating_list: RatingList, data: bytes) -> Imported:
    return plan_and_store(lambda: plan_newcomers(by, rating_list, data).store)


def plan_newcomers(by: Actor, rating_list: RatingList, data: bytes) -> Plan:
    """The file replaces all games that were imported before."""
    require_officer(by)
    counts, rating_list = change_counts(), RatingList.objects.get(pk=rating_list.pk)
    if rating_list.latest_month != rating_list.opening_month:
        raise ActError(
            _(
                "A list after the opening list has been released, so this is a correction. Choose the file "
                "on the page “Import newcomers' games”, which shows the consequences."
            )
        )
    month, games, pools, imported = read_newcomers(rating_list, data)

    def write() -> None:
        BroughtGame.objects.filter(rating_list=rating_list).delete()
        BroughtGame.objects.bulk_create(games, batch_size=2000)
        store_pools(rating_list, month, pools)
        audit(by, gettext_noop("Newcomers' games imported"), rating_list, games=imported.added)

    return Plan(imported, counts, write)


def read_newcomers(rating_list: RatingList, data: bytes) -> Newcomers:
    progress(gettext_noop("Reading the file"), 0)
    rows, remarks = read_games(data, the_office().code_page, today())
    progress(gettext_noop("Finding the players in the register"), 40)
    month = opening_month_of(rating_list)
    read = _games(rating_list, month, rows)
    games = [each.game for each in read]
    brought = BroughtGame.objects.current().filter(rating_list=rating_list)
    rulebook = rating_list.rules.of_list(month)
    rated = {key for key, standing in standings_on(rating_list, month).items() if standing.rating}
    standings, left_out = pools_from(rulebook, month, games, rated)
    if unrated := len(rows) - len(games):
        left_out[gettext_noop("Games left out because the opponent had no rating")] = unrated

    players = {game.player_id: game.player for game in games}
    pools = [(player, standings[key]) for key, player in players.items() if key in standings]
    imported = Imported(added=sum(entry.games for _player, standing in pools for entry in standing.pool))
    text = _("Games that count towards a first rating: %(games)s. Players: %(players)s.")
    imported.lines.append(text % {"games": imported.added, "players": len(pools)})
    imported.count(left_out)
    if ready := sum(pool.earns_rating(rulebook, standing) for _player, standing in pools):
        text = _("Players with enough games already, who are rated with their next counted game: %(count)s.")
        imported.lines.append(text % {"count": ready})
    if replaced := brought.count():
        imported.lines.append(
            _("Games brought before, which these replace: %(count)s.") % {"count": replaced}
        )
        before = Player.objects.filter(pk__in=brought.values("player"), erased=False)
        if absent := Listed(f"{each.name} ({each.national_id})" for each in before if each.pk not in players):
            text = _("These players are not in this file, and lose their brought games: %(names)s.")
            imported.lines.append(text % {"names": absent})
    _add_doubtful_ratings(
        imported, [each for each in read if each.game.player_id not in rated], rulebook.floor
    )
    imported.lines += remarks
    opponents = defaultdict(list)
    for game in games:
        opponents[game.entry].append(str(game.opponent_rating))
    events = {game.entry: (game.event, label(game.month)) for game in games}
    entries = [
        (
            player.national_id,
            player.name,
            *events[entry.report],
            entry.games,
            points(entry.half_points),
            ", ".join(opponents[entry.report]),
        )
        for player, standing in pools
        for entry in standing.pool
    ]
    headings = (_("Id"), _("Name"), _("Event"), _("List"), _("Games"), _("Points"), _("Opponents' ratings"))
    imported.add_group(_("Results, event by event"), headings, entries)
    return Newcomers(month, games, standings, imported)


def _games(rating_list: RatingList, opening: date, rows: list[GameRow]) -> list[_ReadGame]:
    players = {
        player.national_id: player
        for batch in in_batches({row.id for row in rows})
        for player in Player.objects.filter(national_id__in=batch)
    }
    games, faults, floor = [], Faults(), rating_list.rules.of_list(opening).floor
    last_days: dict[tuple[str, str], date] = {}
    for row in sorted(rows, key=lambda row: row.day or date.min, reverse=True):
        last_day, event_name = row.day or date.min, row.event.casefold()
        event = row.id, event_name
        # An event's games all come in the list of its last day (S2.3).
        if event in last_days and last_days[event] - last_day <= LONGEST_EVENT:
            last_day = last_days[event]
        last_days[event] = last_day
        month = row.month or rating_list.rules.month_for(last_day)
        if row.id not in players:
            faults.add(row.line, _("nobody in the register has the id %(id)s") % {"id": row.id})
        elif players[row.id].erased:
            faults.add(
                row.line, _("the data of the player %(id)s was erased; take this row out") % {"id": row.id}
            )
        elif row.name and not _is_named(players[row.id], row.name):
            names = {"id": row.id, "player": players[row.id].name, "name": row.name}
            faults.add(row.line, _("the id %(id)s is that of %(player)s, not of %(name)s") % names)
        elif row.opponent_rating and looks_mistyped(row.opponent_rating, floor):
            text = _("the opponent's rating, %(rating)s, looks mistyped")
            faults.add(row.line, text % {"rating": row.opponent_rating})
        elif month > opening:
            faults.add(row.line, _("this game belongs to a list after the opening list; report its event"))
        elif row.opponent_rating:
            game = BroughtGame(rating_list=rating_list, player=players[row.id], month=month, event=row.event)
            game.opponent_rating, game.score = row.opponent_rating, row.score
            games.append(_ReadGame((month, last_day, event_name, row.id), row, game))
    _refuse_repeated_events(games, faults)
    faults.raise_if_any()
    entries: dict[_EntryKey, int] = {}
    games.sort(key=attrgetter("entry", "row.line"))
    for entry, _row, game in games:
        game.entry = entries.setdefault(entry, -1 - len(entries))
    return games


def _refuse_repeated_events(games: list[_ReadGame], faults: Faults) -> None:
    """One event may stand in the file under two names. A single like game can be chance."""
    rows: dict[_EntryKey, list[GameRow]] = defaultdict(list)
    for each in sorted(games, key=attrgetter("row.line")):
        rows[each.entry].append(each.row)
    first: dict[object, GameRow] = {}
    for (month, last_day, _event, key), own in rows.items():
        results = tuple(sorted((row.opponent_rating or 0, row.score) for row in own))
        if len(own) > 1 and (other := first.setdefault((key, month, last_day, results), own[0])) != own[0]:
            text = _("“%(event)s” has the same date, opponents and results as “%(other)s”; keep one of them")
            faults.add(own[0].line, text % {"event": own[0].event, "other": other.event})


def _is_named(player: Player, name: str) -> bool:
    """A file may give only a part of the name, such as the surname."""
    written = read_name(name)
    return any(
        likeness(written, known) >= SIMILAR or set(written.words) <= set(known.words)
        for known in map(read_name, player.names)
    )


def _add_doubtful_ratings(imported: Imported, games: list[_ReadGame], floor: int) -> None:
    """They count all the same, as a guest's do: another federation may give just this rating."""
    low = _("Opponents below this list's lowest rating, %(floor)s") % {"floor": floor}
    unrated = _("Opponents at the FSI's figure for “unrated” (if they had no rating, empty the cell)")
    doubtful = defaultdict(list)
    for _entry, row, game in sorted(games, key=attrgetter("row.line")):
        is_marker = game.opponent_rating == unrated_marker(row.day or game.month)
        if is_marker or game.opponent_rating < floor:
            found = row.line, row.id, game.player.name, game.event, game.opponent_rating
            doubtful[unrated if is_marker else low].append(found)
    text = _("line %(line)s (%(rating)s)")
    for title, rows in doubtful.items():
        named = Listed(text % {"line": line, "rating": rating} for line, *_rest, rating in rows)
        imported.lines.append(f"{title}: {named}.")
        imported.add_group(title, (_("Line"), _("Id"), _("Name"), _("Event"), _("Rating")), rows)
