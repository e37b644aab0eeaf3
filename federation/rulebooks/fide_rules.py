"""Which of FIDE's own regulations fits an event, whatever the rules of the office's list."""

from datetime import date

from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.fide_2014 import Fide2014
from federation.rulebooks.fide_2024 import Fide2024
from federation.rulebooks.fide_blitz import FideBlitz
from federation.rulebooks.fide_rapid import FideRapid
from federation.rulebooks.rules import Rules, Version

STANDARD = Rules([Version(date.min, Fide2014.code), Version(date(2024, 3, 1), Fide2024.code)])
RAPID, BLITZ = Rules.always(FideRapid.code), Rules.always(FideBlitz.code)


def fide_rules(clock: Clock | None) -> Rules:
    """A clock that is too short for any list gets the blitz rules, which say so."""
    if clock is None or clock.minutes >= Fide2024.least_minutes:
        return STANDARD
    return RAPID if FideRapid().suits(clock.minutes) else BLITZ


def fide_rulebook(clock: Clock | None, first_day: date) -> Fide2014:
    rulebook = fide_rules(clock).on(first_day)
    assert isinstance(rulebook, Fide2014)
    return rulebook
