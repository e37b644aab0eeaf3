"""The Winter Open is rated in March, the Spring Open in April, and May has no event."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from players.importing.questions import Answers
from players.models import Membership
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts import corrections, merging
from ratings.lists.editions import find_edition
from ratings.models import Correction, Edition
from ratings.release import replay
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH, MAY, player, standard
from tests.pages import OpenForm
from tests.ratings.pages import rows
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Report
from tournaments.reports.acts import declare_played
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import record_exception

SPRING = {"name": "Spring Open", "first_day": date(2025, 3, 14), "last_day": date(2025, 3, 16)}
SPRING_GAMES = [(1, 1, 2, "1-0"), (2, 2, 3, "1-0"), (3, 3, 1, "0-1")]


@pytest.fixture
def winter(event, arbiter, officer, clock):
    report = cast.approved(event, arbiter)
    clock(date(2025, 3, 20))
    cast.approved(cast.register(arbiter, **SPRING), arbiter, ids=(1, 5, 6), games=SPRING_GAMES)
    clock(date(2025, 5, 6))
    cast.publish(MAY)
    return Report.objects.get(pk=report.pk)


def rating(key, month, number=None):
    return cast.ratings(find_edition(standard(), month, number)).get(key)


def months(editions):
    return [(edition.period.month, edition.number) for edition in editions]


def reversed_result(report):
    draft = reopen_report(SYSTEM, report)
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, "0-1")
    return draft


def test_a_corrected_result_revises_every_later_list_and_leaves_the_first_editions(winter, officer):
    corrections.correct_report(officer, reversed_result(winter), "Reversed")
    assert months(replay.apply_corrections(officer)) == [(MARCH, 2), (APRIL, 2), (MAY, 2)]
    # Aster: 15 x (2.5 - 2.41), or 15 x (1.5 - 2.41); then 15 x (2 - 1.84).
    assert [rating(1, month, 1) for month in (MARCH, APRIL, MAY)] == [2001, 2003, 2003]
    assert [rating(1, month) for month in (MARCH, APRIL, MAY)] == [1986, 1988, 1988]
    assert verify(standard()) == []


def test_the_consequences_are_shown_and_nothing_is_stored(winter, officer, client):
    draft = reversed_result(winter)
    client.force_login(officer)
    shown = client.get(reverse("correct_report", args=[draft.pk])).context["consequences"]
    assert [tuple(each.values()) for each in shown["months"][0]["largest"]] == [
        ("Dahl, Dario", "4", 1612, 1642, 30),
        ("Aster, Alma", "1", 2001, 1986, -15),
    ]
    assert (Edition.objects.filter(number=2).count(), Correction.objects.count()) == (0, 0)
    assert Report.objects.get(pk=winter.pk).state == "approved"


def test_the_public_sees_the_banner_the_log_and_the_revision_but_not_the_reason(winter, officer, client):
    client.force_login(officer)
    OpenForm(client, reverse("correct_report", args=[reversed_result(winter).pk])).send(
        reason="Her mother rang"
    )
    client.logout()
    old = client.get("/lists/standard/2025-03/1/")
    assert "This is edition 1, which has since been revised." in old.text
    assert rows(old)[0] == "1 Aster, Alma North Tower 2001 3 games +1 3"
    assert "1986" not in old.text
    before, after = (rows(client.get(f"/players/1/standard/2025-03/{edition}"))[0] for edition in ("1/", ""))
    assert before.endswith("1600 Won with White. The expected score was 0.92. 15 × (1 − 0.92) +1.20")
    assert after.endswith("1600 Lost with White. The expected score was 0.92. 15 × (0 − 0.92) −13.80")
    pages = [" ".join(client.get(address).text.split()) for address in ("/players/1/", "/releases/")]
    assert "Standard, March 2025: revised on 6 May 2025 from 2001 to 1986." in pages[0]
    assert all("corrected: Winter Open" in page and "mother" not in page for page in pages)


def test_a_correction_is_made_only_with_the_consequences_that_were_shown(winter, officer, client):
    draft = reversed_result(winter)
    client.force_login(officer)
    form = OpenForm(client, reverse("correct_report", args=[draft.pk]))
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=2).pk, "0-1")

    answer = form.send(reason="Her mother rang")
    assert (
        "Before: Standard, March 2025: This list gets a new edition. Ratings that change: 2." in answer.text
    )
    assert "Now: Standard, March 2025: This list gets a new edition. Ratings that change: 4." in answer.text
    assert (Correction.objects.count(), Report.objects.get(pk=winter.pk).state) == (0, "approved")
    OpenForm(client, answer).send()
    assert (Correction.objects.get().reason, rating(2, MARCH)) == ("Her mother rang", 1885)


def test_a_correction_asks_again_after_a_new_warning(winter, officer, client):
    client.force_login(officer)
    form = OpenForm(client, reverse("correct_report", args=[reversed_result(winter).pk]))
    cast.submitted(cast.register(name="Same Days Open", city="Weir"), ids=(1, 5, 6, 7))

    answer = form.send(reason="Her mother rang")
    assert "Now: Warnings and failed checks" in answer.text
    assert Correction.objects.count() == 0
    OpenForm(client, answer).send()
    assert Correction.objects.count() == 1


def test_a_correction_that_moves_nobody_writes_no_edition(winter):
    draft = reopen_report(SYSTEM, winter)
    declare_played(SYSTEM, draft, first_day=date(2025, 2, 13), last_day=date(2025, 2, 16))
    corrections.correct_report(SYSTEM, draft, "It began a day earlier")
    assert replay.apply_corrections(SYSTEM) == []
    assert verify(standard()) == []


def test_corrected_days_bring_other_start_ratings_but_not_another_list(winter):
    draft = reopen_report(SYSTEM, Report.objects.get(name="Spring Open"))
    declare_played(SYSTEM, draft, first_day=date(2025, 2, 25), last_day=date(2025, 2, 27))
    corrections.correct_report(SYSTEM, draft, "Wrong month")
    replay.apply_corrections(SYSTEM)
    assert Report.objects.approved().get(name="Spring Open").month == APRIL
    assert find_edition(standard(), APRIL).period.run.calculations.get(player=player(1)).rating == 2000


def test_a_corrected_identity_moves_the_games(winter):
    draft = reopen_report(SYSTEM, winter)
    identify_players(SYSTEM, draft, {4: Choice(player(5))})
    corrections.correct_report(SYSTEM, draft, "It was Elm")
    replay.apply_corrections(SYSTEM)
    assert (rating(4, MARCH), rating(5, MARCH)) == (1600, 1518)  # 30 x (1 - 0.08 - 0.08 - 0.24)


def test_a_withdrawn_event_counts_for_nobody(winter):
    corrections.withdraw_event(SYSTEM, winter.event, "Never played")
    replay.apply_corrections(SYSTEM)
    assert [rating(key, MARCH) for key in (1, 2, 3, 4)] == [2000, 1900, 1700, 1600]


def test_a_report_sent_in_time_and_approved_late_is_offered_its_own_list(
    event, arbiter, officer, clock, client
):
    report = cast.submitted(event, arbiter)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    client.force_login(officer)
    offer = (
        OpenForm(
            client, reverse("desk-events:report", args=[report.pk]), reverse("approve", args=[report.pk])
        )
        .send()
        .url
    )
    assert offer == reverse("own_month", args=[report.pk])
    OpenForm(client, offer).send(reason="I was away")
    clock(date(2025, 4, 6))
    cast.publish(APRIL)
    assert [rating(4, MARCH, 1), rating(4, MARCH, 2), rating(4, APRIL)] == [1600, 1612, 1612]


def test_a_withdrawn_event_that_is_sent_again_is_offered_its_own_list(event, officer, clock, client):
    cast.approved(event)
    Report.objects.update(sent_on=None)  # as when the officer loads a file
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    corrections.withdraw_event(SYSTEM, event, "A slip")
    replay.apply_corrections(SYSTEM)
    report = cast.submitted(event)
    for verdict in judge_report(Preview(report)):
        if verdict.outcome == "failed":
            record_exception(officer, event, verdict.finding, "It was withdrawn by mistake")
    client.force_login(officer)
    page = reverse("desk-events:report", args=[report.pk])
    offer = OpenForm(client, page, reverse("approve", args=[report.pk])).send().url
    assert offer == reverse("own_month", args=[report.pk])


def test_a_corrected_opening_rating_revises_the_opening_list_too(winter):
    corrections.correct_opening_rating(SYSTEM, standard(), player(4), 1800, "A slip")
    assert months(replay.apply_corrections(SYSTEM))[:2] == [(JANUARY, 2), (FEBRUARY, 2)]
    assert rating(4, MARCH) == 1796  # K 15 x (1 - 0.24 - 0.36 - 0.64)
    assert verify(standard()) == []


def test_a_replay_reads_the_stored_inputs_and_not_todays_register(winter):
    Membership.objects.filter(player=player(2)).update(last_day=date(2024, 1, 1))
    corrections.correct_report(SYSTEM, reversed_result(winter), "Reversed")
    replay.apply_corrections(SYSTEM)
    assert rating(2, MAY) == rating(2, MAY, 1) == 1900


def test_a_guest_who_has_joined_since_stays_a_guest_in_a_correction(event, arbiter, clock):
    Membership.objects.filter(player=player(4)).delete()
    report = cast.approved(event, arbiter)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    Membership.objects.create(player=player(4))
    corrections.correct_report(SYSTEM, reversed_result(report), "Reversed")
    assert Report.objects.approved().get().participants.get(number=4).is_guest


def test_a_failure_halfway_releases_no_edition_and_the_next_tick_finishes(winter, monkeypatch):
    corrections.correct_report(SYSTEM, reversed_result(winter), "Reversed")
    store = replay.store_revision
    with monkeypatch.context() as patch:
        patch.setattr(
            replay, "store_revision", lambda *given: 1 / 0 if given[1].month == MAY else store(*given)
        )
        with pytest.raises(ZeroDivisionError):
            replay.apply_corrections(SYSTEM)
    assert not Edition.objects.filter(number=2).exists()
    do_what_is_due()
    assert Edition.objects.filter(number=2).count() == 3


def test_only_the_officer_corrects_and_only_with_a_reason(winter, arbiter):
    with pytest.raises(PermissionDenied):
        corrections.withdraw_event(arbiter, winter.event, "Mine")
    with pytest.raises(ActError, match="needs a reason"):
        corrections.withdraw_event(SYSTEM, winter.event, " ")
    assert Report.objects.get(pk=winter.pk).state == "approved"


def test_another_file_for_a_rated_event_needs_the_correct_option(winter):
    files = [("again.trf", cast.results(games=[(1, 1, 4, "0-1"), *cast.GAMES[1:]]))]
    with pytest.raises(ActError, match="--correct"):
        import_reports(SYSTEM, standard(), files)
    import_reports(SYSTEM, standard(), files, correct="Reversed")
    assert months(cast.publish(MAY)) == [(MARCH, 2), (APRIL, 2), (MAY, 2)]


def test_a_merge_gives_the_kept_player_everything_and_an_undo_gives_it_back(winter, client):
    before = cast.ratings(find_edition(standard(), MAY))
    merging.merge_players(SYSTEM, player(8), player(4), "The same man")
    replay.apply_corrections(SYSTEM)
    assert (rating(8, MAY), rating(4, MAY), player(8).birth_year) == (1612, None, 1990)
    assert client.get("/players/4/").url == "/players/8/"
    assert verify(standard()) == []
    merging.undo_merge(SYSTEM, player(4), "They are not")
    replay.apply_corrections(SYSTEM)
    assert (cast.ratings(find_edition(standard(), MAY)), player(8).birth_year) == (before, None)
    assert verify(standard()) == []


def test_an_undo_gives_back_the_games_of_a_file_that_came_during_the_merge(winter):
    spring = Report.objects.get(name="Spring Open").event
    before = cast.ratings(find_edition(standard(), MAY))
    merging.merge_players(SYSTEM, cast.player(4), cast.player(5), "One person")
    again = cast.draft(spring, ids=(1, 5, 6), games=SPRING_GAMES, city="Elsewhere", **SPRING)
    identify_players(SYSTEM, again, {2: Choice(player(4))})
    corrections.correct_report(SYSTEM, again, "Another file")
    assert 5 not in cast.ratings(replay.apply_corrections(SYSTEM)[-1])
    merging.undo_merge(SYSTEM, cast.player(5), "Two people")
    assert (cast.ratings(replay.apply_corrections(SYSTEM)[-1]), verify(standard())) == (before, [])


def test_a_file_with_a_merged_id_finds_the_kept_player_until_the_merge_is_undone(office, arbiter):
    register = 'id,name,birth_date\n9,"Dahl, Dario",1990-05-13\n'
    cast.import_register(SYSTEM, standard(), JANUARY, register.encode(), answers=Answers(for_all="new"))
    assert merging.suggested_pairs() == [(player(4), player(9))]
    merging.merge_players(SYSTEM, player(4), player(9), "Entered twice")
    report = cast.draft(cast.register(arbiter), arbiter, ids=(1, 2, 3, ("Dahl, Dario", 9, None)))
    assert report.participants.get(number=4).player == player(4)
    assert merging.suggested_pairs() == []
    own = cast.draft(cast.register(arbiter, name="Club Cup"), arbiter)
    merging.undo_merge(SYSTEM, player(9), "Two people")
    assert [each.participants.get(number=4).player for each in (report, own)] == [player(9), player(4)]


def test_two_who_played_each_other_cannot_be_merged(winter):
    with pytest.raises(ActError, match="played each other in “Winter Open”"):
        merging.merge_players(SYSTEM, player(1), player(4), "Alike")


def test_the_desk_shows_the_check_after_each_release(winter, officer, client, clock):
    client.force_login(officer)
    do_what_is_due()
    assert "May 2025 was checked, and no differences were found." in client.get("/admin/").text
    clock(date(2025, 6, 6))
    [june] = cast.publish(date(2025, 6, 1))
    june.entries.filter(position=1).update(rating=2500)
    do_what_is_due()
    client.force_login(officer)
    assert "rating is stored as 2500, but computes to 2003" in client.get("/admin/").text
    do_what_is_due()
    [warning] = Mail.objects.filter(subject__endswith="the check found differences")
    assert warning.to == officer.email
    assert warning.subject == "Standard list of June 2025: the check found differences"
