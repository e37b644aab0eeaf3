"""SQLite in WAL mode, safe from the WAL-reset bug in every version.

A checkpoint copies the write-ahead log into the database's file. Before SQLite 3.51.3 it loses commits if
another connection starts the log afresh at that moment, which only the holder of the write lock can do. So
SQLite's own checkpoints are off, and ours hold that lock. The one that SQLite makes when the last connection
closes has the whole database to itself.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

LOG_LIMIT = 4 * 2**20  # About the size at which SQLite would make a checkpoint.


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint=0")
        # The file shrinks when the log starts afresh, so that its size shows when a checkpoint is due.
        connection.execute(f"PRAGMA journal_size_limit={LOG_LIMIT}")
        return connection

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._checkpoint_if_due()

    def _close(self) -> None:
        self._checkpoint_if_due()  # For writes outside a transaction.
        super()._close()  # type: ignore[misc]

    def _checkpoint_if_due(self) -> None:
        if self.connection is not None and self.connection.total_changes and self.log_size() > LOG_LIMIT:
            self.checkpoint()

    def log_size(self) -> int:
        with suppress(FileNotFoundError):
            return Path(f"{self.settings_dict['NAME']}-wal").stat().st_size
        return 0

    def checkpoint(self) -> None:
        """It does not wait. If somebody is writing or the disk is full, a later one catches up."""
        name = self.settings_dict["NAME"]
        # A second connection holds the lock, because no checkpoint can run inside a transaction.
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(name, timeout=0)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def empty_log(self) -> bool:
        """Try to leave nothing in the log's file that was written earlier. A reader can prevent that.

        `wal_checkpoint(TRUNCATE)` is not used, because it goes on without the write lock if it cannot get it.
        """
        with self.cursor() as cursor:
            self.checkpoint()
            cursor.execute("PRAGMA journal_size_limit=0")
            try:
                cursor.execute("PRAGMA user_version=0")  # The first write after a checkpoint starts afresh.
            finally:
                cursor.execute(f"PRAGMA journal_size_limit={LOG_LIMIT}")
            (page_size,) = cursor.execute("PRAGMA page_size").fetchone()
        return bool(self.log_size() < 3 * page_size)  # That one page, which SQLite may repeat as padding.
