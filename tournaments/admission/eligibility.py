"""The findings on who may play. They are the office's own, and cite no article."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.results import FORFEIT, RESULTS
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from players.eligibility.check import Eligibility, Span
from players.models import Club, Player
from players.privacy.publication import is_public
from tournaments.models import Event, Report
from tournaments.reports.preview import Preview

MAY_NOT_PLAY = "may_not_play"


def days_of(event: Event) -> set[Span]:
    days = {Span(day, day) for day in event.schedule.values()}
    return days if len(event.schedule) >= event.rounds else {Span(event.first_day, event.last_day)}


def of_entry_list(event: Event) -> Iterator[Finding]:
    """A roster names players for a whole season, so a league's are checked on its cards."""
    if not event.pk or not event.entry_list_on or event.is_league:
        return
    entrants = event.entrants.exclude(player=None).select_related("player")
    names = {each.player: str(each) for each in entrants if each.player}
    remedy = _("Take them off the entry list, or ask the rating officer for an exception.")
    yield from _findings(dict.fromkeys(names, days_of(event)), names, remedy)


def of_report(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    if report.state != Report.State.DRAFT and report.sent_on is None:  # an archive's
        return
    lines = {each.number: each for each in preview.participants if each.player and not each.is_bystander}
    spans: dict[Player, set[Span]] = defaultdict(set)
    settled = _days_played(approved) if (approved := report.approved_version) else {}
    numbers = dict(approved.participants.values_list("number", "player")) if approved else {}
    before = {(numbers[number], span) for number, days in settled.items() for span in days}
    for number, days in _days_played(report).items():
        # What the officer has approved is not doubted again.
        if (line := lines.get(number)) and line.player:
            for span in (each for each in days if (line.player.pk, each) not in before):
                spans[line.player].add(span)
    names = {line.player: line.name for line in lines.values() if line.player}
    remedy = _("Check that it is the right person. If so, the report needs the rating officer's exception.")
    yield from _findings(spans, names, remedy)


def _days_played(report: Report) -> dict[int, set[Span]]:
    """By start number. Whoever lost by forfeit was not there."""
    schedule, whole = report.schedule, Span(report.first_day, report.last_day)
    games = report.games.filter(in_other_part=False).exclude(black=None)
    spans = defaultdict(set)
    for number, day, white, black, code in games.values_list("round", "day", "white", "black", "result"):
        day, result = day or schedule.get(number or 0), RESULTS[code]
        for side, score in ((white, result.white), (black or 0, result.black)):
            if score or result.how != FORFEIT:
                spans[side].add(Span(day, day) if day else whole)
    return spans


def _findings(
    spans: Mapping[Player, set[Span]], written: Mapping[Player, str], remedy: str
) -> Iterator[Finding]:
    """Each failure names one player, so that an exception holds from the entry list to the last version."""
    eligibility = Eligibility(spans)
    lapsed: dict[Club | None, list[str]] = defaultdict(list)
    for player, days in spans.items():
        name = f"{player.name} ({player.national_id})" if is_public(player) else written[player]
        if not eligibility.may_play(player, days):
            message = Message(_("%(name)s may not play on these days."), {"name": name})
            yield Finding(MAY_NOT_PLAY, FAILED, "", message, Message(remedy))
        elif not player.erased and (membership := eligibility.lapsed(player, days)):
            lapsed[membership.club if is_public(player) else None].append(name)
    for club, names in lapsed.items():
        message = Message(
            _("The membership of these players has lapsed: %(names)s."), {"names": Listed(names)}
        )
        yield Finding("lapsed", WARNING, "", message, who_renews(club))


def who_renews(club: Club | None) -> Message:
    if club:
        return Message(
            _("The secretary of %(club)s can renew it, or take the player in again."), {"club": club.name}
        )
    return Message(_("The rating officer can renew it."))
