"""What the office checks in a report that was made from cards."""

from collections import Counter
from collections.abc import Iterator

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.disagreement import Disagreement, title_of
from tournaments.admission.listing import if_any
from tournaments.leagues import coverage
from tournaments.leagues.matches import matches_of
from tournaments.leagues.odd_days import cards_on_odd_days
from tournaments.models import Card, Report


def faults(report: Report) -> Iterator[Finding]:
    """No exception lifts this: the officer approves what the captains have confirmed."""
    if report.from_cards and (cards := coverage.differences(report)):
        text = _("These cards have changed since this version was made: %(matches)s.")
        message = Message(text, {"matches": Listed(str(card.fixture) for card in cards)})
        remedy = Message(_("Make the report again, on the league's page."))
        yield Finding("cards", FAILED, "", message, remedy, excusable=False)
    if names := _seated_twice(report, "card"):
        text = _("These players sit at two boards of one card: %(names)s.")
        remedy = Message(_("Change the card. If they are two people, say again who is who."))
        yield Finding("two_boards", FAILED, "", Message(text, {"names": names}), remedy, excusable=False)


def _seated_twice(report: Report, within: str) -> Listed:
    """A name that was typed on a card may turn out to be somebody who is on it already."""
    if not report.from_cards:
        return Listed()
    lines = {each.number: each for each in report.participants.exclude(player=None)}
    games = report.games.values_list(within, "white", "black")
    seats = [(key, lines[side]) for key, *sides in games for side in sides if side in lines]
    times = Counter((key, line.player_id) for key, line in seats)
    return Listed(dict.fromkeys(line.name for key, line in seats if times[key, line.player_id] > 1))


def findings(report: Report) -> Iterator[Finding]:
    if not report.from_cards:
        return
    matches = matches_of(report.event.league)
    own = set(report.games.values_list("card__fixture", flat=True))
    doubted = (str(each.fixture) for each in matches if each.unsettled and each.fixture.pk in own)
    text = _("A change to these cards has been proposed, and is not settled: %(matches)s.")
    yield from if_any("unsettled_cards", text, matches=doubted)
    text = _(
        "These cards are dated far from their fixture, or on the day of a team's other match: %(matches)s."
    )
    odd = (card for card in cards_on_odd_days(report.event.league, matches) if card.counts)
    yield from if_any(
        "odd_card_days", text, matches=(str(card.fixture) for card in odd if card.fixture_id in own)
    )
    text = _("These players are on two cards of one round: %(names)s.")
    yield from if_any(
        "two_cards", text, names=() if _seated_twice(report, "card") else _seated_twice(report, "round")
    )
    text = _("These cards came too late to be rated, and are in no report: %(matches)s.")
    yield from if_any(
        "expired_cards", text, matches=(str(card.fixture) for card in coverage.too_late(report.event))
    )
    has_fixtures = report.event.league.has_fixtures
    lacking = [each for each in matches if has_fixtures and each.is_open and not each.counting]
    text = _("These matches have no confirmed card, and are not in this report: %(matches)s.")
    if not report.ends_event:
        due = (str(each.fixture) for each in lacking if each.day <= report.last_day)
        yield from if_any("missing_cards", text, Message(_("A later part will take them.")), matches=due)
    elif not report.approved_version:
        remedy = Message(_("Enter or confirm their cards. For a match that was not played, set the score."))
        names = (str(each.fixture) for each in lacking)
        yield from if_any("missing_cards", text, remedy, outcome=FAILED, matches=names)
    silent = Card.objects.filter(pk__in=report.games.values("card"), state=Card.State.UNANSWERED)
    text = _("Only one captain has vouched for these cards: %(matches)s.")
    names = (str(card.fixture) for card in silent.select_related("fixture__home", "fixture__away"))
    yield from if_any("unanswered_cards", text, outcome=WARNING, matches=names)


def disagreements() -> Iterator[Disagreement]:
    text = _("%(report)s was approved, and these cards have changed since: %(matches)s.")
    for report, cards in coverage.outdated(Report.objects.approved()):
        yield Disagreement(
            report, report, Message(text, {"report": title_of(report), "matches": Listed(map(str, cards))})
        )
