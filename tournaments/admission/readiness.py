"""What the arbiter must settle before a report can be sent. No exception lifts these."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from federation.files.faults import MAX_FAULTS_SHOWN
from federation.office.current import today
from federation.rulebooks.calculation import counting
from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.terms import MATCH, ROUND_ROBIN, SWISS, TEAM, WHOLE
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.split_players import ONE_LINE
from tournaments.leagues import findings as cards
from tournaments.reports import particulars, parts
from tournaments.reports.doubtful_results import open_doubts
from tournaments.reports.preview import Preview, key_of
from tournaments.reports.versions import sent_before


def points_disagree(preview: Preview) -> bool:
    """Whether the points column contradicts the results, where it matters who won (S7.5)."""
    report = preview.report
    if (
        report.event.elsewhere
        or not preview.rulebook.protects_winners
        or report.kind not in (SWISS, ROUND_ROBIN)
        or report.scope != WHOLE
    ):
        return False
    totals = counting.half_points(list(preview.played.games))
    return any(entry.half_points not in (None, totals[key_of(entry)]) for entry in preview.participants)


def replaced_games(preview: Preview) -> dict[int, Listed]:
    """Return, for each other part, the games that this file reports differently."""
    found = defaultdict(list)
    for part, old, new in preview.overlap.differences:
        if new:
            # Without a round, a day or the same players, the replacement is only a guess.
            found[part].append(f"{old} → {new if new.round or new.day or old.sides == new.sides else '?'}")
    return {part: Listed(games) for part, games in found.items()}


def faults(preview: Preview) -> Iterator[Finding]:
    for check, text, values in _faults(preview):
        remedy = ONE_LINE if check == "twice" else None
        yield Finding(check, FAILED, "", Message(text, values), remedy, excusable=False)
    yield from cards.faults(preview.report)


def _faults(preview: Preview) -> Iterator[tuple[str, str, dict[str, object]]]:
    played = preview.played
    names = {key_of(entry): entry.name for entry in preview.participants}
    if unknown := [entry.name for entry in preview.participants if not entry.is_identified]:
        yield (
            "identities",
            _("These players have not been identified yet: %(names)s."),
            {"names": Listed(unknown)},
        )
    for _game, doubt in islice(open_doubts(preview.report), MAX_FAULTS_SHOWN):
        yield "doubtful_result", doubt.text, dict(doubt.values)
    if unfinished := [game for game in played.games if RESULTS[game.result].how == UNFINISHED]:
        games = Listed(f"{names[game.white]} – {names[game.black or 0]}" for game in unfinished)
        yield "unfinished", _("These games have no result yet: %(games)s."), {"games": games}
    # The only card of a part that was sent may have been struck out since.
    may_be_empty = preview.report.from_cards and sent_before(preview.report)
    if not any(game.black for game in played.games) and not may_be_empty:
        if preview.report.games.filter(in_other_part=True).exclude(black=None).exists():
            yield "no_games", _("This part has no new result. Its games belong to other parts."), {}
        else:
            yield "no_games", _("The report has no games yet."), {}
    for part, differences in replaced_games(preview).items() if not preview.overlap.is_sent_again else ():
        text = _(
            "This file differs from part %(part)s, which has these games already: %(games)s. Send it as the "
            "corrected version of part %(part)s first, or put the games back as they were. If they are new "
            "games, add their dates, or number their rounds as in the whole event."
        )
        yield "earlier_part", text, {"part": part, "games": differences}
    if parts.mixes_whole_and_parts(preview.report):
        yield "scope", _("This event cannot be rated both as a whole and in parts."), {}
    # Only a team event can hold one person twice: a reserve who appears for two teams.
    twice = {game.white for game in played.games if game.white == game.black}
    if played.kind != TEAM:
        twice |= {key for key, times in Counter(map(key_of, preview.participants)).items() if times > 1}
    if twice:
        text = _("Two participants are matched to one person: %(names)s.")
        yield "twice", text, {"names": Listed(names[key] for key in twice)}
    if (played.kind == MATCH) != (len(played.players) == 2) and played.kind != TEAM and not played.elsewhere:
        text = _(
            "A match has exactly two players, and any other kind of event has more. This one has "
            "%(players)s. Check the kind of event."
        )
        yield "kind", text, {"players": len(played.players)}
    for label, days in particulars.unsettled_days(preview.report):
        text = _(
            "The file's date (%(label)s) can be read in more than one way: %(days)s. Choose one under "
            "“Change dates, kind or time control”, or correct the file."
        )
        yield "days", text, {"label": label, "days": " / ".join(days)}
    if clocks := particulars.unsettled_clocks(preview.report):
        text = _(
            "The file gives more than one time control: %(clocks)s. Choose one under "
            "“Change dates, kind or time control”, or correct the file."
        )
        yield "two_clocks", text, {"clocks": " / ".join(clocks)}
    if played.last_day > today():
        yield "future", _("The last day, %(day)s, has not come yet."), {"day": played.last_day}
    if played.winners is None and points_disagree(preview):
        yield "winners", _("The points column disagrees with the results. Say who won."), {}
