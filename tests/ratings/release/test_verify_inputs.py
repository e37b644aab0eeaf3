"""An office with brought games, an adoption, a reset, merges, and two resolutions, one of them to come."""

from datetime import date

import pytest
from django.utils import timezone

from federation.acts import SYSTEM
from federation.models import RatingList
from federation.office.acts import enter_resolution, withdraw_resolution
from players.models import Adoption, Player, Reset, Standing
from ratings.complaints.acts import decide
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.importing.acts.opening import import_register
from ratings.models import BroughtGame, Complaint, Edition, Merge
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import APRIL, JANUARY, player, standard
from tests.ratings.complaints.test_requests import ask
from tests.ratings.importing.test_newcomers import bring

JUNE_LIST = date(2025, 6, 5)
MORE_PLAYERS = b"id,last_name,first_name,rating\n9,Ivy,Ida,1450\n10,Juniper,Jo,\n11,Kale,Kim,\n12,Larch,Leo,"


@pytest.fixture(autouse=True)
def history(event, officer, client, clock):
    import_register(SYSTEM, standard(), JANUARY, MORE_PLAYERS)
    bring("8;2024-10;Autumn Cup;1500;1\n8;2024-10;Autumn Cup;1400;0")
    correct_opening_rating(SYSTEM, standard(), player(6), 1100, "An old rating")
    merge_players(SYSTEM, player(5), player(9), "One person")
    merge_players(SYSTEM, player(10), player(11), "One person, who never played")
    apply_corrections(SYSTEM)
    clock(date(2025, 2, 14))
    for kind, key, rating in (("adoption", 7, 1700), ("reset", 6, 1200)):
        ask(client, kind, key, rating)
        decide(officer, Complaint.objects.get(kind=kind), True, "Seen", rating)
    clock(date(2025, 2, 20))
    enter_resolution(SYSTEM, standard(), date(2025, 3, 5), "No. 1", "fsaa", {"k_lower": 24})
    enter_resolution(SYSTEM, standard(), JUNE_LIST, "No. 2", "fsaa", {"k_lower": 20})
    cast.approved(event, ids=(1, 2, 7, 4))
    clock(date(2025, 4, 6))
    cast.publish(APRIL)


def standings(key):
    return Standing.objects.filter(player=player(key))


def merged(key, into):
    Player.objects.filter(pk=player(key).pk).update(merged_into=into and player(into))


def resolved(resolutions):
    RatingList.objects.update(resolutions=resolutions)


OTHER_RULES = "2025-03: it was computed under other rules"
POOL = "2025-01: player 8: the games that they brought do not add up to their pool"
STANDINGS = "2025-01: its standings, such as a peak or a number of games, have changed"
ADOPTION = "2025-03: player 7: their adopted rating is not as this list used it"
RESET = "2025-02: player 6: the reset of their rating is not as this list used it"
DAMAGE = {
    "no resolutions": (lambda: resolved([]), OTHER_RULES),
    "a broken resolution": (lambda: resolved([{}]), "its resolutions are not those"),
    "a resolution to come": (lambda: resolved(standard().resolutions[:1]), "its resolutions are not those"),
    "the first rulebook": (lambda: RatingList.objects.update(rulebook="fide-2014"), OTHER_RULES),
    "a brought rating": (lambda: BroughtGame.objects.filter(score=2).update(opponent_rating=150), POOL),
    "a brought game": (lambda: BroughtGame.objects.filter(score=0).delete(), POOL),
    "all brought games": (lambda: BroughtGame.objects.all().delete(), POOL),
    "whose games they are": (lambda: BroughtGame.objects.update(player=player(1)), POOL),
    "a pool": (lambda: standings(8).delete(), POOL),
    "a withdrawal": (
        lambda: Edition.objects.filter(period__month=JANUARY, number=1).update(withdrawn_at=timezone.now()),
        "2025-01: edition 1: it and the audit trail disagree on whether it is withdrawn",
    ),
    "a peak": (lambda: standings(1).update(peak=2500), STANDINGS),
    "a number of games": (lambda: standings(3).update(total_games=99), STANDINGS),
    "a last game": (lambda: standings(3).update(last_active=date(2024, 12, 1)), STANDINGS),
    "a later peak": (lambda: standings(1).filter(until=None).update(peak=2500), "peak is stored as 2500"),
    "an adopted rating": (lambda: Adoption.objects.update(rating=1710), ADOPTION),
    "an adoption's day": (lambda: Adoption.objects.update(asked_on=APRIL), ADOPTION),
    "no adoption": (lambda: Adoption.objects.all().delete(), ADOPTION),
    "another's adoption": (
        lambda: Adoption.objects.update(player=player(4)),
        "player 4: their adopted rating",
    ),
    "no reset": (lambda: Reset.objects.all().delete(), RESET),
    "a reset's rating": (lambda: Reset.objects.update(rating=None), RESET),
    "a merge that never was": (lambda: merged(2, into=1), "2025-04: player 2: their merge with another"),
    "a lost merge": (lambda: merged(9, into=None), "2025-04: player 9: their merge with another"),
    "a merge of the unrated": (
        lambda: merged(12, into=1),
        "player 12: the register and the record of merges",
    ),
    "a lost merge of the unrated": (lambda: merged(11, into=None), "player 11: the register and the record"),
    "a merge's record": (lambda: Merge.objects.all().delete(), "player 9: the register and the record"),
}


@pytest.mark.parametrize(("alter", "named"), DAMAGE.values(), ids=DAMAGE)
def test_verify_names_the_damage(alter, named):
    alter()
    assert named in "\n".join(verify(standard()))


def test_what_the_officer_does_afterwards_is_no_damage():
    acts = [
        lambda: withdraw_resolution(SYSTEM, standard(), JUNE_LIST),
        lambda: correct_opening_rating(SYSTEM, standard(), player(3), 1700, "Only the peak", peak=1850),
        lambda: merge_players(SYSTEM, player(12), player(8), "One child"),
        lambda: undo_merge(SYSTEM, player(8), "Two children"),
        lambda: correct_opening_rating(SYSTEM, standard(), player(8), 1500, "Rated after all"),
        lambda: correct_opening_rating(SYSTEM, standard(), player(8), None, "No, unrated"),
        lambda: undo_merge(SYSTEM, player(9), "Two people"),
        lambda: undo_merge(SYSTEM, player(11), "Two people"),
    ]
    assert verify(standard()) == []
    for act in acts:
        act()
        apply_corrections(SYSTEM)
        assert verify(standard()) == []
