"""A backup ends with the SHA-256 of all its other bytes, stored as the zip's comment.

A zip's own checksums do not cover much of its headers.
"""

import hashlib
import os
from typing import IO

from django.utils.translation import gettext as _

from federation.acts import ActError

LABEL = b"rating-office backup sha256:"
DIGITS = 64
BLANK = LABEL + b"0" * DIGITS


def fill_in(file: IO[bytes]) -> None:
    file.write(_digest(file))


def is_labelled(file: IO[bytes]) -> bool:
    file.seek(max(0, file.seek(0, os.SEEK_END) - len(BLANK)))
    return file.read().startswith(LABEL)


def check(file: IO[bytes]) -> None:
    if not is_labelled(file):
        raise ActError(_("This file is not a backup of a rating office, or its end is missing."))
    if _digest(file) != file.read():
        raise ActError(_("This backup is damaged: its checksum does not match. Try another copy."))


def _digest(file: IO[bytes]) -> bytes:
    """Hash everything before the checksum's digits, and leave the file positioned at them."""
    size, digest = file.seek(0, os.SEEK_END) - DIGITS, hashlib.sha256()
    file.seek(0)
    for done in range(0, size, 2**20):
        digest.update(file.read(min(2**20, size - done)))
    return digest.hexdigest().encode()
