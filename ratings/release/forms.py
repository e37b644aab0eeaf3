from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.office.current import today
from federation.web.wording import day_in_words


class TakeBackForm(forms.Form):
    clock_is_right = forms.BooleanField()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["clock_is_right"].label = _("The clock is right: today is %(day)s") % {
            "day": day_in_words(today())
        }
