"""Checks for likely mistakes that no article names, but that cause the officer the most work."""

from collections.abc import Iterator
from datetime import date, timedelta

from federation.rulebooks.findings import WARNING, Finding
from federation.rulebooks.outcomes import named_game, outcome
from federation.rulebooks.results import SHORT_OF_A_POINT
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from players.privacy.publication import is_public
from players.search.names import fold
from tournaments.admission.duplicates import WAITING_OR_APPROVED
from tournaments.admission.listing import if_any
from tournaments.models import Game, Participant, Report
from tournaments.reports.preview import Preview, key_of
from tournaments.review.rulings import rulings_on

LARGE_GAIN = 100
_CHECK_IDENTITY = Message(_("Check that the right person was matched, and that the results are right."))


def _correction(game: Game) -> Message:
    names = game.names()
    values = {
        "game": named_game(game.round, game.result, *names),
        "before": outcome(game.result_in_file, *names),
    }
    return Message(_("%(game)s (in the file: %(before)s)"), values)


def warnings(preview: Preview) -> Iterator[Finding]:
    yield from _in_two_places(preview)
    yield from _large_gains(preview)
    if corrected := preview.report.games.exclude(result_in_file="")[: Listed.SHOWN + 1]:
        changes = Listed(map(_correction, corrected))
        text = _("These results were corrected by hand, and differ from the file: %(games)s.")
        yield Finding("mended", WARNING, "", Message(text, {"games": changes}))
    short = preview.report.games.filter(result__in=SHORT_OF_A_POINT, in_other_part=False)[: Listed.SHOWN + 1]
    text = _(
        "In these games the two scores add up to less than one point. Check that the arbiter decided this: "
        "%(games)s."
    )
    yield from if_any(
        "short_of_a_point",
        text,
        games=(named_game(game.round, game.result, *game.names()) for game in short),
    )
    yield from _ruling_warnings(preview.report)
    if approved := preview.report.approved_version:
        text = _("Once approved, this version replaces the approved version %(version)s.")
        yield Finding("replaces", WARNING, "", Message(text, {"version": approved.version}))


def _ruling_warnings(report: Report) -> Iterator[Finding]:
    rulings = rulings_on(report)
    if lost := [ruling for ruling, game in rulings.items() if ruling.game and not game]:
        text = _("The officer ruled on games that this version does not have: %(games)s.")
        remedy = Message(_("If one is here under other names, the officer must leave it out again."))
        yield Finding("lost_ruling", WARNING, "", Message(text, {"games": Listed(lost)}), remedy)
    if applied := [ruling for ruling in rulings if ruling not in lost]:
        yield Finding(
            "rulings",
            WARNING,
            "",
            Message(_("The officer has ruled: %(games)s."), {"games": Listed(applied)}),
        )


def _playing_days(report: Report) -> set[date]:
    """Without a schedule, the days are known only if the event has no more days than rounds."""
    length = (report.last_day - report.first_day).days + 1
    every_day = (
        {report.first_day + timedelta(days) for days in range(length)} if length <= report.rounds else set()
    )
    return set(report.schedule.values()) or every_day


def may_share_a_day(one: Report, other: Report) -> bool:
    """Whether play may have fallen on the same day, by the playing days where they are known."""

    def plays_during(report: Report, span: Report) -> bool:
        days = _playing_days(report)
        return not days or any(span.first_day <= day <= span.last_day for day in days)

    overlaps = one.first_day <= other.last_day and other.first_day <= one.last_day
    return overlaps and plays_during(one, other) and plays_during(other, one)


def _in_two_places(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    others = (
        Participant.objects.filter(player__in=[player for player in preview.played.players if player > 0])
        .filter(
            report__state__in=WAITING_OR_APPROVED,
            report__first_day__lte=report.last_day,
            report__last_day__gte=report.first_day,
        )
        .exclude(report__event=report.event)
        .select_related("report__event", "player")
    )
    days, here = _playing_days(report), fold(report.event.city)

    def clash(other: Report) -> bool:
        if report.event.elsewhere != other.event.elsewhere:  # They may be one event, under two names.
            return may_share_a_day(report, other)
        return bool(days & _playing_days(other)) and not (here and here == fold(other.event.city))

    written = {entry.player_id: entry.name for entry in preview.participants}
    clashes = [
        f"{entry.player} ({entry.report.name})"
        if entry.player and is_public(entry.player)
        else written[entry.player_id]
        for entry in others
        if clash(entry.report)
    ]
    if clashes:
        text = _("These players are also reported in another event on the same day: %(names)s.")
        names = Listed(dict.fromkeys(clashes))
        yield Finding("two_places", WARNING, "", Message(text, {"names": names}), _CHECK_IDENTITY)


def _large_gains(preview: Preview) -> Iterator[Finding]:
    entries = {key_of(entry): entry for entry in preview.participants}

    def in_words(entry: Participant, gain: int) -> str:
        return (
            entry.name if entry.player and not is_public(entry.player) else f"{entry.name} (+{gain // 100})"
        )

    gains = [
        in_words(entries[each.player], each.change)
        for each in preview.result.calculations
        if each.change >= 100 * LARGE_GAIN
    ]
    if gains:
        text = _("These gains are unusually large: %(names)s.")
        yield Finding("large_gain", WARNING, "", Message(text, {"names": Listed(gains)}), _CHECK_IDENTITY)
