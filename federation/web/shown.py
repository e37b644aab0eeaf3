"""What was shown is what is applied.

A page puts what it shows into its form: `{% seen shown %}`. The act gets that back as `seen`, and calls
`confirm` under its locks, before it writes. If anything differs it refuses, and names the difference.

The values that a form was filled with need no such call: `form_page` checks them for every form.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from federation.acts import ActError

LINES_CARRIED = 3000  # in a form; any others are only fingerprinted
LINES_TOLD = 8

# What a form brought back. None where there was no page: a command, or the monthly job.
Seen = str | None

_SALT = "federation.shown"


@dataclass(frozen=True)
class Shown:
    lines: Sequence[str] = ()  # in words, each making sense alone
    rest: object = None  # what else must not change, as plain values in a fixed order
    values: Mapping[str, list[str]] = field(default_factory=dict)  # of a form's fields

    @property
    def fingerprint(self) -> str:
        whole = [sorted(self.lines), self.rest, self.values]
        text = json.dumps(whole, default=str, sort_keys=True)
        return salted_hmac(
            _SALT, text, algorithm="sha256"
        ).hexdigest()  # Keyed: `rest` may not be for the reader.

    @property
    def token(self) -> str:
        carried = {
            "fingerprint": self.fingerprint,
            "lines": self.lines[:LINES_CARRIED],
            "values": self.values,
        }
        return signing.Signer(salt=_SALT).sign_object(carried, compress=True)


class Changed(ActError):
    """The page that a form came from is out of date."""

    def __init__(self, differences: Iterable[str] = ()) -> None:
        intro = _("Something has changed since this page was shown, so nothing was done. Check it again.")
        super().__init__(intro, *differences)


def seen_in(request: HttpRequest) -> str:
    """A form that carries nothing has shown nothing, and so is out of date."""
    return request.POST.get("seen", "")


def confirm(seen: Seen, shown: Callable[[], Shown]) -> None:
    """`shown` gives what the page would show now."""
    if seen is None:
        return
    then, now = _opened(seen), shown()
    if not then:
        raise Changed
    if then["fingerprint"] != now.fingerprint:
        old, new = Counter(then["lines"]), Counter(now.lines[:LINES_CARRIED])
        gone = (_("Before: %(line)s") % {"line": line} for line in old - new)
        come = (_("Now: %(line)s") % {"line": line} for line in new - old)
        raise Changed([*_first(gone), *_first(come)])


def differences(seen: str, shown: Shown) -> tuple[str, ...]:
    """For a page that follows another, and tells what has changed between them."""
    try:
        confirm(seen, lambda: shown)
    except Changed as changed:
        return changed.causes
    return ()


def filled_with(form: forms.BaseForm) -> Shown:
    """The fields' values before anybody typed, as a browser would send them."""
    return Shown(values={bound.html_name: _as_sent(bound) for bound in form})


def confirm_values(form: forms.BaseForm, seen: str) -> None:
    """If the form would now be filled otherwise, say so on it.

    What the user typed stays, and the fields that they left alone take their new values.
    """
    then, now = _opened(seen), filled_with(form)
    if then.get("fingerprint") == now.fingerprint:
        return
    assert isinstance(form.data, QueryDict)
    data, differences = form.data.copy(), []
    for bound in form:
        name = bound.html_name
        old, new = then.get("values", {}).get(name), now.values[name]
        if old is None:
            data.setlist(name, data.getlist(name) or new)
        elif old != new:
            if _tidy(data.getlist(name)) == old:
                data.setlist(name, new)
            words = {"field": bound.label, "old": _in_words(bound, old), "new": _in_words(bound, new)}
            differences.append(_("%(field)s: was “%(old)s”, and is now “%(new)s”.") % words)
    form.data = data
    form.full_clean()
    for cause in Changed(_first(differences)).causes:
        form.add_error(None, cause)


def _opened(token: str) -> dict[str, Any]:
    try:
        return dict(signing.Signer(salt=_SALT).unsign_object(token))
    except signing.BadSignature:
        return {}


def _first(lines: Iterable[str]) -> Iterator[str]:
    lines = list(lines)
    yield from lines[:LINES_TOLD]
    if more := len(lines[LINES_TOLD:]):
        yield _("More differences: %(count)s.") % {"count": more}


def _as_sent(bound: forms.BoundField) -> list[str]:
    value, widget = bound.field.prepare_value(bound.initial), bound.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    formatted: Any = widget.format_value(value)
    return _tidy(formatted if isinstance(formatted, list) else [formatted])


def _tidy(values: Iterable[object]) -> list[str]:
    return sorted(str(value).replace("\r\n", "\n") for value in values if value not in (None, ""))


def _in_words(bound: forms.BoundField, values: list[str]) -> str:
    if isinstance(bound.field.widget, forms.CheckboxInput):
        return _("ticked") if values else _("not ticked")
    labels = {str(key): str(label) for key, label in getattr(bound.field.widget, "choices", ())}
    return ", ".join(labels.get(value, value) for value in values)
