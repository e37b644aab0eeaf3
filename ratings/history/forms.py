from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from federation.files.zips import File
from federation.models import RatingList
from federation.rulebooks.months import label, parse_month
from federation.web.uploads import UploadsField
from federation.web.wording import month_in_words
from players.importing.table_file import MAX_BYTES


class ListFilesForm(forms.Form):
    lists = UploadsField(
        max_bytes=MAX_BYTES,
        required=False,
        label=_("Files"),
        help_text=_(
            "One sheet with a column month, or a file for each list with its month in its name, such as "
            "2019-07.csv, or a zip of up to 1,000 such files. Each row needs an id and a rating. The other "
            "columns are the register's."
        ),
    )
    folder = UploadsField(max_bytes=MAX_BYTES, required=False, is_folder=True, label=_("Or a whole folder"))
    rating_list = forms.ModelChoiceField(
        RatingList.objects.exclude(opening_month=None), label=_("Rating list"), empty_label=None
    )

    def clean(self) -> None:
        if not self.errors and not self.chosen_files:
            self.add_error("lists", _("Please choose a file."))

    @property
    def chosen_files(self) -> list[File]:
        return [*self.cleaned_data["lists"], *self.cleaned_data["folder"]]


class MonthsForm(forms.Form):
    """A span of a list's past lists, by default all."""

    first = forms.TypedChoiceField(label=_("From"), coerce=parse_month)
    last = forms.TypedChoiceField(label=_("Until"), coerce=parse_month)

    def __init__(self, rating_list: RatingList, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{rating_list.code}_%s")
        months = rating_list.past_lists.values_list("month", flat=True)
        choices = [(label(month), month_in_words(month)) for month in months]
        for field, (initial, _words) in zip(self.fields.values(), choices[:1] + choices[-1:], strict=False):
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.initial = choices, initial
