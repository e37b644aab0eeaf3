from django.utils.translation import gettext_lazy as _

from federation.audit.wording import (
    NOT_SHOWN,
    REWORDED_ACTS,
    Detail,
    describe,
    figure_words,
    month_words,
    rulebook_words,
)
from federation.models import RatingList
from ratings.models import Archive, Complaint, Correction, Edition, Follower, WhatIf


def _edition_name(edition: Edition) -> str:
    return _("%(period)s, edition %(number)s") % {"period": edition.period, "number": edition.number}


def _figures(figures: dict[str, int], trial: WhatIf | None) -> str:
    return "; ".join(figure_words(trial.rulebook if trial else "", figures))


describe(Edition, "", _edition_name, list=NOT_SHOWN, month=Detail(_("Month"), month_words))
describe(
    RatingList,
    first=Detail(_("First month"), month_words),
    last=Detail(_("Last month"), month_words),
    past_lists=_("Past lists"),
)
describe(
    Archive, _("Archive"), lambda archive: str(archive.rating_list), files=_("Files"), answers=_("Answers")
)
describe(Follower, _("Follower"))
describe(Correction, month=Detail(words=month_words))
describe(
    Complaint,
    games=_("Games"),
    is_confirmed=NOT_SHOWN,
    decided_by=NOT_SHOWN,
    decided_on=_("Decided on"),
    reasons=_("Reasons"),
    settled_on=NOT_SHOWN,
    corrected_month=Detail(_("Month"), month_words),
    waiver=_("Reason"),
    appeal=_("Text of the appeal"),
    appealed_on=_("Appealed on"),
    board_decided_on=_("Decided by the board on"),
    board_reasons=_("The board's reasons"),
)
describe(
    WhatIf,
    _("Proposal"),
    lambda trial: str(trial.rating_list),
    rulebook=Detail(_("Rulebook"), rulebook_words),
    figures=Detail(_("Figures"), _figures),
    months=_("Months replayed"),
)

REWORDED_ACTS.update({"What-if asked": _("Effect of other rules computed")})
