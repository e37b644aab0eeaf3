"""The one thing that the desk puts first, of all that waits for this user."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import User
from federation.office.current import today
from federation.web.wording import say
from ratings.complaints import next_step
from tournaments.letters import REMINDER_LEAD_TIME


class MainStep(NamedTuple):
    about: object
    text: str
    button: str
    path: str


def main_step(user: User, desk: dict[str, Any]) -> MainStep | None:
    """`desk` is the desk's context."""
    return next(_steps(user, desk), None)


def _steps(user: User, desk: dict[str, Any]) -> Iterator[MainStep]:
    for report, step, *_rest in sorted(desk["waiting"], key=lambda each: each.report.counts_for):
        if step.buttons:
            path = reverse("desk-events:report", args=[report.pk])
            yield MainStep(report.name, say(step.text), _("Review the report"), path)
    for event, step in desk["appeals"]:
        if step.buttons:
            path = reverse("decide_appeal", args=[event.pk])
            yield MainStep(event.name, say(step.text), _("Decide the appeal"), path)
    for each in desk["disagreements"] if user.is_officer else ():
        text = _("It disagrees with another report or with the office's data, so a rating may be wrong.")
        yield MainStep(each.report.name, text, _("See what differs"), "#disagreements")
    for each in desk["wrong_ks"] if user.is_officer else ():
        text = _("Their birth has changed, and a released list has the K of the old one.")
        yield MainStep(each.player.name, text, _("See the consequences"), reverse("correct_waiting_k"))
    for report in desk["left_behind"] if user.is_officer else ():
        text = _("A player in it started from a rating on another list, which has been corrected since.")
        yield MainStep(
            report.name, text, _("Correct the report"), reverse("desk-events:reopen", args=[report.pk])
        )
    if user.is_officer and desk.get("next_step"):  # A new office's first steps have the main button.
        return
    for each in desk["lists"] if user.is_officer else ():
        if each.waits_for_officer:
            path = reverse("draft", args=[each.rating_list.pk])
            yield MainStep(each.period, _("The list waits for you to release it."), _("See the draft"), path)
    for complaint in desk["complaints"]:
        if (step := next_step.for_official(complaint, user)).button:
            path = reverse("desk_complaint", args=[complaint.pk])
            yield MainStep(
                f"{complaint.get_kind_display()}: {complaint.about}", step.text, _("Open it"), path
            )
    if user.is_officer:
        for question in desk["privacy_questions"]:
            path = reverse("member", args=[question.player_id])
            yield MainStep(question.player.name, str(question), _("Go to the player"), path)
        for report in desk["unfinished"]:
            path = reverse("desk-events:report", args=[report.pk])
            text = _("A correction of “%(name)s” was begun. It changes nothing until it is confirmed.")
            yield MainStep(report.name, text % {"name": report.name}, _("Finish the correction"), path)
        for duty in desk["fide"].for_officer if desk["fide"] else ():
            if (duty.due or today()) <= today() + REMINDER_LEAD_TIME:
                text = _("FIDE: %(stage)s.") % {"stage": duty.stage.label}
                yield MainStep(duty.event.name, text, _("Open the FIDE desk"), reverse("fide_desk"))
