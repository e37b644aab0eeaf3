from django import template

from federation.rulebooks.findings import PASSED
from tournaments.admission.verdicts import Verdict

register = template.Library()


@register.filter
def to_act_on(verdicts: list[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.outcome != PASSED and not verdict.exception]


@register.filter
def passed(verdicts: list[Verdict]) -> list[Verdict]:
    """With those that an exception lets pass."""
    return [verdict for verdict in verdicts if verdict.outcome == PASSED or verdict.exception]
