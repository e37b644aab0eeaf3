"""A report as FIDE's tournament report file (TRF), in plain ASCII, which every program reads alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import count

from anyascii import anyascii

from federation.rulebooks import terms
from federation.rulebooks.clock.controls import ClockError, parse_clock
from federation.rulebooks.results import RESULTS
from tournaments.readers import Game, Player, Report
from tournaments.readers.trf.reader import FIRST_ROUND_COLUMN

KINDS = {
    terms.SWISS: "Individual: Swiss-System",
    terms.ROUND_ROBIN: "Individual: Round-Robin",
    terms.MATCH: "Individual: Match",
    terms.TEAM: "Team",
}
BYE_LETTERS = {"bye-1": "U", "bye-1/2": "H", "bye-0": "Z", "+": "+", "-": "-"}
UNPLAYED_LETTERS = {"+-": "+-", "-+": "-+", "--": "--", "*": "  "}
ID_WIDTH = 11


def write_trf(report: Report, national_ratings: Mapping[int, int] | None = None) -> bytes:
    """Points and ranks follow from the results. A day that is ambiguous is left out.

    `national_ratings` go by start number.
    """
    table = _Crosstable(report)
    lines = [
        *_header(report, table.rounds),
        *table.comments,
        *(
            _player_columns("001", player, player.rating, player.fide_id) + table.row(player)
            for player in report.players
        ),
        *_national_records(report, national_ratings or {}),
        *_teams(report),
    ]
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode("ascii")


class _Crosstable:
    """Each player's cells by round. TRF holds one pairing a round, and none without a round."""

    def __init__(self, report: Report) -> None:
        self.cells: dict[int, dict[int, str]] = defaultdict(dict)
        self.half_points: Counter[int] = Counter()
        self.comments: list[str] = []
        pairings = [(bye.round, {bye.player: f"0000 - {BYE_LETTERS[bye.result]}"}) for bye in report.byes]
        for bye in report.byes:
            self.half_points[bye.player] += RESULTS[bye.result].white
        more_whites: Counter[int] = Counter()
        if not all(game.colours_known for game in report.games):
            self.comments.append("### Colours that were not reported are given in turn.")
        for round_, white, black, result, colours_known in _in_turn(report.games):
            letters = UNPLAYED_LETTERS.get(result) or result.replace("1/2", "=").replace("-", "")
            white_letter, black_letter = list(letters)
            self.half_points.update({white: RESULTS[result].white, black: RESULTS[result].black})
            # Pairing programs refuse an opponent without a colour.
            if not colours_known and more_whites[white] > more_whites[black]:
                white, black, white_letter, black_letter = black, white, black_letter, white_letter
            more_whites.update({white: 1, black: -1})
            cells = {white: f"{black:4} w {white_letter}", black: f"{white:4} b {black_letter}"}
            pairings.append((round_, cells))

        unplaced = [cells for round_, cells in pairings if not (round_ and self._place(round_, cells))]
        for cells in sorted(unplaced, key=len, reverse=True):  # games before byes
            round_ = next(each for each in count(1) if self._place(each, cells))
            numbers = " - ".join(map(str, cells))
            self.comments.append(f"### {numbers} had no round of its own, and stands in round {round_}.")
        self.rounds = max([report.rounds, *(max(row, default=0) for row in self.cells.values())])
        ranked = sorted(report.players, key=lambda player: (-self.half_points[player.number], player.number))
        self.ranks = {player.number: rank for rank, player in enumerate(ranked, 1)}

    def _place(self, round_: int, cells: dict[int, str]) -> bool:
        if any(round_ in self.cells[number] for number in cells):
            return False
        for number, cell in cells.items():
            self.cells[number][round_] = cell
        return True

    def row(self, player: Player) -> str:
        cells = (self.cells[player.number].get(round_, "") for round_ in range(1, self.rounds + 1))
        score = f" {self.half_points[player.number] / 2:4.1f} {self.ranks[player.number]:4}"
        return score + "".join(f"  {cell:8}" for cell in cells)


