from datetime import date

import pytest
from django.core.management import call_command

from federation.acts import SYSTEM, ActError
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import GAMES, player, results, standard
from tournaments.models import Participant, Report

VERA = ("Visitor, Vera", 555, 1600)
PAST = {"first_day": date(2024, 12, 29), "last_day": date(2024, 12, 31)}


def load(*files, **options):
    return import_reports(SYSTEM, standard(), [(f"file{n}", data) for n, data in enumerate(files)], **options)


def test_guests_are_taken_at_the_files_rating_and_printed(office, tmp_path, capsys):
    (file := tmp_path / "open.trf").write_bytes(results(ids=(1, 2, 3, VERA)))
    call_command("import_reports", file, "--list=standard", "--guests")
    assert capsys.readouterr().out.splitlines() == [
        "open.trf: taken as a guest: Visitor, Vera",
        "open.trf: approved: Winter Open",
    ]
    assert list(Participant.objects.filter(is_guest=True).values_list("name", "guest_rating")) == [
        ("Visitor, Vera", 1600)
    ]


@pytest.mark.parametrize("days", [{}, PAST])
def test_a_doubtful_player_is_no_guest(office, days):
    with pytest.raises(ActError, match="not been identified yet: Dahl, Darrio"):
        load(results(ids=(1, 2, 3, ("Dahl, Darrio", None, 1600)), **days), guests=True)


@pytest.mark.parametrize("days", [{}, PAST])
def test_somebody_who_may_be_withheld_is_no_guest(office, days):
    withhold_player(SYSTEM, player(4))
    with pytest.raises(ActError, match=r"Dahl, Darrio may be a player whose .* in the admin"):
        load(results(ids=(1, 2, 3, ("Dahl, Darrio", None, 1600)), **days), guests=True)


@pytest.mark.parametrize("exception", ["", "Old season"])
def test_a_past_event_is_history_and_is_never_rated(office, clock, exception):
    file = results(ids=(1, 2, 3, VERA), clock=None, **PAST)
    assert load(file, exception=exception) == ["file0: kept as history, not rated: Winter Open"]
    assert load(file) == ["file0: already loaded"]
    clock(date(2025, 3, 1))
    cast.publish(cast.MARCH)
    assert Report.objects.values_list("state", "month").get() == ("history", None)


def test_history_is_replaced_only_by_a_correction(office):
    first, second = results(**PAST), results(games=[*GAMES[:-1], (3, 3, 4, "1-0")], **PAST)
    load(first)
    with pytest.raises(ActError, match="add --correct"):
        load(second)
    assert load(second, correct="Wrong result") == ["file0: corrected: Winter Open"]
    assert Report.objects.history().get().version == 2
    with pytest.raises(ActError, match="an earlier version, which had been replaced"):
        load(first, correct="Again")


def test_a_refused_file_does_not_claim_the_next_files_event(office):
    with pytest.raises(ActError) as refusal:
        load(results(ids=(1, 2, 3, VERA), name="Other Open"), results())
    assert [cause.partition(":")[0] for cause in refusal.value.causes] == ["file0", "Nothing was loaded."]
