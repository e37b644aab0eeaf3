"""FIDE's tournament report file, in its 2006, 2016 and 2026 forms. A file does not state its form."""

import re
from collections import defaultdict

from django.utils.translation import gettext as _

from federation.rulebooks.clock.controls import Clock, ClockError
from tournaments.readers.days import set_days
from tournaments.readers.kinds import set_kind
from tournaments.readers.limits import (
    MAX_PLAYERS,
    MAX_READINGS,
    MAX_ROUNDS,
    MAX_ROWS,
    check_lines,
    check_players,
)
from tournaments.readers.pairings import join_rows, no_opponent_warning, points_warnings
from tournaments.readers.report import Fault, Report, unreadable
from tournaments.readers.titles import different_values
from tournaments.readers.trf.rows import ROUND_WIDTH, read_national_id, read_player, read_team, tidy

FIRST_ROUND_COLUMN = 91
MAX_LINE_LENGTH = 12_000  # A team's line has five columns for each player.
# The header records that a file should have only once, whether or not they are read.
SINGLE_RECORDS = "012 022 032 042 052 062 072 082 092 102 122 132 142 152 162 172 182 192 222 XXR"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\xa0]")
_NATIONAL = re.compile(r"(?!DDD|XX|BB)[A-Z]{3}")
_ROUND_DAY = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}(?!\d)|\d\d)")
_USUAL_POINTS = {"W": 1.0, "D": 0.5, "L": 0.0, "A": 0.0, "P": 1.0, "X": 0.5}
_USUAL_POINTS |= dict.fromkeys(("WW", "BW", "FW", "FPB", "PAB"), 1.0)
_USUAL_POINTS |= dict.fromkeys(("WD", "BD", "HPB"), 0.5)


class Records:
    """A file's lines by their three-character code, each with its line number."""

    def __init__(self, text: str) -> None:
        self.lines: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for number, line in enumerate(text.split("\n"), 1):
            line = _CONTROL.sub(" ", line.lstrip("\ufeff").expandtabs()).strip()
            if line[3:4] == " ":
                if len(line) > MAX_LINE_LENGTH:
                    cause = _("“%(text)s…” is too long: the limit is %(limit)s characters.")
                    raise unreadable(cause % {"text": line[:20], "limit": MAX_LINE_LENGTH}, number)
                self.lines[line[:3].upper()].append((number, line))
        check_lines(sum(map(len, self.lines.values())), MAX_ROWS)

    def texts(self, *codes: str) -> list[str]:
        return [text for code in codes for _line, text in self.lines.get(code, [])]

    def values(self, *codes: str) -> list[str]:
        return [tidy(text[4:]) for text in self.texts(*codes)]

    def readings(self, code: str) -> list[str]:
        return list(dict.fromkeys(self.values(code)))[:MAX_READINGS]

    def value(self, *codes: str) -> str:
        return next(iter(self.values(*codes)), "")

    def number(self, *codes: str) -> int:
        found = re.match(r"\d{1,5}", self.value(*codes))
        return int(found.group()) if found else 0


def is_trf(text: str) -> bool:
    return bool(re.search(r"^[ \t\ufeff]*001[ \t\xa0]+\d", text, re.MULTILINE))


def read(text: str) -> Report:
    records = Records(text)
    check_players(len(records.lines["001"]))
    faults: list[Fault] = []
    rows = [read_player(line, written, faults) for line, written in records.lines["001"]]
    report = join_rows([row for row in rows if row], faults)
    for code in SINGLE_RECORDS.split():
        different_values(report, _("TRF record %(code)s") % {"code": code}, records.values(code))
    unnamed = (line for line, written in records.lines["001"] if "?" in written[FIRST_ROUND_COLUMN - 3 :])
    report.warnings += map(no_opponent_warning, unnamed)
    report.name = records.value("012")
    report.city = records.value("022")
    report.federation = records.value("032")
    report.chief_arbiter = records.value("102")
    report.deputy_arbiters = records.values("112")
    set_days(report, records.readings("042"), records.readings("052"), _round_days(records))
    set_kind(report, " ".join(records.values("092", "192")), bool(records.texts("013", "310")))
    _set_clock(report, records)
    report.titles = [report.name, records.value("122")]
    _set_rounds(report, records)
    _set_teams(report, records)
    _set_national_ids(report, records)
    _check_totals(report, records)
    return report


