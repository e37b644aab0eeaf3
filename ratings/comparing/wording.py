"""A comparison in words, for one reader. The command, the page and the board's file all show this."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.months import label
from federation.web.wording import month_in_words, with_decimal_sign, with_details
from players.models import Player
from players.privacy.publication import as_seen
from ratings.comparing.causes import FOUND, Cause, Kind
from ratings.comparing.comparison import Differing, Group
from ratings.comparing.old_lists import Trial
from tournaments.models import Report

PLAYERS_IN_TITLE = 3
TITLES = {
    Kind.K: gettext_noop(
        "Another K: %(old)s in the old system and %(office)s in the office, for %(players)s"
    ),
    Kind.START_RATING: gettext_noop(
        "Another start rating in “%(event)s” for %(player)s: about %(old)s in the old system, and "
        "%(office)s in the office"
    ),
    Kind.OPENING: gettext_noop("Another start rating, already on the opening list, for %(players)s"),
    Kind.RESULT: gettext_noop("Another result in “%(event)s”, or none, of the game %(players)s"),
    Kind.ROUNDING: gettext_noop("A point of rounding"),
    Kind.NO_GAMES: gettext_noop(
        "Cannot tell why: the office counted no game of theirs. An event may be missing here, or the old "
        "rating was changed by hand"
    ),
    Kind.OTHER_GAMES: gettext_noop(
        "Cannot tell why: the old list counts another number of games. An event or a game may be missing on "
        "one side"
    ),
    Kind.ONE_SIDE: gettext_noop("Cannot tell why: they are rated on one side only"),
    Kind.NOT_LISTED: gettext_noop("Cannot tell why: they have just played, but are not on the old list"),
    Kind.UNKNOWN_ID: gettext_noop("Ids that are not in the register"),
    Kind.UNEXPLAINED: gettext_noop("Cannot tell why: nothing that was tried gives the old rating"),
}
ROUNDINGS = {
    "half_up": gettext_noop("a half goes up"),
    "half_away": gettext_noop("a half goes away from zero"),
    "half_even": gettext_noop("a half goes to the even number"),
    "down": gettext_noop("always down"),
    "up": gettext_noop("always up"),
    "cut": gettext_noop("the decimals are cut off"),
    "each_event": gettext_noop("after each event"),
    "each_game": gettext_noop("after each game"),
}


class MonthRow(NamedTuple):
    month: date
    compared: int
    differing: int
    share: str
    not_compared: int


class PlayerRow(NamedTuple):
    id: str
    name: str
    month: date
    office: int | None
    old: int | None
    events: str
    inherited: str


class WordedGroup(NamedTuple):
    title: str
    details: list[str]
    rows: list[PlayerRow]


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    if not whole:
        return "–"
    tenths = 1000 * part // whole
    return with_decimal_sign(f"{tenths // 10}.{tenths % 10}%") if 0 < part < whole else f"{tenths // 10}%"


class Worded:
    def __init__(self, trial: Trial, reader: Actor) -> None:
        self.trial, self.comparison = trial, trial.comparison
        self.rating_list = RatingList.objects.get(pk=trial.rating_list)
        differing, causes = self.comparison.differing, [group.cause for group in self.comparison.groups]
        keys = {each.first.player for each in differing} | {each.through for each in differing}
        keys |= {cause.player for cause in causes}.union(
            *(each.evidence.players for each in self.comparison.groups)
        )
        players = Player.objects.filter(among("pk", [key for key in keys if isinstance(key, int)]))
        self._players = {player.pk: as_seen(reader, player) for player in players}
        reports = {report for each in differing for report in each.reports} | {each.report for each in causes}
        named = Report.objects.filter(among("pk", list(filter(None, reports)))).values_list(
            "pk", "name", "part"
        )
        self._events = {
            key: _("%(event)s, part %(part)s") % {"event": name, "part": part} if part else name
            for key, name, part in named
        }

    @property
    def summary(self) -> list[str]:
        comparison = self.comparison
        values = {
            "agreeing": comparison.agreeing,
            "compared": comparison.compared,
            "lists": len(comparison.shares),
        }
        text = _("Ratings that agree: %(agreeing)s of %(compared)s (%(share)s). Lists compared: %(lists)s.")
        lines = [text % (values | {"share": percent(comparison.agreeing, comparison.compared)})]
        if comparison.groups:
            found = sum(len(group.players) for group in comparison.groups if group.cause.kind in FOUND)
            text = _("Players who differ: %(count)s. With a likely cause: %(found)s.")
            lines.append(text % {"count": len(comparison.differing), "found": found})
        return lines

    @property
    def left_out(self) -> Iterator[str]:
        trial = self.trial
        if [share.month for share in self.comparison.shares] == [trial.opening]:
            yield _("Only the opening list was compared, which the office has imported and not computed.")
        if trial.too_early:
            yield _("Not compared, because they are older than the opening list: %s.") % _months(
                trial.too_early
            )
        if trial.not_released:
            yield _("Not compared, because the office has not released them: %s.") % _months(
                trial.not_released
            )
        if any(share.not_compared for share in self.comparison.shares):
            yield _(
                "Some players have a rating in the office, and are not in the files. They were not compared: "
                "many lists leave out the inactive."
            )
        if trial.second_ids:
            text = _("Rows left out, because a merged player is on that list under both ids: %(count)s.")
            yield text % {"count": trial.second_ids}

    @property
    def months(self) -> list[MonthRow]:
        return [
            MonthRow(month, compared, compared - agreeing, percent(agreeing, compared), not_compared)
            for month, compared, agreeing, not_compared in self.comparison.shares
        ]

    @property
    def groups(self) -> list[WordedGroup]:
        return [
            WordedGroup(self._title(group), list(self._details(group)), list(map(self._row, group.players)))
            for group in self.comparison.groups
        ]

    def _title(self, group: Group) -> str:
        cause = group.cause
        players = [self._name(key) for key in sorted(group.evidence.players)[:PLAYERS_IN_TITLE]]
        if more := len(group.evidence.players) - len(players):
            players.append(_("and %(count)s more") % {"count": more})
        values = {
            "event": self._events.get(cause.report or 0),
            "player": cause.player and self._name(cause.player),
            "players": (" – " if cause.kind == Kind.RESULT else "; ").join(players),
            "office": _figure(cause.office),
            "old": _figure(cause.old),
        }
        return _title_of(cause) % values

    def _details(self, group: Group) -> Iterator[str]:
        cause, evidence = group.cause, group.evidence
        inherited = sum(each.through is not None for each in group.players)
        text = _("Players whose first difference is here: %(count)s.")
        if inherited:
            text = _(
                "Players whose first difference is here: %(count)s. Of these, inherited from an opponent's "
                "earlier difference: %(inherited)s."
            )
        yield text % {"count": len(group.players), "inherited": inherited}
        if cause.kind == Kind.OPENING and self.comparison.shares[0].month == self.trial.opening:
            return
        if cause.kind in FOUND:
            text = _("Old ratings that recomputing with this gives exactly: %(exact)s of %(tested)s.")
            yield text % {"exact": evidence.exact, "tested": evidence.tested}
        if evidence.roundings:
            ways = "; ".join(_(words) for way, words in ROUNDINGS.items() if way in evidence.roundings)
            yield _("Ways of rounding that fit: %(ways)s.") % {"ways": ways}
        if evidence.is_contradicted:
            yield _("But the old lists print another K than this one.")
        if cause.kind == Kind.OPENING:
            yield _("To be sure, add the old list of %(month)s to the files.") % {
                "month": label(self.trial.opening)
            }
        elif cause.kind == Kind.ROUNDING and evidence.exact < evidence.tested:
            yield _("The others are one point apart after a game. Nothing else points to rounding.")
        elif cause.kind in FOUND and evidence.exact == 1:
            yield _("A single rating may fit by chance.")

    def _row(self, differing: Differing) -> PlayerRow:
        player, month, office, old = differing.first
        known = None if isinstance(player, str) else self._players[player]
        return PlayerRow(
            known.national_id if known else str(player),
            known.name if known else "",
            month,
            office,
            old,
            "; ".join(self._events[report] for report in differing.reports),
            self._name(differing.through) if differing.through else "",
        )

    def _name(self, key: int) -> str:
        if key < 0:  # A guest's name may be withheld, and the crosstable knows whether it is.
            return _("the guest with the start number %(number)s") % {"number": -key}
        player = self._players[key]
        return with_details(player.name, player.national_id) if player.national_id else player.name


def _title_of(cause: Cause) -> str:
    match cause:
        case Cause(Kind.EVENT, old=None):
            return _("The old system did not rate “%(event)s”, which is on the office's list of %(office)s")
        case Cause(Kind.EVENT, office=None):
            return _(
                "The old system rated “%(event)s” in another month: on the list of %(old)s. The office has "
                "not rated it yet"
            )
        case Cause(Kind.EVENT):
            return _(
                "The old system rated “%(event)s” in another month: on the list of %(old)s, and the "
                "office on that of %(office)s"
            )
        case Cause(Kind.START_LIST, report=None):
            return _("Other start ratings in all events: the old system took those of its last list")
        case Cause(Kind.START_LIST):
            return _(
                "Other start ratings in “%(event)s”: the old system took the list of %(old)s, and the "
                "office that of %(office)s"
            )
        case Cause(Kind.START_RATING, old=None):
            return _(
                "Another start rating in “%(event)s” for %(player)s: none in the old system, and "
                "%(office)s in the office"
            )
    return _(TITLES[cause.kind])


def _figure(value: int | date | None) -> str:
    return month_in_words(value) if isinstance(value, date) else str(value or _("unrated"))


def _months(months: Iterable[date]) -> str:
    first, *others = map(label, months)
    return ", ".join([first, *others]) if len(others) < 6 else f"{first} … {others[-1]}"
