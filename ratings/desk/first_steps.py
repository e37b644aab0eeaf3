"""What a new office does before its first list."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import RatingList, User
from federation.office.current import today
from federation.web.wording import day_in_words
from tournaments.models import Report


class Step(NamedTuple):
    title: str
    hint: str
    button: str
    path: str
    is_done: bool


def is_new_office() -> bool:
    return all(each.latest_month == each.opening_month for each in RatingList.objects.all())


def first_steps() -> list[Step]:
    opened = RatingList.objects.exclude(opening_month=None).first()
    return [
        _opening(is_done=opened is not None),
        Step(
            _("Invite the officials"),
            _("Arbiters send the results, and secretaries keep their clubs' members up to date."),
            _("Invite an official"),
            reverse("invite_official"),
            User.objects.filter(is_active=True).count() > 1,
        ),
        _first_report(),
        _first_release(opened),
    ]


def _opening(*, is_done: bool) -> Step:
    first = RatingList.objects.first()
    if first and first.rules.on(today()).gives_entry_ratings:
        hint = _("You need no register and no ratings. Players can be added with their first tournament.")
        path = reverse("open_empty_list", args=[first.pk])
        return Step(_("Open the list"), hint, _("Open the list with nobody rated"), path, is_done)
    hint = _("One sheet with your players, their clubs and their ratings. It becomes the opening list.")
    return Step(_("Import the register"), hint, _("Import the register"), reverse("import_register"), is_done)


def _first_report() -> Step:
    button, path = _("Register an event"), reverse("desk-events:register")
    if waiting := Report.objects.waiting().first():
        button, path = _("Review the report"), reverse("desk-events:report", args=[waiting.pk])
    hint = _("An arbiter registers an event and sends its results. You can also do both yourself.")
    return Step(_("Approve the first report"), hint, button, path, Report.objects.approved().exists())


def _first_release(opened: RatingList | None) -> Step:
    title, hint, path = _("Release the first list"), _("You release the first list yourself."), ""
    if opened and opened.next_month:
        day = day_in_words(opened.rules.closing_day(opened.next_month))
        hint = _("You release the first list yourself, after its closing day, %(day)s.") % {"day": day}
        path = reverse("draft", args=[opened.pk])
    return Step(title, hint, _("See the draft"), path, is_done=False)


def next_of(steps: list[Step]) -> Step:
    """The one after the last that is done, so that a step can be skipped. Only the register cannot."""
    if not steps[0].is_done:
        return steps[0]
    return steps[1 + max(number for number, step in enumerate(steps) if step.is_done)]