def _round_days(records: Records) -> dict[int, str]:
    """A round that two records date differently gets no date."""
    days = defaultdict(set)
    for text in records.texts("132"):
        for round_, day in _days_in(text).items():
            days[round_].add(day)
    return {round_: min(written) for round_, written in days.items() if len(written) == 1}


def _days_in(text: str) -> dict[int, str]:
    found = list(_ROUND_DAY.finditer(text))
    rounds = [round((day.start() - FIRST_ROUND_COLUMN) / ROUND_WIDTH) + 1 for day in found]
    # The dates are not aligned to the columns.
    if rounds and (rounds[0] < 1 or len(set(rounds)) < len(rounds)):
        rounds = list(range(1, len(found) + 1))
    return {n: day.group() for n, day in zip(rounds, found, strict=True) if n <= MAX_ROUNDS}


def _set_clock(report: Report, records: Records) -> None:
    clocks = []
    for code in records.readings("222"):
        try:
            clocks.append(Clock.from_code(code.replace(" ", "")).as_typed())
        except ClockError:
            warning = _("Record 222, “%(text)s”, is not a time control in seconds and is left out.")
            report.warnings.append(warning % {"text": code})
    report.clock, *report.other_clocks = clocks or records.readings("122") or [""]


def _set_rounds(report: Report, records: Records) -> None:
    reported = max(game.round or 0 for game in report.games)
    scheduled = records.number("142") or records.number("XXR")
    if scheduled and records.number("XXR") not in (0, scheduled):
        different_values(report, _("Rounds"), [str(scheduled), str(records.number("XXR"))])
    report.rounds_stated = 0 < scheduled <= MAX_ROUNDS
    report.rounds = scheduled if report.rounds_stated else reported
    if scheduled and not reported <= scheduled <= MAX_ROUNDS:
        report.warnings.append(
            _("The file gives %(scheduled)s as its number of rounds, but has games in %(reported)s.")
            % {"scheduled": scheduled, "reported": reported}
        )


def _set_teams(report: Report, records: Records) -> None:
    players = {player.number: player for player in report.players}
    # A 2026 file may repeat its teams in the older record.
    teams = records.texts("310") or records.texts("013")
    if len(teams) > MAX_PLAYERS:
        raise unreadable(_("This report has more than %(limit)s teams.") % {"limit": MAX_PLAYERS})
    for name, numbers in sorted(map(read_team, teams)):
        for number in players.keys() & numbers:
            players[number].teams.append(name)
        if absent := sorted({number for number in numbers if number and number not in players}):
            report.warnings.append(
                _("Team %(team)s has start numbers that are not in the file: %(numbers)s.")
                % {"team": name, "numbers": ", ".join(map(str, absent))}
            )


def _set_national_ids(report: Report, records: Records) -> None:
    players = {player.number: player for player in report.players}
    codes = sorted(filter(_NATIONAL.fullmatch, records.lines))
    codes.sort(key=lambda code: code != report.federation.upper())  # the event's own comes first
    for number, national_id in map(read_national_id, records.texts(*codes)):
        if number in players and not players[number].national_id:
            players[number].national_id = national_id


def _check_totals(report: Report, records: Records) -> None:
    stated = records.number("062")
    if stated and stated != len(report.players):
        report.warnings.append(
            _("The file gives %(stated)s as its number of players, but lists %(count)s.")
            % {"stated": stated, "count": len(report.players)}
        )
    scoring = " ".join(records.values("162", "XXS")).upper()
    points = re.findall(r"\b([A-Z]{1,3})[ =]+(\d+(?:\.\d+)?)", scoring)
    if any(float(value) != _USUAL_POINTS.get(result, 0) for result, value in points):
        for player in report.players:
            player.half_points = None  # The points column uses another scoring system.
    report.warnings += points_warnings(report)
