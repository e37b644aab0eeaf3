"""The SQL that differs between PostgreSQL and SQLite, for any table."""
