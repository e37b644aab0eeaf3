from django import forms
from django.utils.translation import gettext_lazy

from federation.web.forms import MonthField
from federation.web.uploads import UploadField
from players.models.recognised import SPEEDS
from players.recognised.files import MAX_BYTES


class RecognisedListForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_BYTES,
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "FIDE's list as text or XML, or the Italian allin.csv. A zip file is quickest."
        ),
    )
    month = MonthField(
        label=gettext_lazy("Month"), help_text=gettext_lazy("The list applies from the 1st of this month.")
    )
    speed = forms.ChoiceField(
        label=gettext_lazy("Kind of rating"),
        choices=[("", gettext_lazy("Take it from the file")), *SPEEDS.items()],
        required=False,
        help_text=gettext_lazy("Choose one only for a rapid or blitz list that has been renamed."),
    )
