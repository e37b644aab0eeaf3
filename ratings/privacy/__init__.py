"""Withholding a player from publication, and erasing their personal data. See docs/officer/privacy.md."""
