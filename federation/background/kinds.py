"""Long work: what it is called, and how a job's row holds it.

A folder's `jobs.py` marks each function that may take long with `@long_work`. The function gets the actor,
and keyword arguments: plain values, dates, rows, and at most one file, named `file`. It returns plain values
for a page, or `done(...)` after an act, or a `File` to download.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias

from django.apps import apps
from django.core.files import File
from django.db.models import Model
from django.utils.module_loading import import_string

from federation.acts import Actor

Arguments = ParamSpec("Arguments")
_NUL_OR_BACKSLASH = re.compile(r"\\\\|(?P<nul>\\u0000)")  # as JSON writes them
Values = dict[str, Any]
Outcome: TypeAlias = "Values | File[bytes]"


@dataclass(frozen=True)
class Kind(Generic[Arguments]):
    title: str  # marked for translation
    run: Callable[Concatenate[Actor, Arguments], Outcome]

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__name__}"

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> "Work":
        file = kwargs.get("file")
        return Work(self, kwargs, file.size if isinstance(file, File) else 0)


@dataclass(frozen=True)
class Work:
    kind: Kind[Any]
    arguments: Values
    bytes_to_read: int = 0

    def reading(self, size: int) -> "Work":
        """For work on a file that is not among its arguments."""
        return replace(self, bytes_to_read=size)

    @property
    def file(self) -> "File[bytes] | None":
        return self.arguments.get("file")

    @property
    def stored_arguments(self) -> Values:
        values = {name: _as_stored(value) for name, value in self.arguments.items() if name != "file"}
        return dict(storable(values))

    def run(self, by: Actor) -> Outcome:
        return self.kind.run(by, **self.arguments)


def long_work(title: str) -> Callable[[Callable[Concatenate[Actor, Arguments], Outcome]], Kind[Arguments]]:
    return lambda function: Kind(title, function)


def done(address: str, message: str = "") -> Values:
    """The outcome of an act: the page that comes next, and what it says."""
    return {"address": address, "message": message}


def stored_work(name: str, arguments: Values, file: "File[bytes] | None") -> Work:
    values = {key: _from_stored(value) for key, value in arguments.items()}
    return Work(import_string(name), values | ({"file": file} if file else {}))


def storable(values: Any) -> Any:
    """PostgreSQL cannot store NUL, which a form or a quoted line of a file may hold."""
    text = json.dumps(values)
    if "\\u0000" not in text:
        return values
    return json.loads(_NUL_OR_BACKSLASH.sub(lambda found: "\\ufffd" if found["nul"] else found[0], text))


def _as_stored(value: object) -> list[object]:
    if isinstance(value, Model):
        return [value._meta.label, value.pk]
    if isinstance(value, dict):
        return ["values", {name: _as_stored(each) for name, each in value.items()}]
    return ["date", value.isoformat()] if isinstance(value, date) else ["plain", value]


def _from_stored(stored: list[Any]) -> object:
    match stored:
        case "plain", value:
            return value
        case "date", text:
            return date.fromisoformat(text)
        case "values", values:
            return {name: _from_stored(each) for name, each in values.items()}
    label, pk = stored
    return apps.get_model(label)._default_manager.get(pk=pk)
