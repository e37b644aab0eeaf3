from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, require_officer
from federation.background.plans import Store, plan_and_store
from federation.models import RatingList
from federation.office.acts import check_list
from federation.office.resolutions import amended_figures
from ratings.models import WhatIf
from ratings.release.corrected import released
from ratings.resolutions.what_if import compare


def ask_what_if(
    by: Actor, rating_list: RatingList, years: int, rulebook: str, figures: Mapping[str, int]
) -> WhatIf:
    require_officer(by)
    check_list(rating_list.code, rulebook)
    if not (months := min(12 * years, released(rating_list).count() - 1)) > 0:
        raise ActError(_("This list has no rated month to replay yet."))
    asked = {"rulebook": rulebook, "figures": amended_figures(rulebook, figures), "months": months}

    def plan() -> Store[WhatIf]:
        trial = WhatIf(rating_list=rating_list, **asked)
        trial.result = compare(trial)

        def store() -> WhatIf:
            change(by, gettext_noop("What-if asked"), trial, **asked)
            return trial

        return store

    return plan_and_store(plan)
