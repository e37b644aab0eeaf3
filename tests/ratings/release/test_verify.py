"""March has a superseded edition and a revision. April and May follow it."""

from datetime import date

import pytest
from django.core.management import CommandError, call_command

from federation.acts import SYSTEM
from players.models import Club, Standing
from ratings.corrections.acts.corrections import correct_report
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.models import Calculation, Edition, Entry, Period, Revision, Run, Statistics
from ratings.privacy.acts.erasure import erase_player
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from ratings.statistics.monthly import fill_statistics
from tests import cast
from tests.cast import APRIL, MARCH, MAY, player, standard
from tests.ratings.corrections.test_corrections import reversed_result
from tournaments.models import Game, Participant, Report, Upload


@pytest.fixture(autouse=True)
def history(event, clock):
    report = cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    correct_report(SYSTEM, reversed_result(report), "Reversed")
    clock(date(2025, 5, 6))
    cast.publish(MAY)
    fill_statistics()


def edition(month, number=1):
    return Edition.objects.filter(period__month=month, number=number)


def entry(month, number=1):
    return Entry.objects.filter(edition__in=edition(month, number), player=player(1))


def run(month):
    return Run.objects.filter(pk=Period.objects.get(month=month).run_id)


def copy(rows, **values):
    row = rows.values()[0] | values
    rows.model.objects.create(**row)


DAMAGED_ROW_ERRORS = {
    "a rating": (
        lambda: entry(APRIL).update(rating=2100),
        "2025-04: player 1, list: rating is stored as 2100, but computes to 1986",
    ),
    "a standing": (
        lambda: Standing.objects.filter(since=MARCH, player=player(4)).update(rating=1700),
        "2025-03: player 4, standing: rating is stored as 1700, but computes to 1642",
    ),
    "a result": (
        lambda: Game.objects.filter(round=1, white=1).update(result="1-0"),
        "2025-03: player 1, list: rating is stored as 1986, but computes to 2001",
    ),
    "a report's state": (
        lambda: Report.objects.update(state="withdrawn"),
        "is approved for this list but not in it",
    ),
    "a superseded edition": (
        lambda: entry(MARCH).update(rating=2100),
        "2025-03: edition 1: changed since its release: its entries",
    ),
    "its calculation": (
        lambda: Calculation.objects.filter(run=edition(MARCH).get().run).update(change=0),
        "changed since its release: its calculations",
    ),
    "a count": (lambda: edition(APRIL).update(ranked=2), "ranked is stored as 2, but computes to 6"),
    "top gains": (
        lambda: edition(MARCH).update(gains=[6]),
        "edition 1: changed since its release: its top gains",
    ),
    "a club": (
        lambda: entry(APRIL).update(club=Club.objects.get(name="South Bank")),
        "2025-04: edition 1: changed since its release: its entries or their clubs",
    ),
    "a revision": (
        lambda: Revision.objects.update(before=1),
        "edition 2: changed since its release: its revisions",
    ),
    "statistics": (lambda: Statistics.objects.update(figures={}), "2025-03: its statistics differ"),
    "an upload": (lambda: Upload.objects.update(data=b"other"), "its uploaded file has changed"),
    "a lost upload": (lambda: Upload.objects.update(data=None), "its uploaded file has changed"),
    "a second entry": (
        lambda: copy(entry(APRIL), position=0),
        "2025-04: player 1, list: stored more than once",
    ),
    "a copied calculation": (
        lambda: copy(run(MARCH).get().calculations, number=99),
        "stored more than once",
    ),
    "no last run": (lambda: Period.objects.filter(month=MAY).update(run=None), "2025-05: it has no run"),
    "no last month": (lambda: Period.objects.filter(month=MAY).delete(), "2025-05: it has no run"),
    "a participant": (lambda: Participant.objects.filter(number=2).delete(), "participant 2 is missing"),
    "no edition": (lambda: edition(APRIL).delete(), "2025-04: its newest edition is missing"),
    "no first edition": (lambda: edition(MARCH).delete(), "2025-03: edition 1 is missing"),
    "broken inputs": (lambda: run(MARCH).update(inputs="{"), "2025-03: it cannot be recomputed"),
    "inputs of another shape": (lambda: run(MARCH).update(inputs="[]"), "2025-03: it cannot be recomputed"),
    "a broken pool": (
        lambda: Standing.objects.filter(since=MARCH, player=player(4)).update(pool="{"),
        "2025-03: some of what is stored cannot be read",
    ),
}


@pytest.mark.parametrize(("alter", "named"), DAMAGED_ROW_ERRORS.values(), ids=DAMAGED_ROW_ERRORS)
def test_verify_names_the_damage_and_checks_the_rest(alter, named):
    call_command("verify")
    alter()
    Entry.objects.filter(edition__in=edition(MAY), player=player(6)).update(k=99)
    with pytest.raises(CommandError) as failure:
        call_command("verify")
    assert named in str(failure.value)
    if named != "2025-05: it has no run":  # Without its run, May's entries cannot be checked.
        assert "2025-05: player 6, list: k is stored as 99, but computes to 30" in str(failure.value)


def test_erasing_merging_and_renaming_are_no_damage():
    erase_player(SYSTEM, player(2))
    merge_players(SYSTEM, player(8), player(4), "One boy")
    apply_corrections(SYSTEM)
    assert verify(standard()) == []
    undo_merge(SYSTEM, player(4), "Two boys")
    apply_corrections(SYSTEM)
    assert verify(standard()) == []
