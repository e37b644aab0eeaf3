from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from players.models import Player
from tests.cast import GAMES, MARCH, approved, draft, publish, ratings, register, standard
from tests.tournaments.history.past_events import STRANGERS, history, past_event
from tournaments.history.acts import is_past, keep_as_history
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Event


def test_history_is_never_rated_nor_awaited_and_sends_no_mail(officer, clock):
    mails, report = Mail.objects.count(), history()
    assert (report.state, Mail.objects.count()) == ("history", mails)
    assert not Event.objects.unreported().exists()
    clock(date(2025, 3, 6))
    assert ratings(publish(MARCH)[-1])[1] == 2000
    report.refresh_from_db()
    assert report.month is None


def test_the_past_ends_with_the_opening_lists_closing_day(office):
    assert is_past(standard(), date(2024, 12, 31))
    with pytest.raises(ActError, match="ended by 31 December 2024"):
        history(past_event(last_day=date(2025, 1, 1)))


def test_only_the_officer_keeps_history(arbiter):
    with pytest.raises(PermissionDenied):
        keep_as_history(arbiter, draft(past_event()))


def test_strangers_and_new_members_are_guests_and_nobody_is_enrolled(office):
    report = draft(past_event(), ids=(1, 2, *STRANGERS[:2]))
    identify_players(SYSTEM, report, {4: Choice(None, new_member=NewMember("Rowan", "Rita"))})
    keep_as_history(SYSTEM, report)
    assert list(report.participants.filter(is_guest=True).values_list("number", flat=True)) == [3, 4]
    assert Player.objects.count() == 8


def test_a_doubtful_line_is_asked_about(office):
    with pytest.raises(ActError, match="not been identified yet: Dahl, Daria"):
        history(ids=(1, 2, 3, ("Dahl, Daria", None, None)))


@pytest.mark.parametrize("ids", [(1, 2, 3, 4), STRANGERS])
def test_the_same_games_are_not_kept_twice(office, ids):
    history(ids=ids)
    with pytest.raises(ActError, match="6 of these games are already reported in “Autumn Open”"):
        history(past_event(name="Open d'autunno"), ids=ids)


def test_the_same_players_may_meet_again_with_other_results(office):
    history()
    turned = [(number, black, white, result) for number, white, black, result in GAMES]
    assert history(past_event(name="Autumn Blitz"), games=turned).state == "history"


def test_an_approved_events_games_are_not_history_under_other_days(office):
    games = [(n + 3 * turn, *rest) for turn in (0, 1) for n, *rest in GAMES]
    approved(register(rounds=6), games=games)
    with pytest.raises(ActError, match="12 of these games"):
        history(games=games)


def test_a_newer_file_replaces_the_earlier_one(office):
    first = history()
    history(first.event, games=GAMES[:4])
    assert list(first.event.reports.order_by("version").values_list("state", flat=True)) == [
        "replaced",
        "history",
    ]