def _in_turn(games: Sequence[Game]) -> list[Game]:
    """Order the games without a round so that a round robin's fill no more rounds than it had."""
    numbers = sorted({number for game in games for number in (game.white, game.black)})
    places, circle = {number: place for place, number in enumerate(numbers)}, len(numbers) - 1 | 1
    met: Counter[frozenset[int]] = Counter()

    def turn(game: Game) -> tuple[int, int]:
        low, high = sorted((places[game.white], places[game.black]))
        met[pair := frozenset((low, high))] += 1
        return met[pair], (low + (low if high == circle else high)) % circle

    return [game for game in games if game.round] + sorted((g for g in games if not g.round), key=turn)


def _plain(text: str) -> str:
    """One line of printable ASCII."""
    return " ".join(re.sub(r"[^!-~]", " ", anyascii(" ".join(text.split()))).split())


def _day(readings: tuple[date, ...]) -> str:
    return f"{readings[0]:%Y/%m/%d}" if len(readings) == 1 else ""


def _header(report: Report, rounds: int) -> Iterator[str]:
    clock_code = ""
    with suppress(ClockError):
        clock_code = str(parse_clock(report.clock))
    teams = {team for player in report.players for team in player.teams}
    records = [
        ("012", report.name),
        ("022", report.city),
        ("032", report.federation),
        ("042", _day(report.first_day)),
        ("052", _day(report.last_day)),
        ("062", str(len(report.players))),
        ("072", str(sum(bool(player.rating) for player in report.players))),
        ("082", str(len(teams))),
        ("092", KINDS.get(report.kind, "")),
        ("102", report.chief_arbiter),
        *(("112", deputy) for deputy in report.deputy_arbiters),
        ("122", report.clock),
        ("142", str(rounds)),
        ("222", clock_code),
    ]
    yield from (f"{code} {text}" for code, value in records if (text := _plain(value)))
    if days := report.round_days:
        cells = (f"{days[n]:%y/%m/%d}" if n in days else " " * 8 for n in range(1, max(days) + 1))
        yield "132".ljust(FIRST_ROUND_COLUMN) + "  ".join(cells)


def _player_columns(code: str, player: Player, rating: int | None, id_: str) -> str:
    """Columns 1 to 79. An id that does not fit is left out: cut short, it would be someone else's."""
    if not 0 < player.number <= 9999 or not 0 <= (rating or 0) <= 9999:
        raise ValueError(f"No. {player.number}: TRF has four digits for a start number and for a rating.")
    sex = {"m": "m", "f": "w"}.get(player.sex, " ")
    id_ = _plain(id_) if len(_plain(id_)) <= ID_WIDTH else ""
    birth = f"{player.birth_date:%Y/%m/%d}" if player.birth_date else ""
    birth = birth or (f"{player.birth_year}/00/00" if player.birth_year else "")
    return (
        f"{code} {player.number:4} {sex}{_plain(player.title):>3.3} {_plain(player.name) or '?':33.33} "
        f"{rating or '':>4} {_plain(player.federation):3.3} {id_:>{ID_WIDTH}} {birth:10}"
    )


def _national_records(report: Report, ratings: Mapping[int, int]) -> Iterator[str]:
    """These records use the federation's code as their own, so they need a federation."""
    known = [player for player in report.players if player.national_id or player.number in ratings]
    if known and re.fullmatch("[A-Z]{3}", report.federation):
        yield f"172 {report.federation} OTHER"  # The office does not know how the start numbers were given.
        for player in known:
            yield _player_columns(report.federation, player, ratings.get(player.number), player.national_id)


def _teams(report: Report) -> Iterator[str]:
    teams = defaultdict(list)
    for player in report.players:
        for team in player.teams:
            teams[team].append(player.number)
    for team, numbers in teams.items():
        yield f"013 {_plain(team) or '?':32.32}" + " ".join(f"{number:4}" for number in numbers)
