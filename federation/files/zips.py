"""Many files as people bring them: singly, as a folder or as a zip."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.decoding import decode, normalized

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}  # xlsx and ods are zips too.
_ADDED_BY_SYSTEMS = {"__macosx", "thumbs.db", "desktop.ini"}
_ENTRIES_PER_FILE = 30  # Folders, hidden files and a workbook's parts are entries too.
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800


class File(NamedTuple):
    name: str  # with its folders, if it came in a folder or a zip
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)  # Without a size, a zip that lies about it is unpacked whole.


class Limits(NamedTuple):
    files: int
    unpacked_bytes: int


def file_of(name: str, data: bytes) -> File:
    return File(name, len(data), lambda: BytesIO(data))


def uploaded_file(name: str, size: int, stream: IO[bytes]) -> File:
    def rewound() -> AbstractContextManager[IO[bytes]]:
        stream.seek(0)
        return nullcontext(stream)

    return File(name, size, rewound)


def files_at(paths: Iterable[Path]) -> Iterator[File]:
    """The named files, and all files in the named folders."""
    for path in paths:
        inside = (each for each in sorted(path.rglob("*")) if each.is_file())
        found = [each for each in inside if not _is_clutter(each.relative_to(path).as_posix())]
        for each in found if path.is_dir() else [path]:
            with _opened(each):
                size = each.stat().st_size
            name = each.relative_to(path.parent) if each != path else each.name
            yield File(str(name), size, partial(_opened, each))


def unpacked(files: Iterable[File], limits: Limits, code_page: str) -> list[File]:
    """The files, with each zip replaced by the files in it. Nothing is unpacked until a file is opened.

    The limits go by the sizes that a zip states. `zipfile` never gives more than those.
    """
    found: list[File] = []
    size = 0
    for file in files:
        for each in _files_in(file, limits, code_page):
            found.append(each)
            size += each.size
            if len(found) > limits.files:
                raise _too_many_files(limits)
            if size > limits.unpacked_bytes:
                text = _("The files hold more than %(size)s MB once unpacked. Bring them in several lots.")
                raise ActError(text % {"size": limits.unpacked_bytes // 2**20})
    return found


def packed(files: Iterable[File]) -> bytes:
    """One zip, from which `unpacked` gives these files again."""
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for file in files:
            name = file.name
            while name in archive.NameToInfo:
                name = f"_/{name}"
            with file.open() as stream, archive.open(name, "w") as target:
                while block := stream.read(2**20):
                    target.write(block)
    return data.getvalue()


def _is_clutter(name: str) -> bool:
    """Hidden files, and what file managers and office programs leave in a folder."""
    parts = PurePosixPath(name).parts
    return any(
        (part.startswith((".", "~$")) and part != "..") or part.lower() in _ADDED_BY_SYSTEMS for part in parts
    )


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise ActError(f"{path}: {error.strerror}") from error


def _files_in(file: File, limits: Limits, code_page: str) -> Iterator[File]:
    with file.open() as stream:
        is_zip = stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    if is_zip and not file.name.lower().endswith((".xlsx", ".ods")):
        archive = _archive(file, limits)
        if not _WORKBOOK_PARTS & archive.NameToInfo.keys():
            for info in archive.infolist():
                name = _name_of(info, code_page)
                if not name.endswith("/") and not _is_clutter(name):
                    _check_packing(file, info)
                    yield File(name, info.file_size, partial(_member, archive, info, name))
            return
    if not _is_clutter(file.name):
        yield file


def _too_many_files(limits: Limits) -> ActError:
    text = _("There are more than %(limit)s files. Bring them in several lots.")
    return ActError(text % {"limit": limits.files})


def _archive(file: File, limits: Limits) -> ZipFile:
    data = file.read()
    # Listing a million entries takes many seconds. Counting their marks takes none.
    if data.count(b"PK\x01\x02") > _ENTRIES_PER_FILE * limits.files:
        raise _too_many_files(limits)
    try:
        return ZipFile(BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        text = _("%(file)s: this zip is damaged or incomplete. Pack the files again.")
        raise ActError(text % {"file": file.name}) from error


def _check_packing(file: File, info: ZipInfo) -> None:
    if info.flag_bits & _IS_ENCRYPTED:
        text = _("%(file)s: this zip is protected by a password. Pack the files without one.")
        raise ActError(text % {"file": file.name})
    # With other methods, `zipfile` unpacks a block whole before it cuts it to the stated size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        text = _("%(file)s: this zip is packed in an unusual way. Pack the files again, with Deflate.")
        raise ActError(text % {"file": file.name})


def _name_of(info: ZipInfo, code_page: str) -> str:
    """Without the flag for UTF-8, macOS still writes UTF-8, and Windows the DOS code page."""
    name = info.filename
    if not info.flag_bits & _HAS_UTF8_NAME and not name.isascii():
        written = name.encode("cp437")
        if (text := decode(written, code_page)) and text.encode() == written:
            name = text
    return normalized("NFC", name.replace("\\", "/"))


@contextmanager
def _member(archive: ZipFile, info: ZipInfo, name: str) -> Iterator[IO[bytes]]:
    try:
        with archive.open(info) as stream:
            yield stream
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise ActError(_("%(file)s is damaged in the zip. Pack the files again.") % {"file": name}) from error
