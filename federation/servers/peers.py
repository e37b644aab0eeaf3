"""Refusing to start beside a process of the same office that has another secret key or other files.

Each server keeps one connection to PostgreSQL, whose name holds a mark of its key and of its storage. Nothing
outlasts the process, so both can be changed while the office is stopped.
"""

import logging
import secrets
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.db import OperationalError, connection
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.commands import database_location
from federation.database.upkeep import one_at_a_time
from federation.storage.files import place_of, storage_errors

MARK_FILE = "storage-mark"
PREFIX = "rating-office"
OTHERS = (
    "SELECT application_name FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name LIKE %s"
)
_kept_open: list[Any] = []
log = logging.getLogger(__name__)


def join_or_exit() -> None:
    """For gunicorn and Celery, which do not make the database themselves, and then fork."""
    try:
        while not _database_answers():
            log.warning("Waiting for the database, %s", database_location())
            time.sleep(5)
        if connection.vendor == "sqlite" and not connection.introspection.table_names():
            text = _(
                "There is no database in %(place)s. Run upgrade first, and give every process the same "
                "DATABASE_URL, or one home."
            )
            raise ActError(text % {"place": database_location()})
        join_office()
    except ActError as error:
        raise SystemExit(str(error)) from error
    finally:
        connection.close()


def _database_answers() -> bool:
    with suppress(OperationalError):
        connection.ensure_connection()
        return True
    return False


def join_office() -> None:
    """Call it once, as a server starts."""
    if connection.vendor != "postgresql":
        if settings.S3_URL:
            _storage_mark(renew=True)  # Only to see that S3 works.
        return
    with connection.wrap_database_errors, one_at_a_time():
        own = connection.get_new_connection(connection.get_connection_params())
        own.autocommit = True
        others = [name.split() for (name,) in own.execute(OTHERS, [f"{PREFIX} % %"])]
        key = salted_hmac("federation.servers.peers", "", algorithm="sha256").hexdigest()[:16]
        mark = _storage_mark(renew=not others)
        if any(their_key != key for _prefix, their_key, *_rest in others):
            raise ActError(
                _(
                    "This office is already running with another secret key. Give every process the same "
                    "RATING_OFFICE_SECRET_KEY. To change the key, stop them all first."
                )
            )
        if any(their_mark != mark for *_rest, their_mark in others):
            text = _(
                "This office is already running with its files elsewhere than in %(place)s. Give every "
                "process the same RATING_OFFICE_S3_URL, or one home. To move the files, stop them all first."
            )
            raise ActError(text % {"place": place_of("")})
        own.execute("SELECT set_config('application_name', %s, false)", [f"{PREFIX} {key} {mark}"])
        _kept_open.append(own)


@storage_errors()
def _storage_mark(renew: bool) -> str:
    """The first server leaves a random mark in the storage, which the others find only if they share it."""
    # Not `default_storage`, whose connection to S3 all forked processes would then share.
    storage = storages.create_storage(settings.STORAGES["default"])
    if renew:
        storage.save(MARK_FILE, ContentFile(secrets.token_hex(8).encode()))
    if not storage.exists(MARK_FILE):
        return ""
    with storage.open(MARK_FILE) as file:
        return str(file.read().decode())
