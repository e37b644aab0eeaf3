"""Players' ids, which come with quotes, a spreadsheet's number format or something else in their place."""

import re

from django.utils.translation import gettext as _

from federation.files.faults import first_few
from tournaments.readers.report import Report

ID_FIELDS = ("national_id", "fide_id")

_AROUND = " '\"`´‘’‚“”„«»=#*()[],;"
_NONE = ("n/a", "na", "none", "null", "nan")
_GROUPED = re.compile(r"\d{1,3}(?:(?:[ ,'’]\d{3})+|(?:\.\d{3}){2,})")
_ID = re.compile(r"[^\W_][\w.-]*")  # A national id may have letters.
_DATE = re.compile(r"\d\d?[-.]\d\d?[-.]\d{4}|\d{4}[-.]\d\d[-.]\d\d")


def bare_id(text: str) -> str:
    """The text without what programs put around and into an id, or "" if it stands for none."""
    text = re.sub(r"[.,]0{1,2}$", "", text.strip(_AROUND))
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    return text if text.strip("0-?.,") and text.lower() not in _NONE else ""


def is_id(field: str, text: str) -> bool:
    if field == "fide_id" and not any(map(str.isdecimal, text)):
        return False
    return bool(_ID.fullmatch(text)) and not _DATE.fullmatch(text)


def drop_false_ids(report: Report) -> None:
    dropped = []
    for player in report.players:
        for field in ID_FIELDS:
            if (text := getattr(player, field)) and not is_id(field, text):
                dropped.append(f"{text} ({player.name})")
                setattr(player, field, "")
    if dropped:
        warning = _("These are not ids, and are left out: %(ids)s.")
        report.warnings.append(warning % {"ids": first_few(dropped, "; ")})
