"""Names, reduced to what two spellings of one name have in common."""

import re

from anyascii import anyascii


def fold(name: str) -> str:
    """Small Latin letters and digits, the words in alphabetical order."""
    return " ".join(sorted(re.findall("[a-z0-9]+", anyascii(name).lower().replace("'", ""))))
