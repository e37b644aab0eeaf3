"""Build a report from a list of games, in which every game names its players again."""

import re
from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from federation.rulebooks.outcomes import outcome
from tournaments.readers import spellings
from tournaments.readers.days import set_game_days
from tournaments.readers.ids import ID_FIELDS, is_id
from tournaments.readers.kinds import set_kind
from tournaments.readers.limits import check_games, check_lengths, check_players, check_rounds, check_teams
from tournaments.readers.pairings import UNPAIRED, no_opponent_warning, short_score_warnings
from tournaments.readers.report import (
    DOUBTS,
    Bye,
    Doubt,
    Fault,
    Game,
    Player,
    Report,
    UnreadableError,
    unreadable,
)
from tournaments.readers.respelt import unify_spellings
from tournaments.readers.spellings import Side

UNKNOWN = "?"  # in place of a name

_NOBODY = re.compile(
    r"\W*(?:bye|not paired|spielfrei|freilos|nicht ausgelost|riposo|non abbinato|exempte?|استراحت)\W*|[-?]+",
    re.IGNORECASE,
)
# What stands for an empty board, or for a player whose name is not known.
NO_NAME = re.compile(
    r"\W*(?:n\.? ?n|no player|empty|vacant|forfeit|default|(?:board )?(?:not |un)occupied"
    r"|(?:brett )?(?:nicht |un)besetzt|kampflos|(?:scacchiera )?(?:vuota|non occupata)|assente|forfait"
    r"|nessun giocatore|non schierato|(?:میز )?خالی|بدون بازیکن)?\W*",
    re.IGNORECASE,
)


class Pairing(NamedTuple):
    line: int
    round: int | None
    day: str
    white: Side
    black: Side
    result: str  # as written
    doubt: Doubt | None = None
    has_moves: bool = False  # of both sides


class _Known(NamedTuple):
    """What one side of a game says about who its player is."""

    name: str
    plain_name: str
    identifiers: list[tuple[str, object]]

    @classmethod
    def of(cls, player: Player, apart: str) -> Self:
        """Namesakes with different values of `apart` are different players."""
        given: list[tuple[str, object]] = [("number", player.number)] if player.number else []
        given += [
            (field, text.lstrip("0")) for field in ID_FIELDS if is_id(field, text := getattr(player, field))
        ]
        return cls(player.name, f"{spellings.plain_name(player.name)}\n{apart}", given)


class PlayerFinder:
    """One name is one player, unless start numbers or ids tell namesakes apart."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        # Sets of players, each as a number whose bit n stands for players[n]. Intersecting them stays
        # cheap even if everybody has the same name.
        self._named: dict[str, int] = defaultdict(int)
        self._holding: dict[tuple[str, object], int] = defaultdict(int)  # an identifier with this value
        self._identified: dict[str, int] = defaultdict(int)  # an identifier with any value
        self._sides: dict[tuple[tuple[str, str], ...], _Known] = {}  # most are written many times
        self._ratings: dict[int, dict[int, None]] = defaultdict(dict)  # by place in `players`

    def find(self, side: Side, line: int) -> Player:
        if known := self._sides.get(key := tuple(side.items())):
            return self.players[self._fitting(known, line).bit_length() - 1]
        written = spellings.player(spellings.whole_number(side.get("number", "")) or 0, side)
        check_lengths(written, line)
        self._sides[key] = known = _Known.of(written, side.get("apart", ""))
        if fitting := self._fitting(known, line):
            player = self.players[fitting.bit_length() - 1]
            for field in fields(Player):
                setattr(player, field.name, getattr(player, field.name) or getattr(written, field.name))
        else:
            player, fitting = written, 1 << len(self.players)
            self.players.append(player)
            check_players(len(self.players))
        if written.rating:
            self._ratings[fitting.bit_length() - 1][written.rating] = None
        if (team := side.get("team")) and team not in player.teams:
            check_teams(len(player.teams) + 1, line)
            insort(player.teams, team)
        self._named[known.plain_name] |= fitting
        for identifier, value in known.identifiers:
            setattr(player, identifier, getattr(written, identifier))  # An earlier game may have a false id.
            self._holding[identifier, value] |= fitting
            self._identified[identifier] |= fitting
        return player

    def _fitting(self, known: _Known, line: int) -> int:
        """The set of those with this name whom no identifier tells apart. It has one player or none."""
        fitting = self._named[known.plain_name]
        for identifier, value in known.identifiers:
            fitting &= self._holding[identifier, value] | ~self._identified[identifier]
        if fitting.bit_count() > 1:
            cause = _("Several players are called %(name)s. Give the id in each of their games.")
            raise unreadable(cause % {"name": known.name}, line)
        return fitting

    def rating_warnings(self) -> list[str]:
        """Ask before `assign_numbers`, which changes the players' places."""
        text = _("The file gives %(name)s several ratings: %(ratings)s. For a guest the first is used.")
        return [
            text % {"name": self.players[at].name, "ratings": ", ".join(map(str, ratings))}
            for at, ratings in self._ratings.items()
            if len(ratings) > 1
        ]

    def assign_numbers(self) -> None:
        """Keep the file's start numbers if all are distinct. Otherwise number in order of appearance."""
        numbers = {player.number for player in self.players if 0 < player.number < 10_000}
        if len(numbers) < len(self.players):
            for number, player in enumerate(self.players, 1):
                player.number = number
        self.players.sort(key=lambda player: player.number)


