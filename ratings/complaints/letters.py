"""Mail about complaints. It never quotes what was typed, because the address may be a stranger's."""

from django.urls import reverse

from federation.background.mail import Letter, write
from federation.models import User
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from ratings.models import Complaint


def _to_sender(complaint: Complaint, subject: str, body: str) -> None:
    if complaint.email:
        path = reverse("confirm_complaint", args=[complaint.mail_token])
        write(Letter([complaint], Message(subject, {"number": complaint.pk}), Message(body), path, complaint))


def _to_staff(complaint: Complaint, staff: list[User], subject: str) -> None:
    body, path = Message(_("It waits for a decision.")), reverse("desk_complaint", args=[complaint.pk])
    write(Letter(staff, Message(subject, {"number": complaint.pk}), body, path))


def filed(complaint: Complaint) -> None:
    body = _(
        "Open this private link to confirm your e-mail address and to follow your complaint or request. If "
        "you did not write to us, ignore this e-mail."
    )
    _to_sender(complaint, _("We have received your complaint or request (no. %(number)s)"), body)
    if not complaint.by_post:
        _to_staff(complaint, list(User.objects.officers()), _("New complaint or request (no. %(number)s)"))


def decided(complaint: Complaint) -> None:
    body = _("Please read the decision and its reasons now: the time for an appeal is short.")
    if complaint.state != Complaint.State.REJECTED:
        body = _("This private link shows the decision and its reasons.")
    _to_sender(complaint, _("Your complaint or request has been decided (no. %(number)s)"), body)


def settled(complaint: Complaint) -> None:
    subject = _("Your complaint has led to a correction (no. %(number)s)")
    body = _("This private link shows which list has it.")
    if complaint.outcome == Complaint.Outcome.WAIVED:
        subject = _("Your complaint leads to no correction (no. %(number)s)")
        body = _("This private link shows the reason.")
    _to_sender(complaint, subject, body)


def appealed(complaint: Complaint) -> None:
    board = [member for member in User.objects.board() if member != complaint.decided_by]
    _to_staff(complaint, board, _("Appeal to the board (no. %(number)s)"))


def upheld_by_board(complaint: Complaint) -> None:
    subject = Message(_("The board has upheld an appeal (no. %(number)s)"), {"number": complaint.pk})
    body, path = (
        Message(_("Its page shows what is left to do.")),
        reverse("desk_complaint", args=[complaint.pk]),
    )
    write(Letter(User.objects.officers(), subject, body, path))
