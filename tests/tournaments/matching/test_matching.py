from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.rulebooks.terms import UNRATED
from players.models import Player, Spelling
from players.search.names import fold
from players.standings import store_standings
from tests import cast
from tests.cast import player
from tests.pages import OpenForm
from tournaments import readers
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.matcher import match_players
from tournaments.matching.new_members import NewMember
from tournaments.reports.acts import submit_report, upload_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report, is_clean

NINA, OSKAR = ("Nettle, Nina", None, 1450), ("Osier, Oskar", None, None)


def add(key, name, year=None, **details):
    last, first = name.split(", ")
    details |= {"last_name": last, "first_name": first, "search_name": fold(name), "birth_year": year}
    return Player.objects.create(national_id=str(key), **details)


def match(name, **details):
    """The kind of match, and the id of the likeliest player."""
    found = match_players([readers.Player(1, name, **details)])[0]
    return found.identity, int(found.candidates[0].player.national_id) if found.candidates else None


@pytest.fixture
def people(office):
    add(1234, "Müller, Jürgen", 1970, sex="m")
    add(21, "De Luca, Niccolò")
    add(22, "کریمی, علی", latin_name="Karimi, Ali")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Jürgen Müller", 1234),
        ("MUELLER JUERGEN", 1234),
        ("Muller, Jurgen", 1234),
        ("Mu\u0308ller, Ju\u0308rgen", 1234),
        ("Dr. Müller, Jürgen", 1234),
        ("Müller, Jürgen (FM)", 1234),
        ("Deluca, Niccolo'", 21),
        ("كريمي علي", 22),
        ("Ali Karimi", 22),
    ],
)
def test_another_way_to_write_one_name_matches_unasked(people, name, key):
    assert match(name) == ("name", key)


@pytest.mark.parametrize("name", ["Müller, J.", "Müller, Jür", "Mülller, Jürgen", "Jrügen Müller"])
def test_an_inexact_name_is_offered_and_matches_only_with_the_id(people, name):
    assert match(name) == ("doubtful", 1234)
    assert match(name, fide_id="001234") == ("id", 1234)


def test_a_stranger_is_unknown(people):
    assert match("Quince, Quentin") == ("unknown", None)


def test_an_id_with_swapped_digits_matches_neither_a_stranger_nor_a_sibling(people):
    add(1243, "Müller, Jonas", 1972)
    assert match("Quince, Quentin", fide_id="1234")[0] == "doubtful"
    assert match("Müller, Jonas", fide_id="1234") == ("doubtful", 1243)


def test_twins_with_nearly_one_name_are_not_mixed_up(office):
    add(1234, "Rowan, Maria", 2012)
    add(1243, "Rowan, Mario", 2012)
    assert match("Rowan, Mario", fide_id="1234", birth_year=2012)[0] == "doubtful"
    assert match("Rowan, Mario", fide_id="1243", birth_year=2012) == ("id", 1243)


def test_an_id_is_checked_against_birth_and_rating(office):
    assert match("Aster, Alma", fide_id="9001", rating=1600) == ("id", 1)
    assert match("Aster, Alma", fide_id="9001", rating=1000) == ("doubtful", 1)
    assert match("Aster, Alma", fide_id="9001", birth_year=2014) == ("doubtful", 1)


def test_father_and_son_are_asked_about_unless_an_id_tells_them_apart(people):
    add(5678, "Mueller, Juergen", 2005)
    assert match("Müller, Jürgen", birth_year=1970) == ("doubtful", 1234)
    assert match("Müller, Jürgen", birth_year=2005) == ("doubtful", 5678)
    assert match("Müller, Jürgen", national_id="5678") == ("id", 5678)


def rate(person, rating, last_active=None):
    standing = UNRATED._replace(rating=rating, last_active=last_active)
    store_standings(RatingList.objects.get(code="standard"), date(2025, 1, 1), {person.pk: standing})


def add_smiths_and_johns(each):
    for n in range(each):
        add(100 + n, f"Smith, Wendy{n}")
        add(200 + n, f"Vetch{n}, John")
    smith = add(50, "Smith, John", 1980, federation="ENG")
    rate(smith, 1800)
    return smith


@pytest.mark.parametrize(
    ("details", "identity"),
    [
        ({}, "doubtful"),
        ({"rating": 1650}, "doubtful"),
        ({"rating": 1760}, "name"),
        ({"rating": 1760, "federation": "USA"}, "doubtful"),
        ({"birth_year": 1980}, "name"),
        ({"national_id": "50"}, "id"),
    ],
)
def test_a_common_name_needs_something_to_confirm_it(office, details, identity):
    add_smiths_and_johns(30)
    assert match("Smith, John", **details) == (identity, 50)
    assert match("Aster, Alma") == ("name", 1)


def test_a_confirmed_spelling_of_a_common_name_matches_unasked(office):
    Spelling.objects.create(player=add_smiths_and_johns(30), folded="johnny smith")
    assert match("Smith, Johnny") == ("name", 50)


@pytest.mark.parametrize(
    ("each", "others_rating", "identity"), [(4, 1500, "name"), (12, None, "name"), (12, 1500, "doubtful")]
)
def test_a_missing_rating_raises_doubt_only_for_a_common_name_in_a_file_with_ratings(
    office, each, others_rating, identity
):
    add_smiths_and_johns(each)
    lines = [readers.Player(1, "Smith, John"), readers.Player(2, "Quince, Quentin", others_rating)]
    assert match_players(lines)[0].identity == identity


