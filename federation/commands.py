"""What the office's commands share."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.background.progress import Watcher
from federation.database.upkeep import is_utf8
from federation.models import Office, RatingList
from federation.rulebooks.months import parse_month

Item = TypeVar("Item")


def office_exists() -> bool:
    return Office._meta.db_table in connection.introspection.table_names() and Office.objects.exists()


def database_location() -> str:
    """Where the database is.

    Commands print this, since a forgotten setting could otherwise create a second office unnoticed.
    """
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(database["NAME"])
    return f"postgres://{database['HOST']}{database['PORT'] and ':'}{database['PORT']}/{database['NAME']}"


def check_database() -> None:
    """Check the database's encoding. Call it before the first table is created."""
    if not is_utf8():
        raise ActError(_("The database is not in UTF-8. Create it anew with a UTF-8 locale."))


class OfficeCommand(BaseCommand):
    """A command that prints an act's error to standard error and exits non-zero."""

    requires_system_checks = []
    needs_office = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_office and not office_exists():
                raise ActError(
                    _("There is no office in %(place)s. Create one with init, or restore one.")
                    % {"place": database_location()}
                )
            return super().execute(*args, **options)
        except ActError as error:
            raise CommandError(str(error)) from error
        except (EOFError, KeyboardInterrupt) as error:
            raise CommandError(_("Stopped.")) from error
        except OperationalError as error:
            raise CommandError(_("The database does not answer: %(error)s") % {"error": error}) from error
        except DatabaseError as error:
            cause, *_rest = str(error).partition("\n")  # The other lines may quote a row.
            raise CommandError(_("The database refused: %(error)s") % {"error": cause}) from error


def month_argument(text: str) -> date:
    try:
        month = parse_month(text)
    except ValueError:
        month = date.min
    if not 1900 <= month.year < 3000:
        raise ArgumentTypeError(_("write the month as YYYY-MM, not “%(text)s”") % {"text": text})
    return month


def list_named(code: str) -> RatingList:
    lists = {rating_list.code: rating_list for rating_list in RatingList.objects.all()}
    if code not in lists:
        raise ActError(
            _("There is no list “%(code)s”. The office has: %(codes)s.")
            % {"code": code, "codes": ", ".join(lists)}
        )
    return lists[code]


def read_file(path: Path, limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, which is enough for the caller to see that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise ActError(f"{path}: {error.strerror}") from error


def with_progress(items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        if sys.stderr.isatty():
            print(f"{done}/{len(items)}", end="\r", file=sys.stderr)
        yield item


class OnTerminal(Watcher):
    """Shows the progress of long work."""

    printed = ("", 0)

    def check(self) -> None:
        if self.printed != (self.step, self.percent):
            self.printed = self.step, self.percent
            if self.step and sys.stderr.isatty():
                print(f"{self.percent}% {_(self.step)}".ljust(50), end="\r", file=sys.stderr)
