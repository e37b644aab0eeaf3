"""Admission checks of the time control and of the play in a day."""

from collections import Counter
from collections.abc import Sequence

from federation.rulebooks.checks import Findings, judge
from federation.rulebooks.findings import FAILED, WARNING, Facts, Finding
from federation.rulebooks.terms import WHOLE
from federation.rulebooks.text import Message, decimal
from federation.rulebooks.text import gettext_noop as _

LONGER_CLOCK = _("Use a clock that gives at least %(needed)s minutes for 60 moves.")


def minutes(facts: Facts, article: str, least: int, bands: Sequence[tuple[int, int]] = ()) -> Findings:
    """`bands` are rising (rating, minutes): what the clock must give once anybody is rated that high."""
    if facts.clock is None:
        message = Message(_("The file names no clock that can be read."))
        yield Finding("minutes", FAILED, article, message, Message(_("Give the clock that was used.")))
        return
    given = facts.clock.minutes
    needed = max([least, *(more for rating, more in bands if facts.top_rating >= rating)])
    if needed > least:
        text = _(
            "This clock gives %(given)s minutes; with a player rated %(rating)s it must give %(needed)s."
        )
    else:
        text = _("This clock gives %(given)s minutes; it must give %(needed)s.")
    values = {"given": decimal(given), "needed": needed, "rating": facts.top_rating}
    remedy = Message(LONGER_CLOCK, values)
    finding = judge("minutes", article, given >= needed, Message(text, values), remedy)
    yield finding._replace(grave=given < least)
    out_of_reach = [band for band in bands if given < band[1]]
    if given >= needed and out_of_reach and not facts.entrants:
        yield _rating_limit(article, *out_of_reach[0])


def _rating_limit(article: str, rating: int, needed: int) -> Finding:
    values = {"highest": rating - 1, "rating": rating, "needed": needed}
    text = _("This clock is good for players rated up to %(highest)s.")
    remedy = _("If anyone rated %(rating)s or more may enter, give at least %(needed)s minutes.")
    return Finding("rating_limit", WARNING, article, Message(text, values), Message(remedy, values))


def first_control(facts: Facts, article: str, move: int) -> Findings:
    if facts.clock and (control := facts.clock.first_control):
        values = {"control": control, "move": move}
        text = _("The first time control is at move %(control)s; it must be at move %(move)s.")
        remedy = _("Put the first time control at move %(move)s, or use one period for the whole game.")
        yield judge("first_control", article, control == move, Message(text, values), Message(remedy, values))


def rounds_in_a_day(facts: Facts) -> int:
    """The busiest day's rounds. Without a full schedule it is a sure lower bound, which may be 0."""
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
        remedy = _("Keep the rounds of a day to %(most)s, or use a shorter clock.")
    else:
        remedy = _("Use a shorter clock.")
    mend = Message(remedy, {"most": limit // game})
    yield judge("play_in_a_day", article, rounds * game <= limit, Message(text, values), mend)