def gather(pairings: list[Pairing], faults: list[Fault], *, loose_rounds: bool = False) -> Report:
    """Playing twice in one round is a fault. With `loose_rounds`, all rounds are dropped instead."""
    check_games(len(pairings))
    for side in (side for each in pairings if not each.has_moves for side in (each.white, each.black)):
        name = side["name"]
        if (
            name
            and NO_NAME.fullmatch(name)
            and not _NOBODY.fullmatch(name)
            and not side.get("rating", "").strip("0")
        ):
            side["name"] = UNKNOWN
    warnings = unify_spellings([(each.round, _present(each)) for each in pairings])
    finder = PlayerFinder()
    seated = []
    for each in pairings:
        check_rounds(each.round or 0, each.line)
        names = [each.white["name"], each.black["name"]]
        is_unknown = [set(name) == {UNKNOWN} for name in names]
        if all(names) and not (all(is_unknown) and spellings.result(each.result) != "*"):
            seated.append((each, [finder.find(side, each.line) for side in _present(each)]))
            if sum(is_unknown) == 1:
                warnings.append(no_opponent_warning(each.line))
        else:
            cause = _(
                "This game lacks a player, or the file is cut off. For a bye, write “bye” as the opponent."
            )
            faults.append(Fault(each.line, cause))
    warnings += finder.rating_warnings()
    finder.assign_numbers()
    report = Report(finder.players, [], warnings=warnings)
    clashes = list(_clashes(seated))
    if clashes and loose_rounds:
        report.warnings.append(_("Players have several games in one round, so the rounds are left out."))
        seated = [(each._replace(round=None), players) for each, players in seated]
    else:
        faults += clashes
    sources: list[Pairing] = []  # of each game
    for each, players in seated:
        if players and (fault := _add(report, each, players)):
            faults.append(fault)
        sources += [each] * (len(report.games) - len(sources))
    if faults or not report.games:
        raise UnreadableError(faults or [Fault(None, _("This file has headings, but no games."))])
    report.rounds = max(game.round or 0 for game in report.games)
    if report.rounds and (count := sum(game.round is None for game in report.games)):
        report.warnings.append(_("Games without a round: %(count)s.") % {"count": count})
    days = set_game_days(report, [(each.line, each.round, each.day) for each, _players in seated if each.day])
    ordered = sorted(zip(report.games, sources, strict=True), key=_game_order)
    report.games = [game for game, _source in ordered]
    for index, (game, source) in enumerate(ordered):
        if source.day in days and not game.round:
            report.game_days[index] = days[source.day]
        if source.doubt:
            report.doubts[index] = source.doubt
            report.warnings.append(_doubt_warning(source, source.doubt))
    set_kind(report, "", has_teams=False)
    report.warnings += short_score_warnings(report)
    return report


def _present(pairing: Pairing) -> list[Side]:
    return [side for side in (pairing.white, pairing.black) if not _NOBODY.fullmatch(side["name"] or "-")]


def _doubt_warning(pairing: Pairing, doubt: Doubt) -> str:
    names = pairing.white["name"], pairing.black["name"]
    one, other = (outcome(result, *names) for result in (doubt.one, doubt.other))
    values = {
        "game": " – ".join(names),
        "one": _(one.text) % one.values,
        "other": _(other.text) % other.values,
    }
    return str(Fault(pairing.line, _(DOUBTS[doubt.cause]) % values))


def _game_order(sourced: tuple[Game, Pairing]) -> tuple[int, int]:
    game, _source = sourced
    return (game.round, game.white) if game.round else (0, 0)


def _clashes(seated: list[tuple[Pairing, list[Player]]]) -> Iterator[Fault]:
    first: dict[tuple[int, int], int] = {}
    for each, players in seated:
        for player in players:
            if each.round and (line := first.setdefault((each.round, player.number), each.line)) != each.line:
                cause = _("%(player)s already plays in round %(round)s, on line %(line)s.")
                yield Fault(each.line, cause % {"player": player.name, "round": each.round, "line": line})


def _add(report: Report, pairing: Pairing, players: list[Player]) -> Fault | None:
    result = spellings.result(pairing.result)
    if len(players) == 1:
        scores = spellings.signs(pairing.result).replace(" ", "")
        if result or scores in UNPAIRED:
            score = scores[-1:] if _NOBODY.fullmatch(pairing.white["name"]) else scores[:1]
            if score in UNPAIRED:
                report.byes.append(Bye(pairing.round, players[0].number, UNPAIRED[score]))
            return None
    if result is None:
        cause = _("“%(text)s” is not a result. Write 1-0, 0-1 or ½-½; for a forfeit +-, -+ or --.")
        if re.search(r"\d{4}|\d-[^\W\d]{3}", pairing.result):
            cause += " " + _("If your spreadsheet made a date of it, format the column as text.")
        return Fault(pairing.line, cause % {"text": pairing.result})
    white, black = players
    if white is black:
        return Fault(
            pairing.line, _("%(player)s is named as both players of this game.") % {"player": white.name}
        )
    report.games.append(Game(pairing.round, white.number, black.number, "*" if pairing.doubt else result))
    return None
