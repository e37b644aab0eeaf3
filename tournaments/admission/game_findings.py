"""Findings on games that are duplicated or missing, across all parts of an event.

Most of the findings that prevent sending a report are in `readiness`.
"""

from collections.abc import Iterator
from functools import partial

from federation.rulebooks.calculation import counting
from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import MATCH, PART, TEAM, PlayedEvent
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.listing import if_any
from tournaments.admission.readiness import replaced_games
from tournaments.reports.overlap import Overlap
from tournaments.reports.preview import Preview
from tournaments.reports.same_games import Compared
from tournaments.reports.whole_event import WholeEvent

_OWN_DAYS = Message(
    _("If they are new games, add their dates, or number their rounds as in the whole event.")
)
_ADD_OR_ASK = Message(
    _("Add the missing games. If they were never played, ask for the rating officer's exception.")
)
_ADD = Message(_("Add the missing games, if they were played."))
_failure = partial(if_any, outcome=FAILED, grave=True)


def findings(preview: Preview, *, warn: bool = True) -> Iterator[Finding]:
    event = WholeEvent(preview.report)
    dropped = event.dropped()
    yield from _missing_games(event, dropped)
    yield from _duplicated_games(event, preview.overlap)
    yield from _after_a_decided_match(event, preview)
    if warn:
        yield from _maybe_missing(event, dropped)
        yield from _maybe_misplaced(event, preview)


def _missing_games(event: WholeEvent, dropped: list[Compared]) -> Iterator[Finding]:
    text = _("No game of these rounds is reported: %(games)s.")
    yield from _failure(
        "missing_rounds", text, _ADD_OR_ASK, grave=bool(event.report.part), games=event.missing_rounds()
    )
    text = _("Games between these players are missing from all parts: %(games)s.")
    yield from _failure("unmet_pairs", text, _ADD_OR_ASK, games=event.unmet_pairs())
    text = _("These games were reported for activity only, and this report lacks them: %(games)s.")
    yield from _failure("only_active", text, _ADD_OR_ASK, games=event.reported_only_for_activity())
    text = _("Another part left these games to this one. Without them, no part would rate them: %(games)s.")
    yield from _failure("abandoned", text, _ADD_OR_ASK, games=event.left_to_this_part(dropped))


def _duplicated_games(event: WholeEvent, overlap: Overlap) -> Iterator[Finding]:
    part = event.report.part
    text = _("In these games, a player has another game of the same round in another part: %(games)s.")
    yield from _failure("round_twice", text, _OWN_DAYS, games=overlap.clashes)
    text = _("Another part has the same pairing or day, so these games may be reported already: %(games)s.")
    yield from _failure("met_before", text, _OWN_DAYS, games=overlap.met_before)
    text = _("Another part has games with the same players, colours and results: %(games)s.")
    remedy = Message(
        _(
            "Take them out, or correct their rounds and dates. If they really are new games, ask for an "
            "exception."
        )
    )
    yield from _failure("repeated", text, remedy, games=event.repeated())
    text = _("These players have more games than the event has rounds: %(games)s.")
    remedy = Message(
        _(
            "Take out the games that are there twice. If more rounds were played than registered, ask for "
            "an exception."
        )
    )
    yield from _failure(
        "too_many_games", text, remedy, grave=bool(part), games=event.players_with_too_many_games()
    )
    text = _("These games are already in an earlier part, so they would not be rated here: %(games)s.")
    # If there are clashes too, the file counts its rounds from 1, and an exception would drop new games.
    for finding in _failure("partly_repeated", text, _OWN_DAYS, games=overlap.doubtful):
        yield finding._replace(excusable=not overlap.clashes)
    if overlap.is_another_file:
        text = _(
            "Most games of part %(part)s are not in this version. It must hold the whole part, and no other."
        )
        yield Finding("another_file", FAILED, "", Message(text, {"part": part}), grave=True)


