"""One file that holds a whole office, and moves it between SQLite and PostgreSQL."""
