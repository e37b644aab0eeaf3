"""FIDE's blitz ratings (R), as they differ from the rapid ones."""

from dataclasses import dataclass
from fractions import Fraction

from federation.rulebooks.fide_rapid import FideRapid
from federation.rulebooks.text import gettext_noop as _


@dataclass(frozen=True)
class FideBlitz(FideRapid):
    code = "fide-blitz"
    title = _("FIDE blitz, 2024")
    articles = FideRapid.articles | {"minutes": "R1.1.2", "wrong_clock": "R1.1.2", "rounds_a_day": "R3.1.2"}

    speed = "blitz"
    clock_rule = _("Time control: %(given)s minutes (blitz is over 3 and up to 10).")
    clock_summary = _("Each player needs over 3 and up to 10 minutes for 60 moves.")

    rounds_a_day: int = 30

    def suits(self, minutes: Fraction) -> bool:
        return 3 < minutes <= 10
