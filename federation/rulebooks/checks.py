"""Admission checks that several rulebooks share. Each rulebook passes its own article and figures."""

from collections.abc import Iterator, Sequence
from datetime import date

from federation.rulebooks.findings import FAILED, PASSED, Facts, Finding
from federation.rulebooks.terms import MATCH
from federation.rulebooks.text import Message, decimal
from federation.rulebooks.text import gettext_noop as _

Findings = Iterator[Finding]


def judge(check: str, article: str, passed: bool, message: Message, remedy: Message) -> Finding:
    return Finding(check, PASSED if passed else FAILED, article, message, None if passed else remedy)


def minutes(facts: Facts, article: str, least: int, bands: Sequence[tuple[int, int]] = ()) -> Findings:
    """`bands` are (rating, minutes): what the clock must give once anybody is rated that high."""
    if facts.clock is None:
        yield Finding("minutes", FAILED, article, Message(_("The file names no clock that can be read.")))
        return
    given = facts.clock.minutes
    needed = max([least, *(more for rating, more in bands if facts.top_rating >= rating)])
    if needed > least:
        text = _(
            "This clock gives %(given)s minutes; with a player rated %(rating)s it must give %(needed)s."
        )
    else:
        text = _("This clock gives %(given)s minutes; it must give %(needed)s.")
    figures = {"given": decimal(given), "needed": needed, "rating": facts.top_rating}
    remedy = Message(_("Use a clock that gives at least %(needed)s minutes for 60 moves."), figures)
    finding = judge("minutes", article, given >= needed, Message(text, figures), remedy)
    yield finding._replace(grave=given < least)


def rated_players(facts: Facts, article: str, needed: int) -> Finding:
    figures = {"rated": facts.rated, "players": len(facts.entrants), "needed": needed}
    text = _("%(rated)s of the %(players)s players have a rating; this round robin needs %(needed)s.")
    remedy = _("Add rated players, or play the event as a Swiss.")
    return judge("rated_players", article, facts.rated >= needed, Message(text, figures), Message(remedy))


def match(facts: Facts, article: str) -> Findings:
    if facts.kind == MATCH and facts.entrants:
        text = _("%(rated)s of the 2 players have a rating; a match needs both.")
        remedy = _("A player must get a first rating in another event before a match is rated.")
        yield judge(
            "match", article, facts.rated >= 2, Message(text, {"rated": facts.rated}), Message(remedy)
        )


def report_sent(facts: Facts, article: str, due: date) -> Findings:
    if facts.sent_on:
        text = Message(
            _("The report was sent on %(sent)s; it was due by %(due)s."), {"sent": facts.sent_on, "due": due}
        )
        remedy = Message(_("A late report needs the rating officer's exception."))
        yield judge("report_sent", article, facts.sent_on <= due, text, remedy)
