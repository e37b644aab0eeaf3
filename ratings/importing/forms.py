from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.web.forms import MonthField
from federation.web.uploads import UploadField
from players.importing.table_file import MAX_BYTES

MAX_SMALL_BYTES = 5 * 2**20


class RegisterForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_BYTES,
        label=_("Register"),
        help_text=_(
            "A CSV file or a workbook with headings such as id, FIDE id, surname, first name, sex, "
            "date of birth, club and rating, in English, German, Italian or Persian. Only a name is required."
        ),
    )
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)
    month = MonthField(label=_("Month of its ratings"))
    kind = forms.ChoiceField(
        label=_("This file is"),
        choices=[
            ("register", _("our players, with the ratings of the opening list")),
            ("earlier", _("a list from before the opening list, for start ratings only")),
        ],
        initial="register",
        widget=forms.RadioSelect,
    )
    replace = forms.BooleanField(
        label=_("Replace the whole list"),
        required=False,
        help_text=_(
            "Players who have no rating in this file lose theirs, and the opening list moves to this month. "
            "If you do not tick this, only the players in the file are changed."
        ),
    )


class EmptyListForm(forms.Form):
    month = MonthField(
        label=_("Rate the events that end in this month or later"),
        help_text=_("Choose an earlier month if you have older results to enter."),
    )


class NewcomersForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_BYTES,
        label=_("Games"),
        help_text=_(
            "A CSV file or a workbook with one game per row, under the headings id, date (or the month of "
            "the list that it counted for), event, opponent's rating and score."
        ),
    )
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)


class ClubsForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_SMALL_BYTES,
        label=_("Clubs"),
        help_text=_(
            "A CSV file or a workbook with the headings name, town and email. Only the name is required."
        ),
    )


class OfficialsForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_SMALL_BYTES,
        label=_("Officials"),
        help_text=_(
            "A CSV file or a workbook with the headings name, email and roles (arbiter, secretary, officer, "
            "board). It may also have club, language, licence, licence number, licence from and "
            "licence until."
        ),
    )
