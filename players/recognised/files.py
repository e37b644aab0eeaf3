"""Opens a recognised list, zipped or not, and detects its format from the content."""

import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.months import month_in_name
from federation.rulebooks.months import label
from players.models.recognised import SPEEDS, RecognisedList
from players.recognised import fide_text, fide_xml, fsi, table
from players.recognised.rows import LeftOut, RecognisedRow, not_a_list

Source = RecognisedList.Source
MAX_BYTES = 2 * 2**30
MAX_COMPRESSION_RATIO = 100
FIDES_NAME = re.compile(r"[a-z]{3}\d\d(?=frl)", re.IGNORECASE)  # as in standard_mar27frl_xml.zip


class Opened(NamedTuple):
    source: str
    rows: Iterator[RecognisedRow]
    left_out: list[int]  # line numbers, complete once the rows have been read


@contextmanager
def open_list(
    file: IO[bytes], name: str, month: date, speed: str = "", source: str = "", code_page: str = "cp1252"
) -> Iterator[Opened]:
    """Single lists and tables do not state their speed, so it comes from `speed` or from the file's name."""
    try:
        with ExitStack() as stack:
            if _head(file).startswith(b"pk") and not (source == Source.OTHER and _is_workbook(file)):
                file = stack.enter_context(_unpacked(file))
                name += file.name
            speed = _speed(name, speed)
            _check_month(name, month)
            head, left_out = _head(file), LeftOut()
            if source == Source.OTHER:
                found, rows = Source.OTHER, table.read_rows(file, code_page, month, speed, left_out)
            elif head.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<"):
                found, rows = Source.FIDE, fide_xml.read_xml(file, month, speed, left_out)
            elif b"id number" in head:
                found, rows = Source.FIDE, fide_text.read_text(file, month, speed, left_out)
            elif b"nominativo" in head:
                found, rows = Source.FSI, fsi.read_csv(file, month, left_out)
            elif source:
                text = _(
                    "%(named)s is read only from its own kind of file. Give this federation another name."
                )
                raise ActError(text % {"named": Source(source).label})
            else:
                raise not_a_list()
            if source and source != found:
                text = _("This list is from %(found)s, not from %(named)s.")
                raise ActError(text % {"found": found.label, "named": Source(source).label})
            yield Opened(found, left_out.checked(rows), left_out.lines)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise ActError(_("This zip file is damaged or cut off. Download it again.")) from error


def _speed(name: str, chosen: str) -> str:
    named = [speed for speed in ("rapid", "blitz", "standard") if speed in name.lower()]
    if chosen and named and chosen not in named:
        text = _("The file's name says “%(named)s”, but “%(chosen)s” was chosen. Correct one of them.")
        raise ActError(text % {"named": SPEEDS[named[0]], "chosen": SPEEDS[chosen]})
    return chosen or next(iter(named), "standard")


def _check_month(name: str, chosen: date) -> None:
    """An XML list states its month nowhere else. Other dates in a name may be those of the download."""
    found = FIDES_NAME.search(name)
    if found and (named := month_in_name(found[0], chosen.year + 50)) not in ("", label(chosen)):
        text = _("The file's name says “%(named)s”, but “%(chosen)s” was chosen. Correct one of them.")
        raise ActError(text % {"named": named, "chosen": label(chosen)})


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(4096)
    file.seek(0)
    return head.replace(b"\0", b"").lower()


def _is_workbook(file: IO[bytes]) -> bool:
    """An xlsx or ods file is a zip too."""
    return not {"[Content_Types].xml", "content.xml"}.isdisjoint(ZipFile(file).namelist())


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    """Open the zip's only file. Its stated size can be trusted, because `zipfile` reads no further."""
    size = file.seek(0, 2)
    archive = ZipFile(file)
    members = [each for each in archive.infolist() if each.file_size and "__MACOSX" not in each.filename]
    if len(members) != 1:
        raise ActError(
            _("The zip file must hold one list and nothing else. For a workbook, name its federation.")
        )
    [member] = members
    if member.file_size > min(MAX_BYTES, max(2**20, MAX_COMPRESSION_RATIO * size)):
        raise ActError(_("This zip file unpacks to far more than a rating list does."))
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ActError(_("This zip file has a password or an unusual format. Unzip it first."))
    if member.header_offset < 0:
        raise BadZipFile
    return archive.open(member)