def _after_a_decided_match(event: WholeEvent, preview: Preview) -> Iterator[Finding]:
    """A part is rated on its own, so its calculation cannot know what the other parts decided (F6.5)."""
    report = preview.report
    if report.kind == MATCH and report.scope == PART and not report.late_games_count:
        text = _("With the other parts, the match was decided before these games: %(games)s.")
        remedy = Message(_("The officer leaves them out or, if that was asked beforehand, lets them count."))
        late = event.after_the_decision()
        games = (each for each in late if not each.game.left_out and RESULTS[each.game.result].how == PLAYED)
        yield from _failure("decided_earlier", text, remedy, games=games)


def _maybe_missing(event: WholeEvent, dropped: list[Compared]) -> Iterator[Finding]:
    text = _("These rounds have fewer games than the others: %(games)s.")
    yield from if_any("short_rounds", text, _ADD, games=event.short_rounds())
    text = _("A member has no game in these rounds: %(games)s.")
    yield from if_any("not_handed_in", text, _ADD, games=event.rounds_not_handed_in())
    text = _("These players have neither a game nor a bye in the round in brackets: %(games)s.")
    yield from if_any("empty_boards", text, _ADD, games=event.empty_boards())
    text = _("These players have neither a game nor a bye in the last round: %(names)s.")
    remedy = Message(
        _("Unless they withdrew, the file was saved before all results were in. Send the final file.")
    )
    yield from if_any("blank_last_round", text, remedy, names=event.blank_in_last_round())
    text = _("An earlier version had these games, and this one lacks them: %(games)s.")
    yield from if_any("dropped", text, games=dropped)
    text = _("These parts were returned. Their games are not rated until they are sent again: %(games)s.")
    yield from if_any("returned_parts", text, games=event.returned_parts())
    if event.report.ends_event:
        text = _("These postponed games have no result in any part: %(games)s.")
        yield from if_any("never_played", text, games=event.postponed())
        rounds = max(event.rounds, event.report.event.rounds)
        if (count := event.rounds_reported()) and count < rounds:
            text = _("Rounds with reported games: %(count)s. The event has %(rounds)s.")
            yield Finding("few_rounds", WARNING, "", Message(text, {"count": count, "rounds": rounds}), _ADD)


def _played_again(event: WholeEvent, played: PlayedEvent) -> Iterator[Finding]:
    """Two who meet only each other have played a match. At home, `readiness` fails any other kind."""
    if len(played.players) != 2 or played.kind == TEAM:
        text = _("These games appear twice in the report, with the same players and result: %(games)s.")
        remedy = Message(_("If a game was played only once, take out the copy."))
        yield from if_any("typed_twice", text, remedy, games=event.typed_twice())
    elif played.elsewhere and played.kind != MATCH and len(played.games) > 1:
        text = _("All the games are against one opponent, but the event is not entered as a match.")
        remedy = Message(
            _("A match is rated by other rules. If it was one, the officer must change its kind.")
        )
        yield Finding("maybe_match", WARNING, "", Message(text), remedy)


def _maybe_misplaced(event: WholeEvent, preview: Preview) -> Iterator[Finding]:
    overlap = preview.overlap
    reasons = (
        counting.reasons_left_out(preview.rulebook, preview.played, preview.start_ratings)
        if preview.played.kind == MATCH
        else []
    )
    if late := reasons.count("match_decided"):
        text = _(
            "Games played after this match of %(rounds)s games was decided, which do not count: %(count)s."
        )
        yield Finding(
            "match_decided", WARNING, "", Message(text, {"rounds": preview.played.rounds, "count": late})
        )
    yield from _played_again(event, preview.played)
    text = _("Another part has these games, and this file does not. They stay as reported: %(games)s.")
    yield from if_any("not_repeated", text, games=[each.old for each in overlap.differences if not each.new])
    text = _(
        "These games were postponed, or played after this part's last day. They are not in it: %(games)s."
    )
    yield from if_any("later_games", text, Message(_("Report them in a later part.")), games=overlap.later)
    for part, games in replaced_games(preview).items() if overlap.is_sent_again else ():
        text = _("This file differs from part %(part)s too. That part stays as it is: %(games)s.")
        yield from if_any("other_part", text, part=part, games=games)
