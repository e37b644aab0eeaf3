from decimal import Decimal
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from federation.web.forms import DayField
from tournaments.fees.prices import EXEMPTIONS
from tournaments.models import Item, Tariff

ADULT_PRICES = {Item.JUNIOR: Item.PLAYER, Item.JUNIOR_MEMBER: Item.MEMBER}


class TariffForm(forms.Form):
    first_day = DayField(
        label=_("First day"),
        help_text=_(
            "It holds for events that begin from then on. The first tariff's day also begins "
            "each year of membership."
        ),
    )
    currency = forms.RegexField(
        r"^[A-Za-z]{3}\Z", label=_("Currency"), strip=True, help_text=_("Three letters, such as EUR.")
    )
    junior_age = forms.IntegerField(
        label=_("Juniors are at most"),
        min_value=0,
        max_value=30,
        initial=18,
        help_text=_("The age that they reach in the year."),
    )
    exempt = forms.MultipleChoiceField(
        label=_("Events that pay nothing"),
        choices=EXEMPTIONS,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for item in Item:
            self.fields[item.value] = forms.DecimalField(
                label=capfirst(str(getattr(Tariff._meta.get_field(item), "verbose_name", ""))),
                min_value=0,
                max_digits=10,
                decimal_places=2,
                required=False,
                help_text=_("Leave it empty for the adults' amount.") if item in ADULT_PRICES else "",
            )
        self.order_fields(["first_day", "currency", *Item.values])

    @property
    def values(self) -> dict[str, Any]:
        values = self.cleaned_data | {"currency": self.cleaned_data["currency"].upper()}
        for item in Item:
            if values[item] is None:
                values[item] = values[ADULT_PRICES[item]] if item in ADULT_PRICES else Decimal(0)
        return values


class PeriodForm(forms.Form):
    last_day = DayField(label=_("Last day of the period"))


class TermsForm(forms.Form):
    days_to_pay = forms.IntegerField(label=_("Days to pay"), min_value=1, max_value=365, initial=30)
    terms = forms.CharField(
        label=_("How to pay"),
        help_text=_("Such as the bank account. It is printed on each statement."),
        max_length=1000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class PaymentForm(forms.Form):
    paid_on = DayField(label=_("Paid on"), required=False, help_text=_("Leave it empty if it is not paid."))