def test_namesakes_are_ranked_by_activity_federation_sex_and_rating(office):
    rate(add(31, "Rowan, Andrea", sex="m", federation="ITA"), 1900, date(2015, 3, 1))
    rate(add(32, "Rowan, Andrea", sex="f", federation="GER"), 1500, date(2024, 11, 1))
    assert match("Rowan, Andrea") == ("doubtful", 32)
    for clue in ({"federation": "ita"}, {"sex": "m"}, {"rating": 1880}):
        assert match("Rowan, Andrea", **clue) == ("doubtful", 31)


def test_swapped_digits_are_forgiven_where_name_and_birth_agree(people):
    assert match("Müller, Jürgen", fide_id="1324", birth_year=1970) == ("name", 1234)
    assert match("Müller, Jürgen", fide_id="1324") == ("doubtful", 1234)
    assert match("Müller, Jürgen", fide_id="7777", birth_year=1970) == ("doubtful", 1234)


def test_two_lines_are_not_matched_by_name_to_one_player(office):
    lines = [readers.Player(1, "Aster, Alma"), readers.Player(2, "Alma Aster")]
    assert [each.identity for each in match_players(lines)] == ["doubtful", "doubtful"]


def test_a_spelling_is_remembered_on_approval_until_a_namesake_joins(event):
    report = cast.draft(event, ids=(1, 2, 3, ("Dahl, D.", None, 1600)))
    identify_players(SYSTEM, report, {4: Choice(player(4))})
    submit_report(SYSTEM, report)
    assert not Spelling.objects.exists()
    approve_report(SYSTEM, report)
    assert match("Dahl, D.") == ("name", 4)
    add(30, "Dahl, Dario", 2015)
    assert match("Dahl, D.")[0] == "doubtful"


def test_nobody_can_be_chosen_as_their_own_opponent(event):
    report = cast.draft(event, ids=(1, 2, 3, NINA))
    with pytest.raises(ActError, match="cannot be one person"):
        identify_players(SYSTEM, report, {4: Choice(player(1))})
    assert report.participants.get(number=4).player is None


@pytest.mark.parametrize(("rest", "guests"), [("new", {}), ("guest", {-3: 1450})])
def test_one_choice_settles_all_strangers_but_no_doubtful_player(client, arbiter, event, rest, guests):
    report = cast.draft(event, ids=(1, ("Birch, B.", None, None), NINA, OSKAR))
    client.force_login(arbiter)
    address = reverse("events:identify", args=[report.pk])
    page = client.get(address).text
    assert "Birch, Bruno · id 2 · North Tower · born 1975 · rating 1900" in page
    assert "there are similar ones" in page
    assert [birthday for birthday in ("07-23", "23 Jul") if birthday in page] == []
    client.post(address, {"rest": rest})
    assert [each.identity for each in report.participants.all()] == ["id", "doubtful", rest, rest]
    assert {key: rating for key, rating in Preview(report).start_ratings.items() if key == -3} == guests


def test_a_new_member_is_flagged_and_enters_the_register_on_approval(client, officer, event):
    report = cast.draft(event, ids=(1, 2, 3, NINA))
    client.force_login(officer)
    club = player(1).memberships.get().club
    typed = {"last_name_4": "Nettle", "first_name_4": "Nina", "birth_date_4": "2013-04-05", "club_4": club.pk}
    client.post(reverse("events:identify", args=[report.pk]), {"who_4": "new", **typed})
    submit_report(SYSTEM, report)
    assert (
        "Will be added to the register when the report is approved."
        in client.get(reverse("events:report", args=[report.pk])).text
    )
    assert -4 in [each.player for each in Preview(report).result.calculations]
    assert (Player.objects.count(), is_clean(Preview(report))) == (8, False)
    approve_report(officer, report)
    nina = player(9)
    assert (nina.name, nina.birth_date, nina.birth_year) == ("Nettle, Nina", date(2013, 4, 5), 2013)
    assert nina.memberships.get().club == club
    assert report.participants.values_list("player", "is_guest").get(number=4) == (nina.pk, False)


@pytest.mark.parametrize(("second_year", "added"), [(2013, 1), (None, 1), (1980, 2)])
def test_two_waiting_reports_add_one_person_once(arbiter, second_year, added):
    reports = []
    for day, year, ids in ((7, 2013, (1, 2, 3, NINA)), (14, second_year, (4, 5, 6, NINA))):
        days = {"first_day": date(2025, 2, day), "last_day": date(2025, 2, day + 2)}
        report = cast.draft(cast.register(arbiter, name=f"Open {day}", **days), ids=ids)
        identify_players(SYSTEM, report, {4: Choice(None, new_member=NewMember("Nettle", "Nina", "f", year))})
        submit_report(SYSTEM, report, report.last_day)
        reports.append(report)
    for report in reports:
        approve_report(SYSTEM, report)
    assert Player.objects.filter(last_name="Nettle").count() == added


@pytest.mark.parametrize(
    ("member", "stranger", "prefilled"),
    [
        ("Alma Aster", "Mario De Rossi", ("De Rossi", "Mario")),
        ("Aster Alma", "De Rossi Mario", ("De Rossi", "Mario")),
        ("Alma Aster", "Rossi, Anna Maria", ("Rossi", "Anna Maria")),
    ],
)
def test_a_new_members_name_is_read_in_the_order_of_the_others(
    client, event, arbiter, member, stranger, prefilled
):
    sheet = f"White;Black;Result;White ID\n{member};{stranger};1-0;1"
    report = upload_report(arbiter, event, "games.csv", sheet.encode())
    client.force_login(arbiter)
    fields = OpenForm(client, reverse("events:identify", args=[report.pk])).fields
    assert (*fields["last_name_2"], *fields["first_name_2"]) == prefilled
