from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from players.models import Player, RecognisedEntry, RecognisedList
from players.recognised.lookup import name_key
from tests.cast import GAMES, MARCH, approved, draft, publish, ratings, register, results, standard, submitted
from tests.tournaments.history.past_events import PAST, STRANGERS, history, never_a_member, past_event, states
from tournaments import letters
from tournaments.history.acts import keep_as_history
from tournaments.history.past import is_past
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Event
from tournaments.reports.acts import report_unregistered, submit_report, upload_report
from tournaments.reports.crosstable import crosstable
from tournaments.reports.preview import Preview
from tournaments.review.acts.refusals import refuse_event
from tournaments.review.acts.reports import approve_report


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
    assert states(first.event) == ["replaced", "history"]


def test_a_game_without_a_result_is_not_history(office):
    with pytest.raises(ActError, match="no result yet"):
        history(games=[*GAMES[:5], (3, 3, 4, "*")])


def test_a_stranger_who_has_entered_the_register_since_is_asked_about(office):
    report = draft(past_event(), ids=(1, 2, 3, STRANGERS[0]))
    never_a_member()
    with pytest.raises(ActError, match=r"entered the register since.*Quill"):
        keep_as_history(SYSTEM, report)


def test_games_of_the_history_are_not_rated_under_later_days(office):
    games = [(n + 3 * turn, *rest) for turn in (0, 1) for n, *rest in GAMES]
    history(games=games)
    with pytest.raises(ActError, match="12 of these games are already reported in “Autumn Open”"):
        approve_report(SYSTEM, submitted(register(rounds=6), games=games))


def test_a_league_across_the_move_rates_only_the_games_after_its_history(office):
    days = [date(2024, 11, 9), date(2024, 12, 14), date(2025, 2, 8)]
    league = past_event(last_day=days[-1], is_league=True)

    def part(covers, rounds):
        header = PAST | {"last_day": days[-1], "round_days": days[:rounds]}
        return upload_report(
            SYSTEM, league, "league.trf", results(games=GAMES[: 2 * rounds], **header), covers
        )

    keep_as_history(SYSTEM, part("part", 2))
    last = part("last_part", 3)
    submit_report(SYSTEM, last)
    assert (last.part, {game.round for game in Preview(last).played.games}) == (2, {3})


def test_the_officer_needs_no_clock_for_a_past_file(officer, arbiter):
    file = results(**PAST, clock=None)
    with pytest.raises(ActError, match="time control"):
        report_unregistered(arbiter, standard(), "old.trf", file)
    assert report_unregistered(officer, standard(), "old.trf", file).clock == ""


def test_history_cannot_be_refused(office):
    with pytest.raises(ActError, match="Take it out instead"):
        refuse_event(SYSTEM, history().event, "No")


def test_nobody_is_chased_for_a_past_event(officer, arbiter, client):
    register(arbiter, **PAST, category="federation")
    late = register(arbiter, first_day=date(2025, 1, 3), last_day=date(2025, 1, 5), category="federation")
    client.force_login(officer)
    assert list(dict(client.get("/admin/").context["overdue"])) == [late]
    assert [letter.concerns for _key, letter in letters.reminders()] == [late]


def test_somebody_from_a_past_list_is_an_ordinary_reports_guest_at_the_recognised_rating(event):
    quill = never_a_member()
    fide = RecognisedList.objects.create(
        source="fide", month=date(2025, 2, 1), state="ready", speeds=["standard"]
    )
    RecognisedEntry.objects.create(
        listed_in=fide,
        fide_id=9050,
        name="Quill, Quentin",
        name_key=name_key("Quill, Quentin"),
        standard=1850,
    )
    row = crosstable(Preview(approved(event, ids=(1, 2, 3, ("Quill, Quentin", 9050, 1800))))).rows[3]
    assert (row.participant.player, row.participant.is_guest) == (quill, True)
    assert (row.start_rating, row.calculation) == (1850, None)
