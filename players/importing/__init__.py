"""The register's file: reading it, and matching its rows to players."""
