"""How much of a long list of faults a person is shown."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

MAX_FAULTS_SHOWN = 50
MAX_FAULT_LENGTH = 3000


def first_faults(faults: Sequence[object], rest: str = "") -> list[str]:
    """The first faults in words, then a line that counts the others. `rest` is another wording of that line.

    A single further fault takes the place of that line, so a list that was cut once is not cut again.
    """
    if len(faults) <= MAX_FAULTS_SHOWN + 1:
        return [_shortened(str(fault)) for fault in faults]
    further = (rest or _("More errors, not shown: %(count)s.")) % {"count": len(faults) - MAX_FAULTS_SHOWN}
    return [*first_faults(faults[:MAX_FAULTS_SHOWN]), further]


def first_few(items: Sequence[str], separator: str) -> str:
    """The same for items that are listed within one sentence."""
    return separator.join(first_faults(items, _("and %(count)s more")))


def _shortened(fault: str) -> str:
    """Cut the middle, where a fault quotes the input. The line number and the advice are at its ends."""
    end = MAX_FAULT_LENGTH // 3
    return fault if len(fault) <= MAX_FAULT_LENGTH else f"{fault[:end]}…{fault[-end:]}"
