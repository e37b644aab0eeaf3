from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.office.current import today
from federation.web.forms import APPEAL_CHOICES, DayField, DecisionForm, ReasonField, decision_field
from federation.web.uploads import MB, UploadField
from ratings.complaints.games import Copy
from ratings.complaints.kinds import HANDLERS, REQUESTS
from ratings.models import Complaint, Edition, Period, Scoresheet

MAX_SCORESHEET_BYTES = 25 * MB
SIGNATURES = {b"%PDF-": "pdf", b"\xff\xd8\xff": "jpg", b"\x89PNG\r\n\x1a\n": "png"}
Kind = Complaint.Kind


class FilingForm(forms.Form):
    """Fills in a complaint that so far has only its kind, player, list and edition."""

    def __init__(self, complaint: Complaint, games: list[Copy], by_post: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.complaint, handler, fields = complaint, HANDLERS[complaint.kind], self.fields
        if complaint.player is None:
            hint = _("The full name, and the id or the club if you know it.")
            fields["written_for"] = forms.CharField(
                label=_("Whom is it about?"), help_text=hint, max_length=120
            )
        if complaint.edition:
            ticks = [(game["key"], "") for game in games]
            stale = {"invalid_choice": _("The games have just been corrected. Please check your ticks.")}
            fields["marked"] = forms.MultipleChoiceField(choices=ticks, required=False, error_messages=stale)
            fields["kind"] = forms.ChoiceField(
                label=_("What is it about?"),
                choices=[(Kind.CALCULATION, _("The calculation")), (Kind.DECISION, _("A decision"))],
                initial=Kind.CALCULATION,
                widget=forms.RadioSelect,
            )
            fields["text"] = ReasonField(label=_("What is wrong?"))
            hint = _("One game per line: event, date, opponent, their rating, and the result.")
            fields["missing"] = ReasonField(label=_("Missing games"), required=False, help_text=hint)
        else:
            fields |= handler.questions(complaint.rating_list.rules.on(today()))
            fields["text"] = ReasonField(label=_("Anything the officer should know"), required=False)
        fields["scoresheet"] = UploadField(
            label=_("Scoresheet or other proof"),
            required=False,
            help_text=_("PDF, JPEG or PNG."),
            max_bytes=MAX_SCORESHEET_BYTES,
            widget=forms.FileInput(attrs={"accept": ".pdf,.jpg,.jpeg,.png"}),
        )
        senders = [(sender.value, sender.label) for sender in handler.senders]
        fields["sender"] = forms.ChoiceField(
            label=_("Who is writing?"),
            choices=senders,
            initial=handler.senders[0].value,
            widget=forms.RadioSelect,
        )
        fields["email"] = forms.EmailField(label=_("E-mail address"), max_length=254, required=not by_post)
        if not settings.MAIL_SERVER and not by_post:
            fields["email"].help_text = _(
                "This office sends no mail. The next page is where you find the answer."
            )
        if by_post:
            fields["arrived_on"] = DayField(label=_("Day it arrived"))

    def clean_scoresheet(self) -> Scoresheet | None:
        if not (file := self.cleaned_data["scoresheet"]):
            return None
        data = file.read()
        for signature, suffix in SIGNATURES.items():
            if data.startswith(signature):
                return Scoresheet(suffix=suffix, data=data)
        raise forms.ValidationError(_("This is not a PDF, JPEG or PNG file."))

    def filled_in(self) -> Complaint:
        complaint, answers = self.complaint, self.cleaned_data
        for name in answers.keys() - {"scoresheet", "marked", "arrived_on"}:
            setattr(complaint, name, answers[name])
        return complaint


class ComplaintAppealForm(forms.Form):
    text = ReasonField(label=_("Why is the decision wrong?"))


class PostedComplaintAppealForm(ComplaintAppealForm):
    arrived_on = DayField(label=_("Day it arrived"))


class ComplaintDecisionForm(DecisionForm):
    def __init__(self, complaint: Complaint, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["reasons"].help_text = _("The sender can read these.")
        self.fields |= HANDLERS[complaint.kind].confirmations(complaint) if complaint.player else {}
        if complaint.state == Complaint.State.APPEALED:
            self.fields["upheld"] = decision_field(APPEAL_CHOICES)
            self.fields["upheld"].help_text = _("The board's decision is final.")
        self.complaint = complaint

    def clean(self) -> dict[str, Any]:
        """An unexpected rating must be confirmed with a tick."""
        rating, complaint = self.cleaned_data.get("rating"), self.complaint
        if self.cleaned_data.get("upheld") and "rating" in self.cleaned_data and not rating:
            self.add_error("rating", _("Confirm the rating to adopt."))
        if not (rating and self.cleaned_data.get("upheld")) or (tick := f"is_meant_{rating}") in self.data:
            return self.cleaned_data
        for doubt in HANDLERS[complaint.kind].doubts(complaint, rating):
            self.add_error("rating", doubt)
        if self.has_error("rating"):
            label = gettext("Yes, %(rating)s is right") % {"rating": rating}
            self.fields[tick] = forms.BooleanField(label=label, required=False)
        return self.cleaned_data


class CorrectedForm(forms.Form):
    def __init__(self, rating_list: RatingList, months: list[date], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        names = {month: str(Period(rating_list=rating_list, month=month)) for month in months}
        if (coming := rating_list.next_month) in names:
            names[coming] = gettext("%(period)s (not out yet)") % {"period": names[coming]}
        self.fields["month"] = forms.TypedChoiceField(
            label=_("Which list is the first to show the correction?"),
            choices=[(month.isoformat(), name) for month, name in names.items()],
            coerce=date.fromisoformat,
            widget=forms.RadioSelect,
        )


class PostForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What did you receive?"),
        choices=[("complaint", _("A complaint")), *((kind, Kind(kind).label) for kind in REQUESTS)],
    )
    edition = forms.ModelChoiceField(
        Edition.objects.select_related("period__rating_list").order_by("-period__month", "-pk"),
        label=_("List and edition"),
        empty_label=None,
    )
