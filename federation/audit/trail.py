"""The audit trail in words. Entries hold ids, and the names are joined here."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.db import connection
from django.db.models import DateField, DateTimeField, Field, Model
from django.db.models.expressions import RawSQL
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.acts import HIDDEN_VALUE
from federation.audit.wording import WORDINGS, Detail, Wording, act_words
from federation.database.bulk import among
from federation.models import AuditEntry
from federation.web.wording import day_in_words

Rows = dict[tuple[type[Model] | None, str], Model]


class Change(NamedTuple):
    label: str
    before: str  # empty where there was no earlier value
    after: str


class EntryInWords(NamedTuple):
    """One entry as people read it."""

    entry: AuditEntry
    who: str
    act: str
    subject: str
    changes: list[Change]


def models_by_name() -> dict[str, type[Model]]:
    return {str(model._meta.model_name): model for model in apps.get_models()}


def in_words(entries: Iterable[AuditEntry]) -> list[EntryInWords]:
    """Describe the entries, with one query for each model that they refer to."""
    models = models_by_name()
    subjects = []
    for entry in entries:
        kind, _space, pk = entry.subject.partition(" ")
        subjects.append((entry, models.get(kind), pk))
    wanted: dict[type[Model], set[str]] = defaultdict(set)
    for entry, model, pk in subjects:
        if model:
            wanted[model].add(pk)
        for name, value in (*entry.before.items(), *entry.after.items()):
            if target := detail_of(model, name).keys_of:
                wanted[target].update(map(str, _keys_in(value)))
    rows: Rows = {
        (model, str(row.pk)): row
        for model, pks in wanted.items()
        for row in model._default_manager.select_related().filter(
            among("pk", map(int, filter(str.isdecimal, pks)))
        )
    }
    return [_entry_in_words(entry, model, pk, rows) for entry, model, pk in subjects]


def detail_of(model: type[Model] | None, name: str) -> Detail:
    """How to word one value. What its package does not say is taken from the model's field."""
    detail, field = _wording(model).details.get(name, Detail()), _field(model, name)
    target = detail.keys_of or (
        field.related_model if field and isinstance(field.related_model, type) else None
    )
    label = field.verbose_name if field else name.replace("_", " ")
    if target and target._meta.model_name == name.replace("_", ""):
        label = target._meta.verbose_name or label
    return detail._replace(label=detail.label or label, keys_of=target)


def _wording(model: type[Model] | None) -> Wording:
    return WORDINGS.get(model, Wording())


def _field(model: type[Model] | None, name: str) -> "Field[Any, Any] | None":
    return next((field for field in model._meta.fields if field.name == name), None) if model else None


def _keys_in(value: Any) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else [value]


def _entry_in_words(entry: AuditEntry, model: type[Model] | None, pk: str, rows: Rows) -> EntryInWords:
    changes, row = [], rows.get((model, pk))
    for name in entry.after | entry.before:
        detail, field = detail_of(model, name), _field(model, name)
        # What a new row does not have is no news.
        if not detail.is_shown or (name not in entry.before and _is_nothing(entry.after[name])):
            continue
        before = _value(entry.before[name], detail, field, row, rows) if name in entry.before else ""
        after = _value(entry.after.get(name), detail, field, row, rows)
        if after == HIDDEN_VALUE:
            before, after = "", _("changed") if before == HIDDEN_VALUE else _("recorded")
        elif before == HIDDEN_VALUE:
            before, after = "", _("removed")
        changes.append(Change(capfirst(str(detail.label)), before, after))
    subject = entry.subject
    if model:
        title = _wording(model).title or model._meta.verbose_name
        subject = f"{capfirst(str(title))}: {_name(model, pk, rows)}"
    return EntryInWords(entry, _who(entry), act_words(entry.act), subject, changes)


def _who(entry: AuditEntry) -> str:
    if entry.by and entry.kind == AuditEntry.Kind.PROGRAM:
        return _("A program, with a token of %(name)s") % {"name": entry.by.name}
    return entry.by.name if entry.by else entry.get_kind_display()


def _is_nothing(value: object) -> bool:
    return value is False or value in (None, "", [], {})


def _name(model: type[Model], pk: object, rows: Rows) -> str:
    row = rows.get((model, str(pk)))
    return _wording(model).name(row) if row else _("no longer stored")


def _names(model: type[Model], value: Any, rows: Rows) -> str:
    """A key, a list of keys, or a key for each of a report's start numbers."""
    if not isinstance(value, dict):
        return "; ".join(_name(model, key, rows) for key in _keys_in(value))
    text, nobody = _("no. %(number)s is %(name)s"), _("a guest or a new member")
    return "; ".join(
        text % {"number": number, "name": _name(model, value[number], rows) if value[number] else nobody}
        for number in sorted(value, key=int)
    )


def _value(value: Any, detail: Detail, field: "Field[Any, Any] | None", row: Model | None, rows: Rows) -> str:
    if value in (None, "", [], {}):
        return _("none")
    if value == HIDDEN_VALUE:
        return HIDDEN_VALUE
    if detail.words:
        return detail.words(value, row)
    if detail.keys_of:
        return _names(detail.keys_of, value, rows)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list | dict):
        return ", ".join(map(str, _keys_in(value)))
    if isinstance(field, DateField):
        with suppress(ValueError):  # An act may record a month as "2027-01".
            return day_in_words((datetime if isinstance(field, DateTimeField) else date).fromisoformat(value))
    return str(dict(field.flatchoices).get(value, value) if field else value)


def blank_title(entry: AuditEntry, side: Literal["before", "after"], title: str) -> None:
    """Hide one of an event's titles in an audit entry, for erasure.

    This is done in SQL because the trigger that guards the trail compares the other values, and Python might
    serialise them differently.
    """
    if connection.vendor == "postgresql":
        blanked = RawSQL(f"""jsonb_set("{side}", ARRAY[%s], '"{HIDDEN_VALUE}"', false)""", [title])
    else:
        blanked = RawSQL(f"""json_replace("{side}", %s, '{HIDDEN_VALUE}')""", [f"$.{title}"])
    AuditEntry.objects.filter(pk=entry.pk).update(**{side: blanked})
