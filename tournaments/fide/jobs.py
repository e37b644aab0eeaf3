"""Comparing with FIDE's list, which takes long in a month with many events."""

from datetime import date

from django.utils.translation import gettext_noop
from pydantic import TypeAdapter

from federation.acts import Actor, is_staff, require
from federation.background.kinds import Values, long_work
from tournaments.fide.published import Check, check_month

_CHECKS = TypeAdapter(list[Check])


@long_work(gettext_noop("Comparing with FIDE's list"))
def check(by: Actor, month: date) -> Values:
    require(is_staff(by))
    return {"checks": _CHECKS.dump_python(check_month(month), mode="json")}


def checks_in(result: Values) -> list[Check]:
    return _CHECKS.validate_python(result["checks"])
