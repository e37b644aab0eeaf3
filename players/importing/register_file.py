"""Reads a register file into plain rows, without the database."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.months import EITHER_ORDER, months_by_order
from players.importing.headings import EXPORTED, REGISTER, SEXES, key
from players.importing.table_file import Faults, Readers, Table, day_reader, number, read_table, words

NATIONAL_ID_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,19}"
NAME_COLUMNS = {"last_name", "name", "full_name"}
NEVER_MEMBER = "never-member"
FLAGS = ("admitted", "excluded", "withheld")  # of a player
read_rating = number(100, 3500)


@dataclass(slots=True)
class RegisterRow:
    """None stands for a missing column or an empty cell, and changes nothing in the register."""

    line: int
    id: str | None = None
    fide_id: str | None = None
    last_name: str = ""
    first_name: str | None = None
    sex: str | None = None
    birth_date: date | None = None
    birth_year: int | None = None
    club: str | None = None
    title: str | None = None
    federation: str | None = None
    email: str | None = None
    rating: int | None = None
    total_games: int | None = None
    peak: int | None = None
    k: int | None = None
    last_played: date | None = None
    # These are for a new player only. For a known one, each has an act of its own.
    register_status: frozenset[str] | None = None
    membership_ended_on: date | None = None
    died_on: date | None = None
    latin_name: str | None = None
    suspended: list[tuple[date, date]] | None = None
    last_list: date | None = None  # `last_played`, where it is written as a list's month

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}" if self.first_name else self.last_name


@dataclass
class RegisterFile:
    rows: list[RegisterRow]
    remarks: list[str]  # on how the file was read


def read_register(data: bytes, code_page: str, today: date) -> RegisterFile:
    """Read every row, or raise an `ActError` that lists the faults by line."""
    table = read_table(data, code_page, REGISTER | EXPORTED, NAME_COLUMNS)
    if table is None:
        raise ActError(_("This file has no heading row with a column last_name or name."))
    resolve_name_column(table.columns)
    rows, faults = [], Faults()
    seen: dict[tuple[str, str], int] = {}
    for line, record in table.records(column_readers(table, today), faults):
        rows.append(row_from(line, record, faults))
        for column in ("id", "fide_id"):
            if (value := record.get(column)) and seen.setdefault((column, value), line) != line:
                names = {"column": column, "value": value, "line": seen[column, value]}
                faults.add(line, _("the %(column)s %(value)s is also on line %(line)s") % names)
    faults.raise_if_any()
    if not rows:
        raise ActError(_("This file has no players."))
    remarks = table.in_words()
    if "full_name" in table.columns and (whole := sum(" " in r.name and not r.first_name for r in rows)):
        remarks.append(_("Names without a comma, kept whole as the surname: %(count)s.") % {"count": whole})
    return RegisterFile(rows, remarks)


def resolve_name_column(columns: dict[str, int]) -> None:
    """A column "Name" holds whatever part of the name the other columns lack."""
    if "name" in columns:
        has_surname = "last_name" in columns or "full_name" in columns
        part = "first_name" if has_surname else "full_name"
        columns.setdefault(part, columns.pop("name"))
    if "last_name" in columns:
        columns.pop("full_name", None)


def row_from(line: int, record: dict[str, Any], faults: Faults, *, needs_name: bool = True) -> RegisterRow:
    if "full_name" in record:
        last_name, first_name = record.pop("full_name") or (None, None)
        record = {"last_name": last_name, "first_name": first_name} | record
    if needs_name and record.get("last_name", "") == "":
        faults.add(line, _("the name is missing"))
    year = record.get("birth_year")
    if born := record.get("birth_date"):
        record["birth_date"], record["birth_year"] = born
        if year and year != record["birth_year"]:
            faults.add(line, _("the date and the year of birth disagree"))
    if played := record.get("last_played"):
        record["last_played"], record["last_list"] = played
    record["last_name"] = record.get("last_name") or ""
    return RegisterRow(line, **record)


def column_readers(table: Table, today: date) -> Readers:
    is_vega = "idnat" in map(key, table.headings)  # Vega writes dd.mm.yy.
    year = number(1800, today.year)
    birthday = day_reader(table.cells("birth_date"), today, "dmy" if is_vega else "")

    def born(text: str) -> tuple[date | None, int | None] | None:
        if re.fullmatch(r"[0./-]+", text):
            return None
        if found := re.fullmatch(r"(?:00?[-/.]){0,2}(?P<year>\d{4})(?:[-/.]00?){0,2}", text):
            return None, year(found["year"])
        day = birthday(text)
        return day, day.year

    last_game = day_reader(table.cells("last_played"), today)

    def last_played(text: str) -> tuple[date | None, date | None]:
        month = months_by_order(text, today.year).get(EITHER_ORDER)
        return (None, month) if month else (last_game(text), None)

    days = {"last_played": last_played, "died_on": day_reader(table.cells("died_on"), today)}
    return _COLUMN_READERS | {"birth_date": born, "birth_year": year} | days


def _full_name(text: str) -> tuple[str, str | None]:
    last_name, _comma, first_name = text.replace("،", ",").partition(",")
    return words(80)(last_name.strip()), words(80)(first_name.strip()) or None


def _national_id(text: str) -> str | None:
    if not re.fullmatch(NATIONAL_ID_PATTERN, text):
        raise ValueError(_("an id has up to 20 letters and digits"))
    return None if text == "0" else text


def _fide_id(text: str) -> str | None:
    if not re.fullmatch(r"\d{1,12}", text):
        raise ValueError(_("a FIDE id has only digits"))
    return str(int(text)) if int(text) else None


def _sex(text: str) -> str:
    if key(text) not in SEXES:
        raise ValueError(_("write m or f"))
    return SEXES[key(text)]


def _status(text: str) -> frozenset[str]:
    if not (given := frozenset(text.lower().split())) <= {NEVER_MEMBER, *FLAGS}:
        raise ValueError(
            _("expected some of these words: %(words)s") % {"words": " ".join([NEVER_MEMBER, *FLAGS])}
        )
    return given


def read_any_day(text: str) -> date:
    """It may be in the future."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(_("write the day as YYYY-MM-DD")) from None


def _spans(text: str) -> list[tuple[date, date]]:
    spans = [tuple(map(read_any_day, each.split("/"))) for each in text.split()]
    if any(len(span) != 2 or span[0] > span[1] for span in spans):
        raise ValueError(_("write the first and the last day as YYYY-MM-DD/YYYY-MM-DD"))
    return [(first, last) for first, last in spans]


def read_email(text: str) -> str:
    try:
        validate_email(words(254)(text))
    except ValidationError:
        raise ValueError(_("expected one e-mail address")) from None
    return text


_COLUMN_READERS: dict[str, Callable[[str], Any]] = {
    "id": _national_id,
    "fide_id": _fide_id,
    "full_name": _full_name,
    "last_name": words(80),
    "first_name": words(80),
    "sex": _sex,
    "club": words(120),
    "title": lambda text: words(4)(text.upper()),
    "federation": lambda text: words(3)(text.upper()),
    "email": read_email,
    "rating": read_rating,
    "peak": read_rating,
    "total_games": number(0, 100_000, zero_is_none=False),
    "k": number(1, 100),
    "register_status": _status,
    "membership_ended_on": read_any_day,
    "latin_name": words(160),
    "suspended": _spans,
}
