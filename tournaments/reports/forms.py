"""The arbiter's forms. The officer uses the same ones in the admin."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.web.forms import DayField, contents
from federation.web.uploads import PasteField, UploadField
from tournaments.events.forms.particulars import ParticularsForm
from tournaments.models import Event, Kind, Report
from tournaments.readers.limits import MAX_BYTES
from tournaments.reports import parts
from tournaments.reports.drafts import draft_to_be_discarded, shown_to_be_discarded


class ReplacesDraft(forms.Form):
    """Asks before a new draft takes the place of one that holds somebody's work."""

    def __init__(self, draft: Report | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.shown = shown_to_be_discarded(draft)
        if draft:
            label = _(
                "Discard the unsent draft (version %(version)s, games: %(games)s) and everything typed into "
                "it"
            )
            self.fields["discard"] = forms.BooleanField(
                label=label % {"version": draft.version, "games": draft.games.exclude(black=None).count()},
                error_messages={"required": _("This event has an unsent draft. Tick this to discard it.")},
            )


class NewDraftForm(ReplacesDraft):
    """Asks what a new draft covers. The field is hidden if there is only one choice."""

    def __init__(self, event: Event, *, for_upload: bool = False, **kwargs: Any) -> None:
        super().__init__(draft_to_be_discarded(event, for_upload=for_upload), **kwargs)
        choices = dict(parts.cover_choices(event))
        self.fields["covers"] = forms.ChoiceField(
            label=_("What does it cover?"),
            choices=choices,
            initial=next(iter(choices)) if len(choices) == 1 else None,
            widget=forms.HiddenInput if len(choices) == 1 else forms.RadioSelect,
        )


class ResultsForm(forms.Form):
    """A file or a pasted table."""

    file = UploadField(
        label=_("Results file"),
        help_text=_(
            "A FIDE report (TRF), a crosstable, a league's board pairings, a saved web page, a PGN file or a "
            "sheet of games. You can check the results before you send them."
        ),
        max_bytes=MAX_BYTES,
        required=False,
    )
    pasted = PasteField(
        label=_("Or paste a table"),
        help_text=_("Copy it with its headings, from a spreadsheet or a web page."),
        max_bytes=MAX_BYTES,
        required=False,
        strip=False,  # The first heading may be empty.
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false", "dir": "auto"}),
    )

    def clean(self) -> None:
        super().clean()
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()
        if file and pasted:
            self.add_error("pasted", _("Choose a file or paste a table, not both."))
        elif not (file or pasted or self.has_error("file") or self.has_error("pasted")):
            self.add_error("file", _("Choose a file, or paste a table."))

    def results(self) -> tuple[str, bytes]:
        """The file's name and content."""
        if file := self.cleaned_data["file"]:
            return file.name, contents(file, MAX_BYTES)
        return "pasted.txt", self.cleaned_data["pasted"].encode()


class UploadForm(NewDraftForm, ResultsForm):
    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(event, for_upload=True, **kwargs)
        help_text = _("A file with all games so far is fine: only the new ones are added.")
        self.fields["covers"].help_text = help_text


class UnregisteredForm(ResultsForm, ParticularsForm):
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)
    name = forms.CharField(
        label=_("Name of the event"),
        max_length=160,
        help_text=_("You can leave a field empty if the file has that information."),
    )
    kind = forms.ChoiceField(label=_("Kind of event"), choices=[("", "–"), *Kind.choices])

    field_order = ["file", "pasted", "rating_list", "name"]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for name in ("name", *Event.PARTICULARS):
            self.fields[name].required = False


class SendForm(forms.Form):
    arrived_on = DayField(label=_("If it came on paper: the day it arrived"), required=False)


class WinnersForm(forms.Form):
    def __init__(self, report: Report, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["numbers"] = forms.TypedMultipleChoiceField(
            label=_("Who won?"),
            help_text=_("Tick everybody with the most points. Tie-breaks do not matter."),
            choices=[
                (entry.number, entry.name) for entry in report.participants.order_by("-half_points", "number")
            ],
            initial=[entry.number for entry in report.participants.filter(is_winner=True)],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )
