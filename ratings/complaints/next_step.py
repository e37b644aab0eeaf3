"""What comes next for a complaint, for whoever looks at it."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.models import User
from federation.office.current import today
from federation.web.wording import day_in_words
from players.models import PrivacyQuestion
from ratings.complaints.since import Since
from ratings.models import Complaint

State, Outcome = Complaint.State, Complaint.Outcome


class Step(NamedTuple):
    text: str
    button: str = ""  # blank if this user has nothing to do
    path: str = ""
    game: str = ""  # the key of a game, which the button then posts


def may_appeal(complaint: Complaint) -> bool:
    return complaint.state == State.REJECTED and today() <= complaint.last_day_to_appeal


def may_decide(complaint: Complaint, user: User) -> bool:
    if complaint.state == State.APPEALED:
        return user.is_board and user != complaint.decided_by
    return complaint.state == State.OPEN and user.is_officer


def for_sender(complaint: Complaint) -> Step:
    if may_appeal(complaint):
        text = _("If you disagree, you can appeal to the board until %(day)s.")
        return Step(text % _appeal_day(complaint), _("Write an appeal"), "#appeal")
    if not complaint.is_undecided:
        return _after_the_decision(complaint)
    if not (settings.MAIL_SERVER and complaint.email):
        days = complaint.rating_list.rules.on(complaint.filed_on).complaint_appeal_days
        news = _(
            "You will get no mail, so come back to this page. After a rejection you have %(days)s days to "
            "appeal."
        ) % {"days": days}
    elif not complaint.is_confirmed:
        news = _("Please open the link in our mail, to confirm your address.")
    else:
        news = _("You will get a mail when it is decided.")
    if complaint.state == State.OPEN:
        return Step(f"{_('The rating officer will decide.')} {news}")
    return Step(_("The board will decide. You will find its decision on this page."))


def for_official(complaint: Complaint, user: User) -> Step:
    if complaint.is_undecided:
        return _before_the_decision(complaint, user)
    if may_appeal(complaint):
        return Step(_("The sender can appeal to the board until %(day)s.") % _appeal_day(complaint))
    if user.is_officer and complaint.outcome == Outcome.DUE:
        return _towards_the_correction(Since(complaint))
    if user.is_officer and complaint.is_upheld and complaint.kind in Complaint.ABOUT_PRIVACY:
        return _about_privacy(complaint) or _after_the_decision(complaint)
    return _after_the_decision(complaint)


def _appeal_day(complaint: Complaint) -> dict[str, str]:
    return {"day": day_in_words(complaint.last_day_to_appeal)}


def _before_the_decision(complaint: Complaint, user: User) -> Step:
    if complaint.player is None and user.is_officer:
        return Step(_("First choose the player it is about."), _("Find the player"), "#player")
    if may_decide(complaint, user):
        text = _("Read it, then uphold or reject it.")
        if complaint.state == State.APPEALED:
            text = _("The rating officer has rejected this, and the sender has appealed. The board decides.")
        if complaint.player is None:
            text = _("It can be upheld only once the rating officer has said whom it is about.")
        return Step(text, _("Go to the decision"), "#decision")
    if complaint.state == State.OPEN:
        return Step(_("The rating officer will decide."))
    return Step(_("The appeal waits for a board member who did not make the decision."))


def _towards_the_correction(since: Since) -> Step:
    pk = since.complaint.pk
    if version := since.unconfirmed_version:
        text = _("A correction of “%(name)s” was begun. It changes nothing until it is confirmed.")
        path = reverse("desk-events:report", args=[version.pk])
        return Step(text % {"name": version.name}, _("Finish the correction"), path)
    if games := since.unchanged:
        text = _("A game that is marked as wrong has not been corrected yet.")
        return Step(
            text, _("Correct the marked game"), reverse("correct_complaint", args=[pk]), games[0]["key"]
        )
    if missed := since.missed:
        text = _("“%(name)s” belonged to this list, and is not on it.") % {"name": missed[0].name}
        return Step(text, _("Rate it in its own month"), reverse("own_month", args=[missed[0].pk]))
    if since.calculation_differs:
        text = _("The player's calculation has changed since. Check whether that settles the complaint.")
        return Step(text, _("Mark as corrected"), reverse("mark_corrected", args=[pk]))
    text = _("It is upheld, but the player's calculation has not changed yet.")
    return Step(text, _("Choose a correction"), "#corrections")


def _about_privacy(complaint: Complaint) -> Step | None:
    kept = complaint.known_player.merged_into_id or complaint.player_id
    if not PrivacyQuestion.objects.filter(player=kept).exists():
        return None
    if complaint.kind == Complaint.Kind.ERASE:
        text = _("The player is withheld, but their data is not erased yet.")
        return Step(text, _("Go on to the erasure"), reverse("erase", args=[kept]))
    text = _("The player is withheld, but a question about them is still open.")
    return Step(text, _("Go to the player"), reverse("member", args=[kept]))


def _after_the_decision(complaint: Complaint) -> Step:
    if complaint.outcome == Outcome.DUE:
        return Step(_("The rating officer has yet to make the correction. This page will then link to it."))
    if complaint.outcome == Outcome.CORRECTED:
        return _to_the_corrected_list(complaint)
    if complaint.outcome == Outcome.WAIVED:
        return Step(_("No correction will be made. The reason is below."))
    if complaint.owes_correction:
        return Step(_("The office has no record of whether it was corrected."))
    if complaint.state == State.REJECTED:
        return Step(_("The last day to appeal was %(day)s.") % _appeal_day(complaint))
    if complaint.is_granted_adoption and complaint.rating is None:
        return Step(_("The rating officer has since taken the adoption back, so no rating is adopted."))
    if complaint.is_granted_adoption:
        text = _(
            "The rating counts in events that begin on or after %(day)s. The player appears on a list once "
            "a game has counted for them."
        )
        return Step(text % {"day": day_in_words(complaint.filed_on)})
    return Step(_("This is closed."))


def _to_the_corrected_list(complaint: Complaint) -> Step:
    period = complaint.corrected_period
    values = {"period": period}
    if not (edition := period.edition):
        return Step(_("The correction will show in a list that is not out yet: %(period)s.") % values)
    path = reverse("list", args=[period.rating_list.code, period.month, edition.number])
    if edition == complaint.edition:
        text = _("The correction is made. It changed nothing on the list, so there is no new edition.")
        return Step(text, _("See the list"), path)
    text = _("The correction is made: %(period)s, edition %(number)s.")
    return Step(text % {**values, "number": edition.number}, _("See the corrected list"), path)
