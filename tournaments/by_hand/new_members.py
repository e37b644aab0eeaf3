"""A class list as a teacher types or pastes it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from federation.files.dates import readings
from federation.files.faults import first_faults
from federation.office.current import today
from tournaments.matching.new_members import NewMember
from tournaments.readers.limits import MAX_PLAYERS
from tournaments.readers.tables.headings import Header

LONGEST_LINE, LONGEST_NAME, EARLIEST_YEAR = 200, 58, 1900  # Two names must fit a report's line.
# A number in the list, the names, and the birth.
_LINE = re.compile(r"(?:\d{1,4}[.)]?\s)?(?P<names>\D*)(?P<born>\d[\d./ -]*)?[\s,;)]*")
_NO_PART_OF_A_NAME = re.compile(r'["\ufeff\u200b\u200e\u200f]')
_SEPARATOR = re.compile(r"[,;\t،؛(]")


class NewMembersField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4, "dir": "auto"})

    def clean(self, value: Any) -> list[NewMember]:
        text = _NO_PART_OF_A_NAME.sub("", super().clean(value))
        lines = [line.strip() for line in text.splitlines() if line.strip(" \t,;")]
        if len(lines) > MAX_PLAYERS:
            raise forms.ValidationError(
                _("A report can have at most %(most)s players.") % {"most": MAX_PLAYERS}
            )
        members, faults = [], []
        for line in lines:
            try:
                if (member := _read(line)) in members:
                    raise forms.ValidationError(
                        _("This line is there twice. If they are two people, give their dates of birth.")
                    )
                members.append(member)
            except forms.ValidationError as error:
                faults += [f"“{line[:LONGEST_LINE]}”: {each}" for each in error.messages]
        if faults:
            raise forms.ValidationError(list(first_faults(faults)))
        return members


def _read(line: str) -> NewMember:
    found = _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
    names = [" ".join(each.split()) for each in _SEPARATOR.split(found["names"] if found else "")]
    names = list(filter(None, names))
    # Without a comma, nothing says which word is the surname.
    if not found or len(names) != 2 or max(map(len, names)) > LONGEST_NAME:
        raise forms.ValidationError(_("Write it like this: Rossi, Anna, 2017."))
    if Header(names[:1]).names_players and not found["born"]:  # a sheet's headings
        raise forms.ValidationError(_("Write it like this: Rossi, Anna, 2017."))
    member, born = NewMember(names[0], names[1]), (found["born"] or "").strip()
    if not born:
        return member
    days = readings(born, today().year)
    years = {day.year for day in days} or {int(born) if born.isdecimal() else 0}
    if (
        len(years) > 1
        or not EARLIEST_YEAR <= min(years) <= today().year
        or min(days, default=today()) > today()
    ):
        raise forms.ValidationError(_("Check the year."))
    # 4/5/2017 may be in April or in May. The year is all that a rating needs.
    return member._replace(birth_year=min(years), birth_date=days[0] if len(days) == 1 else None)
