"""The public, read-only JSON API. docs/developer/api.md says what version 1 promises."""
