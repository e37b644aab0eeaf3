"""Withholding a player from publication, and erasing their personal data. See docs/privacy.md."""
