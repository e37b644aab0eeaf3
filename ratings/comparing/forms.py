from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.web.uploads import UploadsField
from players.importing.table_file import MAX_BYTES


class OldListsForm(forms.Form):
    lists = UploadsField(
        max_bytes=MAX_BYTES,
        label=_("The old system's lists"),
        help_text=_(
            "One sheet with the columns id, month and rating, or a file for each list with its month in its "
            "name, such as 2024-07.csv. CSV files, workbooks, or a zip of them. Columns for K and games help "
            "to find the causes."
        ),
    )
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)
