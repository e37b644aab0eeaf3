import pytest

from federation.acts import SYSTEM
from players.models import Player, PrivacyQuestion
from players.register.writing import Edit, write_players
from ratings.archives.acts.loading import load_archive
from ratings.corrections.acts.merging import merge_players
from ratings.models import Archive, ArchiveFile, ArchiveName
from ratings.privacy.acts.erasure import describe_erasure, erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.privacy.person import Person
from tests.cast import player
from tests.ratings.archives.zipped import VERA, event, open_names, say, sorted_archive, states
from tournaments.models import Participant

pytestmark = pytest.mark.usefixtures("office")
MISSPELT = ("Dahl, Darrio", None, 1600)


def with_each(*people):
    return sorted_archive(**{f"f{n}": event(n, (1, 2, 3, each)) for n, each in enumerate(people, 1)})


def fourth_seats(*fields):
    return list(Participant.objects.filter(number=4).order_by("report__first_day").values_list(*fields))


def test_a_name_is_settled_once_for_all_files_in_any_order_of_its_words():
    archive = with_each(MISSPELT, ("DARRIO DAHL", None, 1610))
    [name] = open_names()
    assert name.candidates[0] == player(4).pk
    say(archive, names={name: player(4)})
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("player") == [(player(4).pk,)] * 2


def test_a_new_member_joins_once_with_their_first_event_and_has_their_history():
    later, earlier, past = (
        event(2, (1, 2, 3, VERA)),
        event(1, (1, 2, 3, VERA)),
        event(3, (1, 2, 3, VERA), 2024),
    )
    archive = sorted_archive(a=past, b=later, c=earlier)
    say(archive, strangers="new")
    load_archive(SYSTEM, archive.pk)
    vera = Player.objects.get(last_name="Visitor", first_name="Vera")
    assert fourth_seats("player") == [(vera.pk,)] * 3
    assert str(vera.memberships.get().first_day) == "2025-02-02"


def test_a_new_member_is_known_to_a_file_that_is_loaded_on_another_day():
    archive = sorted_archive(now=event(1, (1, 2, 3, VERA)), later=event(2, (1, 2, 3, VERA), clock=None))
    say(archive, strangers="new")
    load_archive(SYSTEM, archive.pk)
    say(archive, clock="5400+30")
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("player") == [(Player.objects.get(last_name="Visitor").pk,)] * 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Visitor, Vera", 555, 1600), ("Visitor, Vera", 556, 1600)),
        (("Visitor, Vera", None, 1600, "1960"), ("Visitor, Vera", None, 1600, "1990")),
        (("Visitor, Vera", None, 1600, "1990/03/04"), ("Visitor, Vera", None, 1600, "1990/07/21")),
        (("Visitor, Vera", None, 2200), ("Visitor, Vera", None, 1200)),
    ],
)
def test_two_people_of_one_name_stay_two(one, other):
    archive = with_each(one, other, one)
    assert [len(name.lines) for name in open_names()] == [2, 1]
    say(archive, strangers="new")
    load_archive(SYSTEM, archive.pk)
    first, second, third = fourth_seats("player")
    assert first == third != second


def test_a_bare_name_joins_its_only_bearer_but_neither_of_two():
    bare = ("Visitor, Vera", None, 1600)
    with_each(VERA, bare)
    assert [len(name.lines) for name in open_names()] == [2]
    Archive.objects.all().delete()
    with_each(VERA, bare, ("Visitor, Vera", 556, 1600))
    assert [len(name.lines) for name in open_names()] == [1, 1, 1]


def test_namesakes_in_one_file_are_asked_about_singly():
    bare = ("Visitor, Vera", None, 1600)
    sorted_archive(one=event(1, (1, 2, bare, bare)))
    assert [len(name.lines) for name in open_names()] == [1, 1]


def test_one_answer_for_all_takes_strangers_as_guests_but_nobody_doubtful():
    archive = with_each(VERA, MISSPELT)
    say(archive, strangers="guest", doubtful_in_history=True)
    assert states() == {"f1": "rated", "f2": "asking"}
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("is_guest", "guest_rating") == [(True, 1600)]


