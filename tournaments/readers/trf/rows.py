"""TRF's lines of fixed columns: players (001), national records and teams (013, 310)."""

import re
import unicodedata

from django.utils.translation import gettext as _

from federation.files.decoding import normalized
from federation.files.sheets import MAX_CELL_LENGTH
from tournaments.readers.chess_titles import ONE_LETTER, fide_title
from tournaments.readers.ids import bare_id
from tournaments.readers.limits import check_rounds
from tournaments.readers.pairings import PlayerRound, PlayerRounds
from tournaments.readers.report import Fault, Player
from tournaments.readers.spellings import SEXES, birth

NAME_START, NAME_END = 14, 47
# Columns counted from the end of the name, whose width varies with the writing program.
RATING, FEDERATION, ID, BIRTH = slice(0, 5), slice(6, 9), slice(9, 21), slice(22, 32)
POINTS, ROUNDS = slice(32, 38), slice(43, None)
ROUND_WIDTH = 10

_ALIGNED = re.compile(r" (?: {4}|[ \d]{3}\d) .{3} .{11} .{10} (?: {4}|[ \d]\d[.,]\d) [ \d]{4} ")
_CELL = re.compile(r" (?P<opponent> *(?:\d*|\?+) *) (?P<colour>[-WB ]) (?P<score>[-+10=WDLFHUZ ]) ")
_SIGNS = str.maketrans("½*\u2013\u2212", "= --")


def tidy(text: str) -> str:
    return normalized("NFC", " ".join(text.split())[:MAX_CELL_LENGTH])


def read_player(line: int, text: str, faults: list[Fault]) -> PlayerRounds | None:
    """Record 001. What cannot be read is added to the faults."""
    number = _start_number(text)
    if not number:
        cause = _("Columns 5 to 8 should hold a start number, not “%(text)s”.")
        faults.append(Fault(line, cause % {"text": text[4:8].strip()}))
        return None
    name, rest = _split_at_name(text)
    check_rounds(len(_round_texts(rest)), line)
    if not name:
        cause = _("No. %(number)s has no name.")
        faults.append(Fault(line, cause % {"number": number}))
    rating = rest[RATING].strip(" -")
    if rating and not (rating.isdecimal() and len(rating) <= 4):
        cause = _("Columns 49 to 52 should hold a rating, not “%(text)s”.")
        faults.append(Fault(line, cause % {"text": rating}))
    sex, title = SEXES.get(text[9:10].lower(), ""), text[10:NAME_START].strip()
    player = Player(
        number,
        name,
        rating=(int(rating) or None) if rating.isdecimal() else None,
        federation=rest[FEDERATION].strip().upper(),
        fide_id=bare_id(rest[ID]),
        sex=sex,
        title=ONE_LETTER.get(title.lower()) or fide_title(title, sex) or title.upper(),
        half_points=_half_points(rest[POINTS].strip()),
    )
    player.birth_year, player.birth_date = birth(rest[BIRTH])
    return PlayerRounds(line, player, _cells(line, rest, faults))


def read_national_id(text: str) -> tuple[int | None, str]:
    """A national record's start number and id."""
    _name, rest = _split_at_name(text)
    return _start_number(text), bare_id(rest[ID])


def read_team(text: str) -> tuple[str, list[int]]:
    """Record 013 or 310: the team's name and its start numbers."""
    start, end, gap = (4, 36, 0) if text.startswith("013") else (8, 40, 33)
    ends = _name_ends(text, start, end)
    aligned = (n for n in ends if re.fullmatch(r"(?:[ \d]{3}\d | {5})+", text[n + gap :] + " "))
    end = next(aligned, end)
    return tidy(text[start:end]), [int(n) for n in re.findall(r"\d{1,4}", text[end + gap :])]


def _start_number(text: str) -> int | None:
    number = text[4:9].strip()
    return int(number) if number.isdecimal() else None


def _name_ends(text: str, start: int, end: int) -> list[int]:
    """Where a name may end, if it was padded by character, by UTF-8 byte, or inexactly by hand."""
    by_byte = start + len(text[start:end].encode()[: end - start].decode(errors="ignore"))
    accents = sum(bool(unicodedata.combining(letter)) for letter in text[start:end])
    return [end, by_byte, end + accents, *(end + off for off in (1, -1, 2, -2, 3, -3))]


def _split_at_name(text: str) -> tuple[str, str]:
    def is_aligned(end: int) -> bool:
        return bool(_ALIGNED.match(text[end:].ljust(ROUNDS.start)))

    def has_rounds(end: int) -> bool:
        return all(map(_CELL.fullmatch, _round_texts(text[end:])))

    ends = _name_ends(text, NAME_START, NAME_END)
    aligned = [end for end in dict.fromkeys(ends) if is_aligned(end)] or ends[:2]
    end = next(filter(has_rounds, aligned), aligned[0])
    return tidy(text[NAME_START:end]), text[end:]


def _half_points(text: str) -> int | None:
    found = re.fullmatch(r"(?P<whole>\d+)(?:[.,](?P<tenths>[05])0?)?", text)
    return int(found["whole"]) * 2 + (found["tenths"] == "5") if found else None


def _round_texts(rest: str) -> list[str]:
    rounds = rest[ROUNDS].rstrip().upper().translate(_SIGNS)
    starts = range(0, len(rounds), ROUND_WIDTH)
    return [rounds[n : n + ROUND_WIDTH].ljust(ROUND_WIDTH) for n in starts]


def _cells(line: int, rest: str, faults: list[Fault]) -> dict[int, PlayerRound | None]:
    cells: dict[int, PlayerRound | None] = {}
    cause = _(
        "Round %(round)s reads “%(text)s”. It should have the opponent's number, the "
        "colour and the result, like “12 w 1”, ending in column %(column)s."
    )
    for round_, text in enumerate(_round_texts(rest), 1):
        if found := _CELL.fullmatch(text):
            opponent = int(found["opponent"].strip(" ?") or 0) or None
            colour = found["colour"].strip(" -").lower()
            cells[round_] = PlayerRound(opponent, colour, found["score"].strip())
        else:
            cells[round_] = None
            values = {"round": round_, "text": text.strip(), "column": 89 + ROUND_WIDTH * round_}
            faults.append(Fault(line, cause % values))
    return cells
