from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from federation.web.forms import MonthField
from federation.web.uploads import UploadField
from players.models.recognised import SPEEDS, RecognisedList
from players.recognised.files import MAX_BYTES
from players.recognised.sources import names_in_use


class SourceInput(forms.TextInput):
    """Suggests the federations whose lists are in use."""

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        field = super().render(name, value, {**(attrs or {}), "list": "sources", "dir": "auto"}, renderer)
        options = format_html_join("", '<option value="{}">', zip(names_in_use()))
        return format_html('{}<datalist id="sources">{}</datalist>', field, options)


class RecognisedListForm(forms.Form):
    file = UploadField(
        max_bytes=MAX_BYTES,
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "FIDE's list as text or XML, the Italian allin.csv, or another federation's table. "
            "A zip file is quickest."
        ),
    )
    source_name = forms.CharField(
        label=gettext_lazy("Other federation"),
        max_length=RecognisedList.LONGEST_SOURCE_NAME,
        required=False,
        widget=SourceInput,
        help_text=gettext_lazy(
            "Leave it empty for FIDE and the FSI. Otherwise give a short name, such as DSB, and the same one "
            "each time. The table needs names, ratings, and FIDE ids or years of birth."
        ),
    )
    month = MonthField(
        label=gettext_lazy("Month"), help_text=gettext_lazy("The list applies from the 1st of this month.")
    )
    speed = forms.ChoiceField(
        label=gettext_lazy("Kind of rating"),
        choices=[("", gettext_lazy("Take it from the file")), *SPEEDS.items()],
        required=False,
        help_text=gettext_lazy("Choose one for a rapid or blitz list if the file's name does not say so."),
    )
