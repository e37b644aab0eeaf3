"""Turning bytes into text, and Persian and Arabic digits into Latin ones."""

from charset_normalizer import from_bytes

TO_LATIN_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫", "0123456789" * 2 + ".")


def decode(data: bytes, code_page: str) -> str | None:
    """The text of a file in UTF-8, UTF-16 or the office's code page; None if it is in none."""
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", code_page], threshold=1.0)
    # The library's ranking can put the code page above valid UTF-8 that mixes scripts.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else str(best)
