"""Making sure that an act applies exactly what its page showed.

A page puts what it shows into its form with `{% seen shown %}`. The act gets that back as `seen`, and calls
`confirm` under its locks, before it writes. If anything has changed, `confirm` raises an error that names the
difference.

A form's initial values need no such call: `form_page` checks them for every form.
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

LINES_CARRIED = 3000  # the most lines that a form carries; later ones count only in the fingerprint
DIFFERENCES_SHOWN = 8

# The token that a form sent back. None if there was no page, as in a command or the monthly job.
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
        # The hash is keyed, because `rest` may hold things that the user must not learn.
        return salted_hmac(_SALT, text, algorithm="sha256").hexdigest()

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
        intro = _(
            "Something has changed since you opened this page, so nothing was done. Check the page, then "
            "try again."
        )
        super().__init__(intro, *differences)


def seen_in(request: HttpRequest) -> str:
    """The form's token. Without one this returns "", which `confirm` treats as out of date."""
    return request.POST.get("seen", "")


def confirm(seen: Seen, shown: Callable[[], Shown]) -> None:
    """Raise `Changed` unless `seen` matches `shown()`, which is what the page would show now."""
    if seen is None:
        return
    then, now = _read_token(seen), shown()
    if not then:
        raise Changed
    if then["fingerprint"] != now.fingerprint:
        old, new = Counter(then["lines"]), Counter(now.lines[:LINES_CARRIED])
        gone = (_("Before: %(line)s") % {"line": line} for line in old - new)
        added = (_("Now: %(line)s") % {"line": line} for line in new - old)
        unlisted = (
            [_("The change is in a detail that this page does not list.")] if old and old == new else []
        )
        raise Changed([*_first_few(gone), *_first_few(added), *unlisted])


def differences(seen: str, shown: Shown) -> tuple[str, ...]:
    """Return messages that say what has changed since the previous page, or () if nothing has."""
    try:
        confirm(seen, lambda: shown)
    except Changed as changed:
        return changed.causes
    return ()


def filled_with(form: forms.BaseForm) -> Shown:
    """The fields' values before anybody typed, as a browser would send them."""
    return Shown(values={bound.html_name: _as_sent(bound) for bound in form})


def confirm_values(form: forms.BaseForm, seen: str) -> None:
    """Add errors to the form if its initial values have changed since it was shown.

    What the user typed stays, and the fields that they left alone take their new values.
    """
    then, now = _read_token(seen), filled_with(form)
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
    for cause in Changed(_first_few(differences)).causes:
        form.add_error(None, cause)


def _read_token(token: str) -> dict[str, Any]:
    try:
        return dict(signing.Signer(salt=_SALT).unsign_object(token))
    except signing.BadSignature:
        return {}


def _first_few(lines: Iterable[str]) -> Iterator[str]:
    lines = list(lines)
    yield from lines[:DIFFERENCES_SHOWN]
    if more := len(lines[DIFFERENCES_SHOWN:]):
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
    is_choice = hasattr(bound.field.widget, "choices")  # The key of a choice that is gone means nothing.
    return ", ".join(labels.get(value, "…" if is_choice else value) for value in values)
