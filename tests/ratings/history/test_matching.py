"""People who are only in past lists, when a report's lines are matched."""

import pytest

from federation.acts import SYSTEM
from ratings.archives.acts.loading import load_archive
from ratings.corrections.pairs import history_of, proposed_to_keep
from tests.cast import draft, player
from tests.ratings.archives.zipped import event as file_of
from tests.ratings.archives.zipped import open_names, say, sorted_archive
from tests.ratings.history.past import load
from tests.tournaments.history.past_events import history
from tournaments import readers
from tournaments.by_hand.acts import reopen_report
from tournaments.history.acts import keep_as_history
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.matcher import match_players
from tournaments.matching.new_members import NewMember
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report

LISTS = """2001-01,500,"Yew, Yara",1950,1500
2001-01,501,"Birch, Bruno",1930,1500
2001-01,502,"Hazel, Hugo",1940,1500
2001-01,503,"Alder, Egon",1940,1500
2001-01,504,"Alder, Egon",1975,1500"""


@pytest.mark.parametrize(
    ("line", "is_past", "expected"),
    [
        ({"name": "Yew, Yara"}, False, ("unknown", None)),  # It may be a child who wants to join.
        ({"name": "Yewe, Yara"}, False, ("unknown", None)),
        ({"name": "Oak, Otto", "national_id": "500"}, False, ("unknown", None)),
        ({"name": "Yew, Yara", "birth_year": 1950, "rating": 1480}, False, ("name", "500")),
        ({"name": "Yew, Yara", "national_id": "500"}, False, ("id", "500")),
        ({"name": "Yew, Yara"}, True, ("name", "500")),
        ({"name": "Yew, Yara", "birth_year": 1990}, True, ("unknown", None)),
        ({"name": "Birch, Bruno", "rating": 1900}, False, ("name", "2")),  # as without the history
        ({"name": "Birch, Bruno", "fide_id": "9002"}, True, ("id", "2")),
        ({"name": "Birch, Bruno"}, True, ("doubtful", None)),
        ({"name": "Birch, Bruno", "national_id": "501"}, False, ("doubtful", None)),  # his old id?
        ({"name": "Alder, Egon"}, True, ("doubtful", None)),
        ({"name": "Alder, Egon", "birth_year": 1975}, True, ("name", "504")),
        ({"name": "Alder, Egon"}, False, ("unknown", None)),
        ({"name": "Hazel, Hugo", "birth_year": 1940}, False, ("doubtful", None)),
    ],
)
def test_somebody_of_the_past_is_matched_only_on_clear_evidence(office, line, is_past, expected):
    load(LISTS)
    [match] = match_players([readers.Player(1, **line)], is_past=is_past)
    assert (match.identity, match.player and match.player.national_id) == expected


EGON, YARA = ("Alder, Egon", None, 1500), ("Yew, Yara", None, 1500)


def test_an_archive_asks_which_of_two_former_players_it_is(office):
    load(LISTS)
    archive = sorted_archive(old=file_of(1, (1, 2, 3, EGON), 2012), new=file_of(2, (1, 2, 3, EGON)))
    say(archive, strangers="guest")
    [name] = open_names()
    assert set(name.candidates) == {player(503).pk, player(504).pk}
    say(archive, names={name: player(504)})
    load_archive(SYSTEM, archive.pk)
    assert player(504).participations.filter(report__state="history").count() == 1


def test_lists_that_are_loaded_later_do_not_block_a_past_events_correction(office):
    report = history(ids=(1, 2, 3, YARA))
    load(LISTS)
    keep_as_history(SYSTEM, reopen_report(SYSTEM, report))
    assert report.event.reports.history().get().version == 2


def test_a_new_member_is_not_taken_for_a_namesake_whom_a_past_list_has_brought_since(event):
    report = draft(event, ids=(1, 2, 3, YARA))
    identify_players(SYSTEM, report, {4: Choice(None, new_member=NewMember("Yew", "Yara"))})
    submit_report(SYSTEM, report)
    load(LISTS)
    approve_report(SYSTEM, report)
    line = report.participants.get(number=4)
    assert line.player != player(500) and line.player.memberships.exists() and not line.is_guest


def test_a_merge_keeps_the_members_id_though_the_former_one_has_the_games(office):
    load(LISTS)
    history(ids=(1, 2, 3, YARA))
    assert proposed_to_keep(history_of(player(500)), history_of(player(8))) == player(8)
