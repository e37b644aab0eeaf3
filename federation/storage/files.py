"""What Django's storage API leaves different between a folder and S3."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from federation.acts import ActError


def names_in(folder: str) -> list[str]:
    """The names of a folder's files. A folder that does not exist has none."""
    try:
        _folders, names = default_storage.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return names


def place_of(name: str) -> str:
    """Where the administrator finds a stored file."""
    return f"{settings.S3_URL}/{name}" if settings.S3_URL else default_storage.path(name)


@contextmanager
def storage_errors() -> Iterator[None]:
    """Turn a failure of the storage calls inside into a refusal."""
    try:
        yield
    except Exception as error:  # S3's client has several families of errors, and may not be installed.
        text = _("The office's files in %(place)s cannot be read or written: %(error)s")
        raise ActError(text % {"place": place_of(""), "error": error}) from error
