"""Keeping figures and Latin names in their own order within Persian text.

Left alone, a browser or mail program shows 0-1 as 1-0, −14.85 as 14.85− and 90+30 as 30+90. So each such
run is put between Unicode's invisible isolates. Only `typesetting` does this, as a text leaves the office.
"""

import re

START, END, RIGHT_TO_LEFT = "\u2066", "\u2069", "\u200f"
WITHOUT_MARKS = dict.fromkeys(map(ord, START + END + RIGHT_TO_LEFT))

_ARABIC_SCRIPT = "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
_PERSIAN = re.compile(f"[{_ARABIC_SCRIPT}]")
_LETTER = rf"[^\W\d_½{_ARABIC_SCRIPT}]"  # of any script that runs left to right
_LETTERS_OR_DIGITS = rf"(?:[^\W{_ARABIC_SCRIPT}]|[\u0300-\u036f])+"

# Such as −14.85, 3½, 90+30, 2025-03, 40%, D'Amico and --list.
_WORD = (
    rf"(?:(?<![\w)])(?:--|[-+−±#./]))?{_LETTERS_OR_DIGITS}"
    rf"(?:[-+−–/:.,×@'’&=]{{1,2}}{_LETTERS_OR_DIGITS})*[%+°]?"
)
# What holds two words together. Anything else belongs to the Persian sentence around them.
_JOINTS = [
    rf"(?:\.| [-–&/])? (?=\d*{_LETTER})",  # Spring Open, 90 min, 12. Open, North – South
    rf"(?<={_LETTER}), (?=(?:[\d/]+ )?{_LETTER})",  # Aster, Alma
    rf"(?<={_LETTER}) (?!\d{{1,3}} [{_ARABIC_SCRIPT}])",  # Open 2025, but not a count or a day that follows
    r" [+−×=→] ",  # 90 min + 30 sec, 1500 → 1510
]
# An address is matched only to be left as it is: a mark that is copied with it would break it.
_RUN = re.compile(rf"(?P<address>https?://\S+)|{_WORD}(?:(?:{'|'.join(_JOINTS)}){_WORD})*|→")
_FIRST_WORD_TO_LAST = re.compile(rf"{_WORD}(?:.*[\w%])?[).!?]*")
_LATIN = re.compile(_LETTER)
# Templates and code join values with these. After a Persian word they take their Persian form.
_PAUSES = {",": "،", ";": "؛"}
_PERSIAN_PAUSE = re.compile(f"(?<=[{_ARABIC_SCRIPT}])[,;](?= )")


def is_all_latin(text: str) -> bool:
    return bool(_LATIN.search(text)) and not _PERSIAN.search(text)


def isolate(text: str) -> str:
    return "\n".join(map(_isolate_line, text.split("\n")))


def _isolate_line(line: str) -> str:
    if is_all_latin(line) and "://" not in line:
        # A name, or what somebody wrote in another language. It stays in one piece.
        found = _FIRST_WORD_TO_LAST.search(line)
        if found and found[0].count("(") == found[0].count(")"):
            return f"{line[: found.start()]}{START}{found[0]}{END}{line[found.end() :]}"
    line = _PERSIAN_PAUSE.sub(lambda found: _PAUSES[found[0]], line)
    persian = _PERSIAN.search(line)
    # A <bdi> and a mail take their direction from the first letter, which may be a Latin name's.
    begins_in_latin = persian and _LATIN.search(line, 0, persian.start())
    return (RIGHT_TO_LEFT if begins_in_latin else "") + _RUN.sub(_isolate_run, line)


def _isolate_run(run: re.Match[str]) -> str:
    if run[0] == "→":  # Unlike brackets, arrows do not turn round by themselves.
        return f"{RIGHT_TO_LEFT}←"
    return run[0] if run["address"] or run[0].isdecimal() else f"{START}{run[0]}{END}"
