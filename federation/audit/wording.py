"""How to word what an entry holds, where the model's own names are not enough.

A package describes its models in its module `audit.wording`, with `describe`.
"""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Model
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import Office, RatingList, User
from federation.rulebooks import rulebooks
from federation.rulebooks.figures import figures_of
from federation.web.wording import day_in_words, month_in_words

Words = Callable[[Any, Any], str]  # takes the value, and the entry's row if that still exists


class Detail(NamedTuple):
    """One value of an entry."""

    label: Promise | str = ""  # by default the field's
    words: Words | None = None
    keys_of: type[Model] | None = None  # The value is a key of this model, or holds such keys.
    is_shown: bool = True


class Wording(NamedTuple):
    title: Promise | str = ""  # by default the model's
    name: Callable[[Any], str] = str  # of a row
    details: Mapping[str, Detail] = {}


NOT_SHOWN = Detail(is_shown=False)  # for what the act and its subject say already
WORDINGS: dict[type[Model] | None, Wording] = {}
# Entries keep an act's first wording for good. These are shown in its place.
REWORDED_ACTS: dict[str, Promise] = {}


def act_words(act: str) -> str:
    return str(REWORDED_ACTS.get(act) or gettext(act))


def describe(
    model: type[Model],
    title: Promise | str = "",
    name: Callable[[Any], str] = str,
    /,
    **details: Detail | Promise | str,
) -> None:
    """A detail that needs only a label may be given as that label. A higher package may add details."""
    given = {key: each if isinstance(each, Detail) else Detail(each) for key, each in details.items()}
    known = WORDINGS.get(model, Wording(title, name))
    WORDINGS[model] = known._replace(details={**known.details, **given})


def month_words(value: str, _row: object) -> str:
    """An act records a month as "2027-01" or as its first day."""
    return month_in_words(date.fromisoformat(f"{value[:7]}-01"))


def language_words(code: str, _row: object) -> str:
    return str(dict(settings.LANGUAGES).get(code, code))


def rulebook_words(code: str, _row: object = None) -> str:
    return gettext(rulebooks()[code].title) if code in rulebooks() else code


def figure_words(rulebook: str, figures: Mapping[str, int]) -> list[str]:
    known = figures_of(rulebooks()[rulebook]()) if rulebook in rulebooks() else {}
    return [
        f"{gettext(known[name].label) if name in known else name}: {value}" for name, value in figures.items()
    ]


def _resolution_words(resolutions: list[dict[str, Any]], _row: object) -> str:
    def one(since: str, rulebook: str, figures: Mapping[str, int], text: str) -> str:
        day = gettext("from %(day)s") % {"day": day_in_words(date.fromisoformat(since))}
        return f"{text} ({', '.join([day, rulebook_words(rulebook), *figure_words(rulebook, figures)])})"

    return "; ".join(one(**each) for each in resolutions)


describe(User, language=Detail(words=language_words))
describe(Office, count=_("Mails"), logo_version=Detail(words=lambda _hash, _row: gettext("a picture")))
describe(
    RatingList,
    rulebook=Detail(words=rulebook_words),
    resolutions=Detail(words=_resolution_words),
    month=Detail(_("Month"), month_words),
    added=_("Players added"),
    changed=_("Players changed"),
    rated=_("Players with a rating"),
    games=_("Games"),
)
