"""What a page showed is what its button applies, and nobody's draft is lost unasked."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from players.models import Membership
from ratings.archives.acts.all_or_nothing import import_reports
from tests import cast
from tests.cast import JANUARY, player, results, standard
from tests.pages import OpenForm, table_row
from tests.players.recognised.test_recognised import ROWS, guest, load, text, with_a_guest
from tournaments.by_hand import acts
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Report
from tournaments.reports.acts import declare_played, submit_report


@pytest.fixture
def signed_in(client, officer):
    client.force_login(officer)
    return client


def approval(client, report):
    page = reverse("desk-events:report", args=[report.pk])
    return OpenForm(client, page, reverse("approve", args=[report.pk]))


def test_a_guest_is_approved_at_the_rating_that_the_page_showed(signed_in, event):
    load(text(), JANUARY)
    report = with_a_guest(event)
    identify_players(SYSTEM, report, {4: Choice(None, 2105)})
    submit_report(SYSTEM, report)
    stale = approval(signed_in, report)
    load(text([ROWS[0]._replace(standard=2150)]))

    assert "Now: Guest: Quince, Quentin, 2150" in stale.send(follow=True).text
    assert not Report.objects.approved().exists()
    fresh = approval(signed_in, report)
    assert table_row(fresh.page, "Quentin guest") == "4 Quince, Quentin guest 2150 FIDE, February 2025"
    fresh.send()
    assert guest(Report.objects.approved().get()) == (2150, "FIDE, February 2025")


def test_another_first_day_brings_that_days_rating(event):
    load(text(), JANUARY)
    load(text([ROWS[0]._replace(standard=2150)]))
    report = with_a_guest(event)
    declare_played(SYSTEM, report, first_day=date(2025, 1, 30), last_day=date(2025, 2, 1))
    assert guest(report) == (2105, "FIDE, January 2025")


def test_a_guest_who_joins_meanwhile_is_not_approved_as_a_member_unseen(signed_in, event):
    Membership.objects.filter(player=player(4)).delete()
    stale = approval(signed_in, cast.submitted(event))
    Membership.objects.create(player=player(4))
    assert "Before: Guest: Dahl, Dario" in stale.send(follow=True).text
    assert not Report.objects.approved().exists()


def test_a_draft_that_changed_is_not_sent_unseen(signed_in, event):
    report = cast.draft(event)
    page = reverse("desk-events:report", args=[report.pk])
    stale = OpenForm(signed_in, page, f"{page}send/")
    acts.correct_result(SYSTEM, report, report.games.get(round=1, white=1).pk, "0-1")
    answer = stale.send()
    assert "Now: Round 1: Aster, Alma (1) – Dahl, Dario (4): Dahl, Dario (4) won" in answer.text
    assert not Report.objects.waiting()
    OpenForm(signed_in, answer).send()
    assert list(Report.objects.waiting()) == [report]


@pytest.fixture
def by_hand(office):
    report = acts.start_by_hand(SYSTEM, cast.register(kind="round_robin"))
    acts.add_players(SYSTEM, report, [player(key) for key in (1, 2, 3)])
    return report


def scores(report):
    return list(report.games.order_by("white", "black", "pk").values_list("result", flat=True))


def test_a_stale_grid_keeps_the_results_saved_meanwhile(signed_in, by_hand):
    address = reverse("desk-events:grid", args=[by_hand.pk])
    stale = OpenForm(signed_in, address)
    OpenForm(signed_in, address).send(**{"1_2": "1"})
    OpenForm(signed_in, stale.send(**{"2_3": "0"})).send()
    assert scores(by_hand) == ["1-0", "0-1"]


@pytest.mark.parametrize(
    ("rounds", "typed", "games"),
    [
        (3, "1 - 0", ["1-0"]),
        (3, "½ – ½", ["1/2-1/2"]),
        (3, "+ -", ["+-"]),
        (6, "1 - 0", ["1-0"]),
        (6, "1 : 0  0 - 1", ["1-0", "0-1"]),
        (6, "1 -", ["1-0", "-+"]),
        (9, "1 - 0", ["1-0", "-+", "0-1"]),
    ],
)
def test_a_whole_result_in_a_grids_cell_is_one_game(signed_in, by_hand, rounds, typed, games):
    Report.objects.update(rounds=rounds)
    OpenForm(signed_in, reverse("desk-events:grid", args=[by_hand.pk])).send(**{"1_2": typed})
    assert scores(by_hand) == games


def test_a_search_keeps_the_ticks(signed_in, by_hand):
    form = OpenForm(signed_in, reverse("desk-events:seats", args=[by_hand.pk]))
    found = OpenForm(signed_in, form.send(add=[player(4).pk], remove=[3], q="Fern", search=""))
    assert (by_hand.participants.count(), "Fern, Falk" in found.page.text) == (3, True)
    found.send(add=[*found.fields["add"], player(6).pk])
    assert [entry.player.national_id for entry in by_hand.participants.all()] == ["1", "2", "4", "6"]


@pytest.mark.parametrize(
    ("typed", "who", "error"),
    [
        ({}, 5, None),
        ({"id_4": "77"}, 4, "Nobody in the register has this id"),
        ({"who_4": "guest"}, 4, "You typed an id"),
    ],
)
def test_a_typed_id_overrides_a_preselected_choice(signed_in, event, typed, who, error):
    report = cast.draft(event)
    form = OpenForm(signed_in, f"{reverse('desk-events:identify', args=[report.pk])}?number=4")
    answer = form.send(**{"id_4": "5"} | typed)
    if error:
        assert answer.context["form"].errors["id_4"][0].startswith(error)
    else:
        assert answer.status_code == 302
    assert report.participants.get(number=4).player == player(who)


@pytest.mark.parametrize("page", ["upload", "by_hand", "reopen"])
def test_a_draft_entered_by_hand_is_replaced_only_with_a_tick(signed_in, event, page):
    def send(form, **typed):
        return form.send(**typed, file=SimpleUploadedFile("a.trf", results()))

    sent = cast.submitted(event)
    stale = OpenForm(
        signed_in, reverse(f"desk-events:{page}", args=[(sent if page == "reopen" else event).pk])
    )
    draft = acts.start_by_hand(SYSTEM, event)
    asked = OpenForm(signed_in, send(stale))
    assert "Discard the unsent draft (version 2" in asked.page.text

    acts.add_players(SYSTEM, draft, [], [("Quince, Quirin", 1500)])
    asked = OpenForm(signed_in, send(asked, discard="on"))
    assert Report.objects.get(state="draft") == draft
    send(asked, discard="on")
    assert Report.objects.get(state="draft").version == 3


def test_an_archive_leaves_a_draft_entered_by_hand_alone_until_it_is_discarded(signed_in, event):
    draft = acts.start_by_hand(SYSTEM, event)
    with pytest.raises(ActError, match="has a draft that somebody is working on"):
        import_reports(SYSTEM, standard(), [("a.trf", results())])
    OpenForm(signed_in, reverse("desk-events:discard", args=[draft.pk])).send(discard="on")
    assert import_reports(SYSTEM, standard(), [("a.trf", results())]) == ["a.trf: approved: Winter Open"]


@pytest.mark.parametrize("declared", [{"last_day": date(2025, 2, 17)}, {"clock": "3600+30"}])
def test_an_upload_asks_before_it_drops_what_was_declared(signed_in, event, declared):
    report, page = cast.draft(event), reverse("desk-events:upload", args=[event.pk])
    assert "Discard the unsent draft" not in signed_in.get(page).text
    declare_played(SYSTEM, report, **{"first_day": event.first_day, "last_day": event.last_day} | declared)
    assert "Discard the unsent draft" in signed_in.get(page).text
