"""The audit trail in words. Entries hold ids, and the names are joined here."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.db import connection
from django.db.models import DateField, DateTimeField, Field, Model
from django.db.models.expressions import RawSQL
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.acts import HIDDEN_VALUE
from federation.models import AuditEntry
from federation.web.wording import day_in_words

Names = dict[tuple[type[Model], str], str]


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
        subjects.append((entry, kind, pk))
    wanted: dict[type[Model], set[str]] = defaultdict(set)
    for entry, kind, pk in subjects:
        if kind in models:
            wanted[models[kind]].add(pk)
        for name, value in (*entry.before.items(), *entry.after.items()):
            if target := _related_model(_field(models.get(kind), name)):
                wanted[target].add(str(value))
    names = {
        (model, str(row.pk)): str(row)
        for model, pks in wanted.items()
        for row in model._default_manager.select_related().filter(pk__in=filter(str.isdecimal, pks))
    }
    return [_entry_in_words(entry, models.get(kind), pk, names) for entry, kind, pk in subjects]


def _entry_in_words(entry: AuditEntry, model: type[Model] | None, pk: str, names: Names) -> EntryInWords:
    changes = []
    for name in entry.after | entry.before:
        field = _field(model, name)
        before = _value(field, entry.before[name], names) if name in entry.before else ""
        after = _value(field, entry.after.get(name), names)
        if after == HIDDEN_VALUE:
            before, after = "", _("changed") if before else _("recorded")
        if before or after != _("none"):
            changes.append(Change(str(capfirst(_label(field, name))), before, after))
    subject = f"{capfirst(model._meta.verbose_name)}: {_name(model, pk, names)}" if model else entry.subject
    return EntryInWords(
        entry, entry.by.name if entry.by else entry.get_kind_display(), _(entry.act), subject, changes
    )


def _field(model: type[Model] | None, name: str) -> "Field[Any, Any] | None":
    return next((field for field in model._meta.fields if field.name == name), None) if model else None


def _label(field: "Field[Any, Any] | None", name: str) -> Any:
    target = _related_model(field)
    if target and target._meta.model_name == name:
        return target._meta.verbose_name
    return field.verbose_name if field else name.replace("_", " ")


def _related_model(field: "Field[Any, Any] | None") -> type[Model] | None:
    return field.related_model if field and isinstance(field.related_model, type) else None


def _name(model: type[Model], pk: object, names: Names) -> str:
    return names.get((model, str(pk))) or _("no. %(number)s") % {"number": pk}


def _value(field: "Field[Any, Any] | None", value: Any, names: Names) -> str:
    if value in (None, "", [], {}):
        return _("none")
    if value == HIDDEN_VALUE:
        return HIDDEN_VALUE
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(_value(None, item, names) for item in value)
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_value(None, item, names)}" for key, item in value.items())
    if target := _related_model(field):
        return _name(target, value, names)
    if isinstance(field, DateField) and not isinstance(field, DateTimeField):
        with suppress(ValueError):  # An act may record a month as "2027-01".
            return day_in_words(date.fromisoformat(str(value)))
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
