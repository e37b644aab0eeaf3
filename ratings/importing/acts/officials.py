"""Importing officials from a sheet, by their address. No role is taken away, and no mail is sent."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, require_officer
from federation.background.plans import change_counts
from federation.office.current import the_office, today
from players.importing.headings import LANGUAGES, OFFICIALS, ROLES, key
from players.importing.register_file import NAME_COLUMNS, read_email, resolve_name_column
from players.importing.table_file import Faults, Readers, Table, day_reader, read_table, words
from players.models import Club, Official
from players.officials import acts
from players.officials.forms import ROLE_NAMES
from players.officials.roles import roles_of
from ratings.importing.acts.clubs import check_size
from ratings.importing.summary import Imported, Plan


class Details(NamedTuple):
    email: str
    name: str
    roles: list[str]
    club: Club | None
    language: str

    @property
    def in_words(self) -> tuple[str, ...]:
        roles = ", ".join(str(ROLE_NAMES[role]) for role in self.roles)
        return self.name, roles, str(self.club or ""), str(dict(settings.LANGUAGES).get(self.language, ""))


class Row(NamedTuple):
    known: Official | None
    details: Details
    licence: tuple[str, str, date, date | None] | None  # a new one


def plan_officials(by: Actor, data: bytes) -> Plan:
    require_officer(by)
    counts, table = change_counts(), read_table(data, the_office().code_page, OFFICIALS, {"email"})
    if table is None:
        raise ActError(_("This file has no heading row with a column %(column)s.") % {"column": "email"})
    check_size(table)
    resolve_name_column(table.columns)
    faults = Faults()
    rows = list(_rows(table, faults))
    faults.raise_if_any()

    def write() -> None:
        for official, (email, name, roles, club, language), licence in rows:
            if official:
                acts.change_official(by, official, email, name, roles, club, language)
            official = official or acts.appoint_official(by, email, name, roles, club, language=language)
            if licence:
                acts.add_licence(by, official, *licence)

    return Plan(_summary(table, rows), counts, write)


def _details_of(official: Official) -> Details:
    user = official.user
    return Details(user.email, user.name, roles_of(user), official.club, user.language)


def _rows(table: Table, faults: Faults) -> Iterator[Row]:
    officials = Official.objects.select_related("user", "club").prefetch_related("licences")
    known, lines = {each.user.email: each for each in officials}, dict[str, int]()
    for line, record in table.records(_readers(table), faults):
        if None in record.values():  # Its fault is named already.
            continue
        email = record.get("email", "").lower()
        official = known.get(email)
        old = _details_of(official) if official else Details(email, "", [], None, settings.LANGUAGE_CODE)
        name = " ".join(filter(None, map(record.get, ("first_name", "last_name", "full_name"))))[:120]
        roles = [role for role in acts.ROLES if role in (*old.roles, *record.get("roles", ()))]
        new = Details(
            email, name or old.name, roles, record.get("club", old.club), record.get("language", old.language)
        )
        if cause := _fault(new, record, is_known=bool(official)):
            faults.add(line, cause)
        elif lines.setdefault(email, line) != line:
            names = {"column": "email", "value": email, "line": lines[email]}
            faults.add(line, _("the %(column)s %(value)s is also on line %(line)s") % names)
        else:
            yield Row(official, new, _new_licence(official, record))


def _fault(details: Details, record: dict[str, Any], *, is_known: bool) -> str:
    if not details.email:
        return _("the e-mail address is missing")
    if not details.name:
        return _("the name is missing")
    if not details.roles and not is_known:
        return _("the role is missing")
    if "secretary" in details.roles and not details.club:
        return _("a secretary needs a club")
    if (
        any(column.startswith("licence") for column in record)
        and not {"licence", "licence_from"} <= record.keys()
    ):
        return _("a licence needs its title and its first day")
    if record.get("licence_until", date.max) < record.get("licence_from", date.min):
        return _("the licence ends before it begins")
    return ""


def _new_licence(
    official: Official | None, record: dict[str, Any]
) -> tuple[str, str, date, date | None] | None:
    held = {(each.title, each.first_day) for each in official.licences.all()} if official else set()
    if "licence" not in record or (record["licence"], record["licence_from"]) in held:
        return None
    return (
        record["licence"],
        record.get("licence_number", ""),
        record["licence_from"],
        record.get("licence_until"),
    )


def _readers(table: Table) -> Readers:
    clubs = {club.name.casefold(): club for club in Club.objects.all()}

    def club(text: str) -> Club:
        if found := clubs.get(" ".join(text.split()).casefold()):
            return found
        raise ValueError(_("there is no such club; import the clubs first"))

    def roles(text: str) -> list[str]:
        given = [text] if key(text) in ROLES else re.split(r"[,;/+&،]", text)
        parts = [word for part in given for word in ([part] if key(part) in ROLES else part.split())]
        if not all(key(part) in ROLES for part in parts):
            raise ValueError(_("expected some of these words: %(words)s") % {"words": " ".join(acts.ROLES)})
        return [ROLES[key(part)] for part in parts]

    def language(text: str) -> str:
        if key(text) not in LANGUAGES:
            codes = " ".join(dict(settings.LANGUAGES))
            raise ValueError(_("expected one of these words: %(words)s") % {"words": codes})
        return LANGUAGES[key(text)]

    days = table.cells("licence_from") | table.cells("licence_until")
    day = day_reader(days, today().replace(day=1, year=today().year + 20))
    names = dict.fromkeys([*NAME_COLUMNS, "first_name"], words(120))
    licence = {"licence": words(60), "licence_number": words(30), "licence_from": day, "licence_until": day}
    return {"email": read_email, "club": club, "roles": roles, "language": language, **names, **licence}


def _summary(table: Table, rows: list[Row]) -> Imported:
    labels = _("Name"), _("Roles"), _("Club"), _("Language of their mail")
    added = [(row.details.email, *row.details.in_words) for row in rows if not row.known]
    changes = [
        (row.details.email, label, before, after)
        for row in rows
        if row.known
        for label, before, after in zip(
            labels, _details_of(row.known).in_words, row.details.in_words, strict=True
        )
        if before != after
    ]
    imported, address = Imported(added=len(added)), _("E-mail address")
    text = _("Officials added: %(added)s. Changed: %(changed)s. Nobody is invited yet.")
    imported.lines += [text % {"added": len(added), "changed": len({each[0] for each in changes})}]
    imported.lines += table.in_words()
    had = {row.details.email: roles_of(row.known.user) for row in rows if row.known}
    if staff := [
        row.details.name
        for row in rows
        if {"officer", "board"} & set(row.details.roles) - set(had.get(row.details.email, ()))
    ]:
        text = _("These people will be able to read all personal data in the admin: %(names)s.")
        imported.warnings.append(text % {"names": "; ".join(staff)})
    imported.add_group(_("New officials"), (address, *labels), added)
    imported.add_group(_("Changed details"), (address, _("Detail"), _("Before"), _("After")), changes)
    licences = [(row.details.name, *row.licence) for row in rows if row.licence]
    headings = _("Name"), _("Title"), _("Number"), _("First day"), _("Last day")
    imported.add_group(_("Licences"), headings, licences, say=True)
    return imported
