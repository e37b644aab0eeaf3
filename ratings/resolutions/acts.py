from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, require_officer
from federation.models import RatingList
from federation.office.acts import check_list
from federation.office.resolutions import amended_figures
from ratings.models import WhatIf
from ratings.release.replay import released


@transaction.atomic
def ask_what_if(
    by: Actor, rating_list: RatingList, years: int, rulebook: str, figures: Mapping[str, int]
) -> WhatIf:
    require_officer(by)
    check_list(rating_list.code, rulebook)
    if not (months := min(12 * years, released(rating_list).count() - 1)) > 0:
        raise ActError(_("This list has no rated month to replay yet."))
    trial = WhatIf(rating_list=rating_list)
    figures = amended_figures(rulebook, figures)
    change(by, gettext_noop("What-if asked"), trial, rulebook=rulebook, figures=figures, months=months)
    return trial
