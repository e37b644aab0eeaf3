from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ratings.privacy.offers import Chosen, Offer


class AlsoForm(forms.Form):
    also = forms.CharField(
        label=_("Other names to look for"),
        help_text=_(
            "A nickname, a former name, or the name of a player who is erased already. "
            "Put ; between names. They are not kept."
        ),
        max_length=300,
        required=False,
    )


class OffersForm(AlsoForm):
    """A tick for each offer, and the text that would take its place."""

    offered = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, offers: Sequence[Offer], posted: QueryDict) -> None:
        """Offers that the page already had keep the officer's input. New ones get their proposed values."""
        data, before = posted.copy(), posted.get("offered", "").split()
        super().__init__(data)
        self.offers = offers
        for offer in offers:
            self.fields[offer.key] = forms.BooleanField(label=offer.label, required=False)
            if offer.proposed is not None:
                widget = forms.TextInput if offer.longest else forms.Textarea({"rows": 2})
                self.fields[f"{offer.key}-text"] = forms.CharField(
                    label=_("Replace it with"), max_length=offer.longest, required=False, widget=widget
                )
            if offer.key not in before:
                data[offer.key], data[f"{offer.key}-text"] = "on" * offer.is_likely, offer.proposed or ""
        data["offered"] = " ".join(offer.key for offer in offers)

    def rows(self) -> Iterator[tuple[Offer, forms.BoundField, Any]]:
        for offer in self.offers:
            yield offer, self[offer.key], offer.proposed is not None and self[f"{offer.key}-text"]

    def chosen(self) -> Chosen:
        ticked = (offer.key for offer in self.offers if self.cleaned_data[offer.key])
        return {key: self.cleaned_data.get(f"{key}-text", "") for key in ticked}


class ErasureForm(OffersForm):
    is_one_person = forms.BooleanField(
        label=_("These entries are one person. Erase them all."), required=False
    )
    national_id = forms.CharField(label=_("To confirm, type the player's id"), required=False)
