"""The public, read-only JSON API. docs/api.md says what version 1 promises."""
