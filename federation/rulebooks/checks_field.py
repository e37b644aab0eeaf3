"""Admission checks of who plays, and of whether a report shows them all."""

from federation.rulebooks.checks import Findings, judge
from federation.rulebooks.findings import WARNING, Facts, Finding
from federation.rulebooks.terms import MATCH, ROUND_ROBIN, SWISS, WHOLE
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

NAMES_SHOWN = 10


def rated_players(facts: Facts, article: str, needed: int, rule: Message) -> Findings:
    """Check that a round robin has enough rated players. Until they are known, show `rule` as a warning."""
    if facts.kind != ROUND_ROBIN:
        return
    if not facts.entrants:
        remedy = _("Check the players' ratings before the first round.")
        yield Finding("rated_players", WARNING, article, rule, Message(remedy))
        return
    values = {"rated": facts.rated, "players": len(facts.entrants), "needed": needed}
    text = _(
        "Players with a rating: %(rated)s of %(players)s (at least %(needed)s needed in this round robin)."
    )
    remedy = _("Add rated players, or play the event as a Swiss.")
    yield judge("rated_players", article, facts.rated >= needed, Message(text, values), Message(remedy))


def match(facts: Facts, article: str) -> Findings:
    if facts.kind != MATCH:
        return
    remedy = Message(_("A player must get a first rating in another event before a match is rated."))
    if facts.report or len(facts.entrants) >= 2:
        text = _("Players with a rating: %(rated)s of 2 (both needed in a match).")
        yield judge("match", article, facts.rated >= 2, Message(text, {"rated": facts.rated}), remedy)
    else:
        text = _("A match is rated only if both players have a rating.")
        yield Finding("match", WARNING, article, Message(text), remedy)


def completeness(facts: Facts, article: str) -> Findings:
    """A part or an activity report is incomplete by its nature, and is not checked."""
    report = facts.report
    if report is None or report.scope != WHOLE:
        return
    if facts.kind == ROUND_ROBIN:
        text = _("Pairings of this round robin without a result: %(missing)s.")
        all_there = _("Every game of the round robin has a result.")
        message = Message(text if report.missing_games else all_there, {"missing": report.missing_games})
        remedy = _("Give every pairing its result; enter a game that was not played as a forfeit.")
        yield judge("missing_games", article, not report.missing_games, message, Message(remedy))
        if report.extra_games:
            text = _("Games for each pair in this round robin: %(cycles)s. Games beyond that: %(extra)s.")
            message = Message(text, {"cycles": facts.cycles, "extra": report.extra_games})
            remedy = _("Check the pairings. If it was a double round robin, correct the number of rounds.")
            yield judge("extra_games", article, False, message, Message(remedy))
    if facts.kind in (SWISS, ROUND_ROBIN) and 2 * report.lone_players > len(facts.entrants):
        text = _(
            "%(lone)s of the %(players)s players have a single game. "
            "This looks like the results of a few players, not of the whole event."
        )
        message = Message(text, {"lone": report.lone_players, "players": len(facts.entrants)})
        yield judge("lone_players", article, False, message, Message(_("Report every player's games.")))
    if missing := report.missing_players:
        names = "; ".join(missing[:NAMES_SHOWN]) + ("; …" if len(missing) > NAMES_SHOWN else "")
        text = _("On the entry list but not in the report (%(count)s): %(names)s.")
        message = Message(text, {"count": len(missing), "names": names})
        remedy = _("If they played, add their games. If they withdrew before round 1, all is well.")
        yield Finding("missing_players", WARNING, article, message, Message(remedy))


def round_by_round(facts: Facts, article: str) -> Findings:
    if facts.report and facts.kind == SWISS:
        if facts.report.has_rounds:
            text = _("The report gives the results round by round.")
        else:
            text = _("The report is a grid without rounds; a Swiss must be reported round by round.")
        remedy = Message(_("Send the pairing program's TRF file, or a table with a column for each round."))
        yield judge("round_by_round", article, facts.report.has_rounds, Message(text), remedy)
