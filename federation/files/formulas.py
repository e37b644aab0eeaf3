"""Keeping a text from being run when its file is opened in a spreadsheet."""

import re
from functools import lru_cache

_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Also after a semicolon, at which German and Italian spreadsheets split a line.
# A text that only looks escaped gets one more apostrophe, so that it too can be read back.
_FORMULA = re.compile(r"""(^|;)(?='*[\s"]*[=+\-@])""")
_ESCAPED = re.compile(r"""(^|;)'(?='*[\s"]*[=+\-@])""")


def one_line(text: str) -> str:
    return text if text.isprintable() else _BREAKS.sub(" ", text)


@lru_cache(maxsize=4096)  # Clubs, titles and federations repeat.
def escape_formula(text: str) -> str:
    """Escape a text that begins like a formula, which a spreadsheet would otherwise run."""
    if text[:1].isalnum() and ";" not in text and text.isprintable():
        return text
    return _FORMULA.sub(r"\1'", one_line(text))


def unescape_formula(text: str) -> str:
    """For reading back a file that the office has written."""
    return _ESCAPED.sub(r"\1", text) if "'" in text else text
