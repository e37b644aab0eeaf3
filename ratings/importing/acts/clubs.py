"""Importing clubs from a sheet. A club is known by its name, and an empty cell changes nothing."""

from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, require_officer
from federation.background.plans import change_counts
from federation.office.current import the_office
from players.importing.headings import CLUBS
from players.importing.register_file import read_email
from players.importing.table_file import Faults, Table, read_table, words
from players.models import Club
from players.register.acts.clubs import add_club, change_club
from ratings.importing.summary import Imported, Plan

MAX_ROWS = 5000
READERS = {"name": words(120), "city": words(80), "email": read_email}


def check_size(table: Table) -> None:
    if not 0 < len(table.body) <= MAX_ROWS:
        raise ActError(_("This file must have from 1 to %(most)s rows.") % {"most": MAX_ROWS})


def plan_clubs(by: Actor, data: bytes) -> Plan:
    require_officer(by)
    counts, table = change_counts(), read_table(data, the_office().code_page, CLUBS, {"name"})
    if table is None:
        raise ActError(_("This file has no heading row with a column %(column)s.") % {"column": "name"})
    check_size(table)
    rows, faults = dict[str, tuple[int, dict[str, str]]](), Faults()
    for line, record in table.records(READERS, faults):
        if "name" not in record:
            faults.add(line, _("the name is missing"))
        elif name := " ".join((record["name"] or "").split()):
            if not any(map(str.isalnum, name)):  # a rule under the table, say
                continue
            first, _record = rows.setdefault(name.casefold(), (line, record | {"name": name}))
            if first != line:
                names = {"column": "name", "value": name, "line": first}
                faults.add(line, _("the %(column)s %(value)s is also on line %(line)s") % names)
    faults.raise_if_any()
    known = {club.name.casefold(): club for club in Club.objects.all()}
    labels = {"city": _("Town"), "email": _("E-mail address")}
    added = [record for key, (_line, record) in rows.items() if key not in known]
    changes = [
        (known[key], detail, getattr(known[key], detail), record[detail])
        for key, (_line, record) in rows.items()
        for detail in labels
        if key in known and record.get(detail) not in (None, getattr(known[key], detail))
    ]
    changed = dict.fromkeys(club for club, *_rest in changes)
    imported = Imported(added=len(added))
    text = _("Clubs added: %(added)s. Changed: %(changed)s.")
    imported.lines += [text % {"added": len(added), "changed": len(changed)}, *table.in_words()]
    new = [[record.get(column) for column in READERS] for record in added]
    imported.add_group(_("New clubs"), (_("Name"), *labels.values()), new)
    details = [(club, labels[detail], *values) for club, detail, *values in changes]
    imported.add_group(_("Changed details"), (_("Name"), _("Detail"), _("Before"), _("After")), details)

    def write() -> None:
        for record in added:
            add_club(by, **record)
        for club, detail, _before, after in changes:
            setattr(club, detail, after)
        for club in changed:
            change_club(by, club, club.name, club.city, club.email)

    return Plan(imported, counts, write)
