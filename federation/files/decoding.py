"""Turning bytes into text, with one kind of line end, one form of each letter and Latin digits."""

import re
import unicodedata
from typing import Literal

from charset_normalizer import from_bytes

TO_LATIN_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫", "0123456789" * 2 + ".")

# Without the lookbehind, a run of carriage returns would be scanned again from each of them.
_WINDOWS_LINE_END = re.compile(r"(?<!\r)\r+\n")
# Accents are neither ASCII nor letters, except for two Japanese sound marks.
_PILE_OF_ACCENTS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){31}")


def decode(data: bytes, code_page: str) -> str | None:
    """The text of a file in UTF-8, UTF-16 or the office's code page; None if it is in none."""
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", code_page], threshold=1.0)
    # The library's ranking can put the code page above valid UTF-8 that mixes scripts.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else str(best)


def with_line_feeds(text: str) -> str:
    """End every line with a line feed. Files that were converted twice have CR CR LF."""
    return _WINDOWS_LINE_END.sub("\n", text).replace("\r", "\n") if "\r" in text else text


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """As `unicodedata.normalize`, whose time grows with the square of the accents on one letter.

    No language has more than 30 (Unicode's stream-safe format), so a text that has is left as it is.
    """
    return text if text.isascii() or _PILE_OF_ACCENTS.search(text) else unicodedata.normalize(form, text)
