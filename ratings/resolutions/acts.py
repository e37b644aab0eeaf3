from collections.abc import Mapping
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, change, lock_and_invalidate, require_officer
from federation.background.plans import Store, plan_and_store
from federation.models import RatingList
from federation.office.acts import check_list, enter_resolution
from federation.office.resolutions import amended_figures
from federation.web.shown import Seen, confirm
from ratings.models import WhatIf
from ratings.release.corrected import released
from ratings.resolutions import changes
from ratings.resolutions.what_if import compare


@transaction.atomic
def confirm_resolution(
    by: Actor,
    rating_list: RatingList,
    since: date,
    text: str,
    rulebook: str,
    figures: Mapping[str, int],
    seen: Seen,
) -> None:
    """Enter a resolution, if it changes just what its page showed."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    confirm(seen, lambda: changes.shown(rating_list, since, rulebook, figures))
    enter_resolution(by, rating_list, since, text, rulebook, figures)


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
            change(by, "What-if asked", trial, **asked)
            return trial

        return store

    return plan_and_store(plan)
