"""Signs that a file is not this event's, or that the event is not what it was registered as."""

from collections.abc import Iterator
from dataclasses import replace

from federation.rulebooks.calculation import counting, round_robin
from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.terms import ROUND_ROBIN, SWISS, TEAM, WHOLE
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.models import Event, Report
from tournaments.readers.titles import speeds_in, years_in
from tournaments.reports.particulars import read_back
from tournaments.reports.preview import Preview

OLDEST_FILE_YEARS = 10  # An earlier "year" is more likely a rating, or the year in which a club was founded.
_CHECK_THE_FILE = Message(_("Check that this is the right file."))


def failures(report: Report) -> Iterator[Finding]:
    if (events := report.stated.get("events", 1)) > 1:
        text = _("The file's games name %(count)s different events.")
        remedy = Message(_("Send only this event's games. If they all belong to it, ask for an exception."))
        yield Finding("several_events", FAILED, "", Message(text, {"count": events}), remedy)


def warnings(preview: Preview) -> Iterator[Finding]:
    if other := Event.objects.filter(pk=preview.report.stated.get("other_event") or 0).first():
        text = _("The file has the name of another event: “%(name)s”, for the list “%(list)s”.")
        yield Finding(
            "other_event", WARNING, "", Message(text, {"name": other.name, "list": other.rating_list})
        )
    yield from _other_speed(preview)
    yield from _other_time(preview.report)
    yield from _round_robin_as_swiss(preview)
    yield from _separate_groups(preview)
    if preview.report.stated.get("kind") == [TEAM] and preview.report.kind in (SWISS, ROUND_ROBIN):
        text = _("The file is of a team event, but it is rated as an individual one.")
        remedy = Message(_("If teams played, say so under “Change dates, kind or time control”."))
        yield Finding("team_file", WARNING, "", Message(text), remedy)


def _other_speed(preview: Preview) -> Iterator[Finding]:
    """A clock in the file is better evidence than a word, and the rulebook checks that."""
    report = preview.report
    if preview.rulebook.gives_entry_ratings:  # Such a list mixes the speeds.
        return
    named = set(report.stated.get("speeds", ())) - set(speeds_in([report.event.name]))
    if named and preview.rulebook.speed not in named and not report.stated.get("clock"):
        text = _(
            "The file names a speed of play (standard, rapid or blitz) that does not match the list "
            "“%(list)s”."
        )
        message = Message(text, {"list": report.event.rating_list})
        yield Finding("other_speed", WARNING, "", message, _CHECK_THE_FILE)


def _other_time(report: Report) -> Iterator[Finding]:
    event, stated = report.event, read_back(report.stated)
    if stated["first_day"] and stated["last_day"]:
        is_outside = min(stated["first_day"]) > event.last_day or max(stated["last_day"]) < event.first_day
        if is_outside and not report.part:
            text = _("The file's days lie outside the registered days.")
            yield Finding("other_time", WARNING, "", Message(text), _CHECK_THE_FILE)
        return
    year = event.first_day.year
    named = {each for each in report.stated.get("years", ()) if each >= year - OLDEST_FILE_YEARS}
    if named and max(named) < year and not named & set(years_in([event.name])):
        text = _("The file's title names an earlier year: %(years)s.")
        message = Message(text, {"years": Listed(map(str, sorted(named)))})
        yield Finding("other_time", WARNING, "", message, _CHECK_THE_FILE)


def _separate_groups(preview: Preview) -> Iterator[Finding]:
    """Each has its own winner, and may be a round robin. After two rounds any Swiss may fall apart."""
    played, rulebook = preview.played, preview.rulebook
    matters = rulebook.protects_winners or rulebook.has_round_robin_method
    if not matters or played.kind != SWISS or played.scope != WHOLE or played.elsewhere or played.rounds < 3:
        return
    group_of = {player: {player} for player in played.players}
    for game in played.games:
        if game.black and group_of[game.white] is not group_of[game.black]:
            smaller, larger = sorted((group_of[game.white], group_of[game.black]), key=len)
            larger |= smaller
            group_of |= dict.fromkeys(smaller, larger)
    if (count := len({id(group) for group in group_of.values() if len(group) > 2})) > 1:
        text = _("The players form %(count)s groups that never meet. Each group is an event of its own.")
        remedy = Message(_("If they played in separate groups, register and report each by itself."))
        yield Finding("separate_groups", WARNING, "", Message(text, {"count": count}), remedy)


def _round_robin_as_swiss(preview: Preview) -> Iterator[Finding]:
    """The kind matters where a round robin's unrated players get a rating for the event."""
    if preview.played.kind == SWISS:
        rulebook, start = preview.rulebook, preview.start_ratings
        event = replace(preview.played, kind=ROUND_ROBIN)
        if round_robin.applies(rulebook, event, start, counting.reasons_left_out(rulebook, event, start)):
            text = _(
                "Everybody has played everybody, but the event is entered as a Swiss. As a round robin it "
                "would give different ratings."
            )
            remedy = Message(_("If it was a round robin, say so under “Change dates, kind or time control”."))
            yield Finding("all_play_all", WARNING, "", Message(text), remedy)