def test_history_asks_about_a_doubtful_name():
    archive = sorted_archive(past=event(1, (1, 2, 3, MISSPELT), 2024))
    assert states() == {"past": "asking"}
    say(archive, doubtful_in_history=True)
    assert states() == {"past": "history"}


def test_an_answer_can_be_taken_back():
    archive = with_each(VERA)
    [name] = open_names()
    say(archive, names={name: "guest"})
    say(archive, names={name: ""})
    assert (open_names(), states()) == ([name], {"f1": "asking"})


@pytest.mark.parametrize("answer", ["guest", "new"])
def test_somebody_who_has_joined_since_the_answer_is_not_loaded_as_a_stranger(answer):
    archive = with_each(("Visitor, Vera", None, 1600))
    say(archive, strangers=answer)
    write_players(SYSTEM, None, [Edit(Player(), {"last_name": "Visitor", "first_name": "Vera"})])
    assert load_archive(SYSTEM, archive.pk) == 1
    [name] = open_names()
    assert name.candidates == [Player.objects.get(last_name="Visitor").pk]


@pytest.mark.parametrize("year", [2024, 2025])
def test_somebody_who_may_be_withheld_is_asked_about_singly(year):
    withhold_player(SYSTEM, player(4))
    archive = sorted_archive(one=event(1, (1, 2, 3, MISSPELT), year))
    say(archive, strangers="guest", doubtful_in_history=True)
    [name] = open_names()
    assert (name.doubt.endswith("is withheld."), name.candidates) == (True, [player(4).pk])
    say(archive, names={name: "guest"})
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("player", "is_cleared") == [(None, True)]


def test_a_guest_is_asked_about_again_if_a_player_like_them_is_withheld_meanwhile():
    archive = with_each(MISSPELT)
    say(archive, names={open_names()[0]: "guest"})
    withhold_player(SYSTEM, player(4))
    assert load_archive(SYSTEM, archive.pk) == 1
    assert [name.may_be_unpublished for name in open_names()] == [True]


@pytest.mark.parametrize("year", [2024, 2025])
def test_the_line_of_an_erased_player_is_linked_and_the_desk_asks_to_erase_again(year):
    erase_player(SYSTEM, player(4))
    archive = sorted_archive(one=event(1, year=year))
    say(archive, names={open_names()[0]: player(4)})
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("player") == [(player(4).pk,)]
    assert PrivacyQuestion.objects.get().kind == PrivacyQuestion.Kind.ERASE_AGAIN


def test_an_erasure_says_that_it_deletes_the_archives_and_does():
    with_each(VERA)
    assert any(line.endswith("may name them: old.zip") for line in describe_erasure(Person(player(1))))
    erase_player(SYSTEM, player(1))
    assert [model.objects.count() for model in (Archive, ArchiveFile, ArchiveName)] == [0, 0, 0]


def test_matches_and_answers_follow_a_merge():
    archive = sorted_archive(a=event(1, (1, 2, 3, 8)), b=event(2, (1, 2, 3, MISSPELT)))
    say(archive, names={open_names()[0]: player(8)})
    merge_players(SYSTEM, player(7), player(8), "One person")
    load_archive(SYSTEM, archive.pk)
    assert fourth_seats("player") == [(player(7).pk,)] * 2


@pytest.mark.parametrize("name", ["Visitor, Vera", "Hazel, Hugho"])
def test_loading_one_person_does_not_settle_a_namesake(name):
    """Neither the new member nor the register's Hugo has a year of birth that would contradict."""
    archive = with_each((name, 555, None), (name, None, None), (name, 556, None))
    first, *others = open_names()
    say(archive, names={first: "new" if name == "Visitor, Vera" else player(8)})
    load_archive(SYSTEM, archive.pk)
    assert (open_names(), states()) == (others, {"f1": "loaded", "f2": "asking", "f3": "asking"})
