"""Erasure removes all of one player's data, and nobody else's. See also `tests/test_privacy.py`."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, VISITOR, ActError
from federation.background import delivery
from federation.models import AuditEntry, Mail
from players.importing.questions import Answers
from players.models import Club, Player, PrivacyQuestion, Trace
from players.register.acts import memberships, players
from ratings.complaints.acts import decide, file_complaint
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.models import Complaint
from ratings.privacy.acts.erasure import erase_player, offers_for
from ratings.privacy.acts.withholding import publish_again, withhold_player
from ratings.privacy.lines import link_certain_lines
from ratings.privacy.person import Person
from ratings.release.verify import verify
from tests import cast
from tests.cast import MARCH, player, standard
from tests.pages import OpenForm
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Event, Participant, Upload
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report, return_report

DUEL = [(1, 1, 2, "1-0"), (2, 2, 1, "1/2-1/2")]


def erase_with_all_offered(key):
    chosen = {offer.key: offer.proposed or "" for offer in offers_for(Person(player(key)))}
    erase_player(SYSTEM, player(key), chosen)


@pytest.fixture
def page(officer, client):
    client.force_login(officer)
    return lambda key: OpenForm(client, reverse("erase", args=[player(key).pk]))


def test_no_act_writes_to_an_erased_player(office):
    erase_player(SYSTEM, player(3))
    for act, *arguments in (
        (players.exclude_player, "Carla was rude"),
        (players.record_death, date(2025, 2, 1)),
        (memberships.transfer, Club.objects.get(name="South Bank"), MARCH),
        (publish_again,),
        (merge_players, player(7), "One girl"),
    ):
        with pytest.raises(ActError, match="has been erased"):
            act(SYSTEM, player(3), *arguments)
    with pytest.raises(ActError, match="has been erased"):
        players.change_player(SYSTEM, player(3), last_name="Cedar")
    with pytest.raises(ActError, match="was erased"):
        cast.import_register(SYSTEM, standard(), cast.JANUARY, cast.REGISTER.encode())


def test_an_erasure_can_be_run_again_with_the_name_typed_in(event, page):
    return_report(SYSTEM, cast.submitted(event), "Carla Cedar drew.")
    erase_player(SYSTEM, player(3))
    hashes = Trace.objects.get().hashes
    assert event.reports.get().note == "Carla Cedar drew."
    assert Mail.objects.filter(body__contains="Cedar").exists()
    form = OpenForm(page(3).client, page(3).send(also="Cedar, Carla", look=""))
    assert form.send(national_id="3").status_code == 302
    assert (event.reports.get().note, Trace.objects.get().hashes) == ("… drew.", hashes)
    assert not Mail.objects.filter(body__contains="Cedar").exists()
    assert list(Upload.objects.values_list("data", flat=True)) == [None]


def test_the_page_applies_only_what_it_showed_and_keeps_what_was_typed(event, page):
    return_report(SYSTEM, cast.submitted(event), "Carla Cedar drew.")
    form = page(3)
    [text] = [name for name in form.fields if name.endswith("-text")]
    return_report(SYSTEM, cast.submitted(event), "Ask Carla.")
    again = OpenForm(form.client, form.send(national_id="3", **{text: "A girl drew."}))
    assert ("Now: Note to the arbiter (Winter Open): Ask Carla." in again.page.text, player(3).erased) == (
        True,
        False,
    )
    again.send()
    assert list(event.reports.order_by("pk").values_list("note", flat=True)) == ["A girl drew.", "Ask Carla."]


def test_mail_to_others_stays_though_it_holds_the_letters_of_the_name(event, arbiter):
    li = players.add_player(SYSTEM, None, None, last_name="Li", first_name="Wei")
    for key in (li.national_id, 1):
        file_complaint(
            VISITOR,
            Complaint(
                kind="withhold",
                player=player(key),
                rating_list=standard(),
                email="home@example.org",
                language="en",
            ),
        )
    cast.approved(event, arbiter)
    others = list(Mail.objects.exclude(concerns=f"complaint {li.complaints.get().pk}").values())
    assert (len(others), Mail.objects.count()) == (3, 4)
    erase_with_all_offered(li.national_id)
    assert list(Mail.objects.values()) == others


@pytest.mark.parametrize(("born", "is_ticked"), [(date(2012, 11, 29), True), (date(1961, 1, 14), False)])
def test_a_new_member_of_the_same_name_is_erased_too_if_the_birth_date_matches(event, page, born, is_ticked):
    report = cast.draft(event, ids=(1, 2, ("Cedar, Carla", None, None, born), 4))
    identify_players(
        SYSTEM, report, {3: Choice(None, new_member=NewMember("Cedar", "Carla", "f", born.year, born))}
    )
    submit_report(SYSTEM, report)
    page(3).send(national_id="3")
    approve_report(SYSTEM, report)
    line = Participant.objects.get(number=3)
    assert (line.name, line.player.erased) == (("…", True) if is_ticked else ("Cedar, Carla", False))


def test_matches_named_after_an_erased_player_keep_distinct_titles_and_their_order(office, clock):
    for name, ids in (("Match Cedar", (3, 1)), ("Match Birch", (2, 1)), ("Match Carla", (3, 2))):
        cast.approved(cast.register(name=name, kind="match", rounds=2), ids=ids, games=DUEL)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    assert AuditEntry.objects.exists()
    assert "Cedar" not in str(list(AuditEntry.objects.values()))
    erase_with_all_offered(3)
    assert list(Event.objects.order_by("pk").values_list("name", flat=True)) == [
        "Match …",
        "Match Birch",
        "Match … (2)",
    ]
    assert list(Event.objects.order_by("reports__place").values_list("name", flat=True)) == [
        "Match Birch",
        "Match … (2)",
        "Match …",
    ]
    assert verify(standard()) == []


def test_a_granted_request_withholds_at_once_and_its_last_mail_is_not_kept(
    officer, client, settings, mailoutbox
):
    settings.MAIL_SERVER = "smtp://127.0.0.1"
    asked = Complaint(kind="erase", player=player(3), rating_list=standard(), email="mum@example.org")
    decide(officer, file_complaint(VISITOR, asked), True, "Carla's mother asked.")
    assert (player(3).withheld, player(3).erased, PrivacyQuestion.objects.get().kind) == (
        True,
        False,
        "erase",
    )
    erase_player(officer, player(3))
    delivery.send_waiting()
    assert [each.subject for each in mailoutbox if each.to == ["mum@example.org"]] == [
        "The personal data is erased"
    ]
    assert not Mail.objects.filter(to="mum@example.org").exists()
    assert (Complaint.objects.get().reasons, PrivacyQuestion.objects.count()) == ("", 0)


@pytest.mark.parametrize(
    ("row", "is_held"),
    [
        (",Cedar,Carla,2012-11-29", True),
        (",CEDAR,Carla,2012", True),
        (",Carla,Cedar,", True),
        ("9003,Zeder,Karla,", True),
        (",Cedar,Carla,1961-01-14", False),
        (",Cedar,Cora,2012-11-29", False),
    ],
)
def test_a_later_register_does_not_publish_an_erased_player_again(office, row, is_held):
    erase_player(SYSTEM, player(3))
    data = f"fide_id,last_name,first_name,birth_date\n{row}".encode()
    imported = cast.import_register(SYSTEM, standard(), cast.JANUARY, data, answers=Answers(for_all="new"))
    new = Player.objects.latest("pk")
    assert (new.national_id, new.withheld) == ("9", is_held)
    assert list(PrivacyQuestion.objects.values_list("player", "kind")) == [(new.pk, "erased")] * is_held
    assert any("until you decide" in line for line in imported.lines) == is_held
    publish_again(SYSTEM, new)
    assert (player(9).withheld, PrivacyQuestion.objects.count(), Trace.objects.count()) == (False, 0, 1)


def test_a_secretary_who_adds_a_withheld_child_again_publishes_nobody(secretary):
    withhold_player(SYSTEM, player(6))
    club = Club.objects.get(name="North Tower")
    again = players.add_player(secretary, club, date(2025, 2, 20), last_name="Fern", first_name="Falck")
    assert (again.withheld, again.privacy_question.other) == (True, player(6))
    merge_players(SYSTEM, player(6), again, "One boy")
    assert not PrivacyQuestion.objects.exists()


def test_merged_entries_are_named_and_erased_only_once_confirmed(page):
    merge_players(SYSTEM, player(3), player(7), "A slip")
    form = page(3)
    assert "Cedar, Carla (id 3" in (
        refused := form.send(national_id="3").context["form"].non_field_errors()[0]
    )
    assert ("Gorse, Greta (id 7" in refused, Player.objects.filter(erased=True).count()) == (True, 0)
    form.send(national_id="3", is_one_person="on")
    assert (player(3).erased, player(7).erased) == (True, True)
    with pytest.raises(ActError, match="has been erased"):
        undo_merge(SYSTEM, player(7), "Two girls")


@pytest.mark.parametrize(
    ("before", "after", "withheld"),
    [
        (7, publish_again, (False, True)),
        (3, publish_again, (True, False)),
        (7, None, (True, True)),
        (None, withhold_player, (True, True)),
        (None, None, (False, False)),
    ],
)
def test_undoing_a_merge_publishes_nobody(office, before, after, withheld):
    if before:
        withhold_player(SYSTEM, player(before))
    merge_players(SYSTEM, player(3), player(7), "A slip")
    if after:
        after(SYSTEM, player(3))
    undo_merge(SYSTEM, player(7), "Two girls")
    assert (player(3).withheld, player(7).withheld) == withheld


def test_a_possible_duplicate_is_named_and_asked_about_afterwards(secretary, page):
    withhold_player(SYSTEM, player(6))
    club = Club.objects.get(name="North Tower")
    again = players.add_player(secretary, club, date(2025, 2, 20), last_name="Fern", first_name="Falck")
    form = page(6)
    assert [each for each, _words in form.page.context["duplicates"]] == [again]
    form.send(national_id="6")
    assert PrivacyQuestion.objects.values_list("player", "kind").get() == (again.pk, "erased")


def test_a_line_that_was_hidden_with_the_player_can_be_kept_out_of_the_erasure(event, page):
    report = cast.draft(event, ids=(1, 2, ("Cedar, Carla", None, 1700, date(2012, 1, 1)), 4))
    identify_players(SYSTEM, report, {3: Choice(None, 1700)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    withhold_player(SYSTEM, player(3))
    link_certain_lines(SYSTEM, Person(player(3)))
    line = Participant.objects.get(number=3, player=player(3))
    page(3).send(national_id="3", **{f"line-{line.pk}": ""})
    line.refresh_from_db()
    assert (player(3).erased, line.name, line.player) == (True, "Cedar, Carla", None)


def test_a_row_whose_name_has_no_letters_is_not_taken_for_an_erased_player(office):
    erase_player(SYSTEM, player(3))
    with pytest.raises(ActError, match="needs a surname"):
        cast.import_register(SYSTEM, standard(), cast.JANUARY, b"last_name,first_name\nNew,Nora\n???,")
