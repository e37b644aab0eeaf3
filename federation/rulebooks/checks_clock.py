"""Admission checks of the time control and of the play in a day."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from federation.rulebooks.checks import Findings, judge
from federation.rulebooks.findings import FAILED, WARNING, Facts, Finding
from federation.rulebooks.terms import WHOLE
from federation.rulebooks.text import Message, decimal
from federation.rulebooks.text import gettext_noop as _

LONGER_CLOCK = _("Use a time control that gives at least %(needed)s minutes for 60 moves.")


class ClockBand(NamedTuple):
    """The minutes that a clock must give once a player is rated `from_rating` or more."""

    from_rating: int
    minutes: int


def minutes(facts: Facts, article: str, least: int, bands: Sequence[tuple[int, int]] = ()) -> Findings:
    """Check that the clock gives at least `least` minutes, or more if one of the `bands` applies.

    `bands` are in rising order. Each is a `ClockBand` or a plain (rating, minutes) tuple.
    """
    if facts.clock is None:
        message = Message(_("The file gives no time control that can be read."))
        yield Finding("minutes", FAILED, article, message, Message(_("Give the time control that was used.")))
        return
    given = facts.clock.minutes
    named_bands = [ClockBand(*band) for band in bands]
    needed = max([least, *(band.minutes for band in named_bands if facts.top_rating >= band.from_rating)])
    if needed > least:
        text = _(
            "Time control: %(given)s minutes (at least %(needed)s needed with a player rated %(rating)s)."
        )
    else:
        text = _("Time control: %(given)s minutes (at least %(needed)s needed).")
    values = {"given": decimal(given), "needed": needed, "rating": facts.top_rating}
    remedy = Message(LONGER_CLOCK, values)
    finding = judge("minutes", article, given >= needed, Message(text, values), remedy)
    yield finding._replace(grave=given < least)
    out_of_reach = [band for band in named_bands if given < band.minutes]
    if given >= needed and out_of_reach and not facts.entrants:
        yield _rating_limit_warning(article, out_of_reach[0])


def _rating_limit_warning(article: str, band: ClockBand) -> Finding:
    values = {"highest": band.from_rating - 1, "rating": band.from_rating, "needed": band.minutes}
    text = _("This time control is long enough only for players rated up to %(highest)s.")
    remedy = _("If anyone rated %(rating)s or more may enter, give at least %(needed)s minutes.")
    return Finding("rating_limit", WARNING, article, Message(text, values), Message(remedy, values))


def first_control(facts: Facts, article: str, move: int) -> Findings:
    if facts.clock and (control := facts.clock.first_control):
        values = {"control": control, "move": move}
        text = _("First time control: at move %(control)s (move %(move)s is required).")
        remedy = _("Put the first time control at move %(move)s, or use one period for the whole game.")
        yield judge("first_control", article, control == move, Message(text, values), Message(remedy, values))


def rounds_in_a_day(facts: Facts) -> int:
    """The number of rounds on the busiest day. Without a full schedule it is a lower bound, possibly 0."""
    scheduled = max(Counter(facts.round_days).values(), default=0)
    if facts.scope != WHOLE or len(facts.round_days) >= facts.rounds:
        return scheduled
    return max(scheduled, -(-facts.rounds // facts.event_days))


def play_in_a_day(facts: Facts, article: str, hours: int) -> Findings:
    rounds = rounds_in_a_day(facts)
    if facts.clock is None or not rounds:
        return
    game, limit = 2 * facts.clock.minutes, 60 * hours
    values = {"rounds": rounds, "play": decimal(rounds * game), "limit": limit, "hours": hours}
    if facts.round_days:
        text = _(
            "Rounds on the busiest day: %(rounds)s, or %(play)s minutes of play. "
            "The limit is %(limit)s minutes (%(hours)s hours)."
        )
    else:
        text = _(
            "Rounds on the busiest day, if evenly spread: %(rounds)s, or %(play)s minutes of play. "
            "The limit is %(limit)s minutes (%(hours)s hours)."
        )
    if game <= limit:
        remedy = _("Play fewer rounds a day (at most %(most)s), or use a shorter time control.")
    else:
        remedy = _("Use a shorter time control.")
    remedy_message = Message(remedy, {"most": limit // game})
    yield judge("play_in_a_day", article, rounds * game <= limit, Message(text, values), remedy_message)
