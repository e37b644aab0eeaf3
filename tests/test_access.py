"""Every role against every address. An address that this file does not know fails the test."""

from datetime import date

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from federation.acts import SYSTEM, VISITOR
from federation.models import AuditEntry, Job, Mail, User
from players.eligibility.acts import suspend_player
from players.models import Club, RecognisedList
from players.renewals.acts import open_season
from ratings.complaints.acts import file_complaint
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.following.acts import ask_to_follow
from ratings.models import Complaint, Following, Scoresheet
from ratings.release.replay import apply_corrections
from ratings.resolutions.acts import ask_what_if
from tests import cast
from tests.ratings.archives import zipped
from tests.tournaments.leagues import season
from tournaments.fees.acts import issue_statements, save_tariff
from tournaments.fide.acts.events import mark_as_fide_rated, mark_forwarded
from tournaments.leagues.acts.fixtures import draw_fixtures
from tournaments.leagues.acts.teams import Entry, impose_penalty, save_team
from tournaments.leagues.links import link_for
from tournaments.programs.acts.tokens import make_token

EVERYBODY = {"visitor", "captain", "other_arbiter", "secretary", "arbiter", "board", "officer"}
OFFICIALS = EVERYBODY - {"visitor"}
ORGANISERS = OFFICIALS - {"board", "captain"}
OWNERS = {"secretary", "arbiter", "officer"}  # of the club whose event it is
READERS = OWNERS | {"board"}
STAFF = {"board", "officer"}
OFFICER = {"officer"}
BOARD = {"board"}
SECRETARY = {"secretary"}
NOBODY = set()

# Under each URL name: who may open it, then the names of its arguments in `rows`.
EVENT_PAGES = {
    "mine": [OFFICIALS],
    "register": [ORGANISERS],
    "unregistered": [ORGANISERS],
    "template": [OFFICIALS],
    "event": [READERS, "event"],
    "change": [OWNERS, "event"],
    "move": [OWNERS, "event", "code"],
    "schedule": [OWNERS, "event"],
    "entry_list": [OWNERS, "event"],
    "cancel": [OWNERS, "event"],
    "appeal": [OWNERS, "event"],
    "upload": [OWNERS, "event"],
    "report": [READERS, "report"],
    "original": [READERS, "report"],
    "fide_rated": [OWNERS, "event"],
    "not_fide_rated": [OWNERS, "event"],
    "for_fide": [READERS, "report"],
    "trf": [READERS, "report"],
    "identify": [OWNERS, "report"],
    "particulars": [OWNERS, "report"],
    "winners": [OWNERS, "report"],
    "by_hand": [OWNERS, "event"],
    "reopen": [OWNERS, "report"],
    "discard": [OWNERS, "report"],
    "seats": [OWNERS, "report"],
    "sheets": [OWNERS, "report"],
    "grid": [OWNERS, "report"],
    "match": [OWNERS, "report"],
    "round": [OWNERS, "report", "one"],
    "correct_game": [OWNERS, "report", "game"],
    "submit": [OWNERS, "report"],
    "tokens": [OWNERS, "event"],
    "revoke_token": [OWNERS, "token"],
}
ADMIN_ROWS = {
    "federation_auditentry": STAFF,
    "federation_mail": OFFICER,
    "federation_ratinglist": STAFF,
    "players_club": STAFF,
    "players_official": STAFF,
    "players_player": STAFF,
    "players_recognisedlist": STAFF,
    "tournaments_event": STAFF,
    "tournaments_report": STAFF,
    "ratings_edition": STAFF,
    "ratings_complaint": STAFF,
    "ratings_correction": STAFF,
}
PAGES = {
    # Public
    "home": [EVERYBODY],
    "health": [EVERYBODY],
    "search": [EVERYBODY],
    "suggest": [EVERYBODY],
    "suggest_players": [EVERYBODY],
    "past_events": [EVERYBODY, "national_id"],
    "choose_opponent": [EVERYBODY, "national_id"],
    "titled": [NOBODY, "code"],  # The cast's rulebook has no such list.
    "clubs": [EVERYBODY],
    "club": [EVERYBODY, "players_club"],
    "calendar": [EVERYBODY],
    "events_calendar": [EVERYBODY],
    "club_calendar": [EVERYBODY, "players_club"],
    "team_calendar": [EVERYBODY, "team"],
    "releases_feed": [EVERYBODY],
    "follow_player": [EVERYBODY, "national_id"],
    "follow_club": [EVERYBODY, "players_club"],
    "confirm_following": [EVERYBODY, "following_token"],
    "following": [EVERYBODY, "follower_token"],
    "stop_following": [EVERYBODY, "follower_token"],
    "colour": [EVERYBODY],
    "logo": [EVERYBODY],
    "list": [EVERYBODY, "code", "month"],
    "player": [EVERYBODY, "national_id"],
    "calculation": [EVERYBODY, "national_id", "code", "month"],
    "head_to_head": [EVERYBODY, "national_id", "national_id"],
    "event": [EVERYBODY, "event"],
    "calculator": [EVERYBODY, "code"],
    "rules": [EVERYBODY, "code"],
    "statistics": [EVERYBODY, "code"],
    "announce": [EVERYBODY],
    "elsewhere": [NOBODY, "wrong_token"],
    # The API
    "api-docs": [EVERYBODY],
    "api-home": [EVERYBODY],
    "api-unknown": [EVERYBODY],  # Its shortest address is api-home's.
    "api:api-root": [EVERYBODY],  # Likewise.
    "api:openapi-json": [EVERYBODY],
    "api:lists": [EVERYBODY],
    "api:editions": [EVERYBODY, "code"],
    "api:entries": [EVERYBODY, "code", "latest"],
    "api:clubs": [EVERYBODY],
    "api:club_entries": [EVERYBODY, "players_club", "code"],
    "api:search": [EVERYBODY],
    "api:lookup": [EVERYBODY],
    "api:player": [EVERYBODY, "national_id"],
    "api:history": [EVERYBODY, "national_id", "code"],
    "api:calculation": [EVERYBODY, "national_id", "code", "latest"],
    "api:events": [EVERYBODY],
    "api:event": [EVERYBODY, "event"],
    "api:leagues": [EVERYBODY],
    "api:league": [EVERYBODY, "league"],
    "api:fixture": [EVERYBODY, "fixture"],
    "api:team": [EVERYBODY, "team"],
    "program:results": [NOBODY],  # Only with a token.
    "program:send": [NOBODY],
    # Accounts
    "language": [EVERYBODY, "language"],
    "login": [EVERYBODY],
    "logout": [EVERYBODY],
    "forgot_password": [EVERYBODY],
    "password_reset_confirm": [EVERYBODY, "wrong_token", "wrong_token"],
    "setup": [NOBODY, "wrong_token"],
    "sign_in_code": [NOBODY],  # Only after the right password.
    "two_step_qr": [NOBODY],  # Only after the next page has offered a key.
    "two_step": [OFFICIALS],
    "recovery_codes": [OFFICIALS],
    "remove_two_step": [OFFICER, "account"],
    "signed_in": [OFFICIALS],
    "change_password": [OFFICIALS],
    "desk_change_password": [STAFF],
    # The office
    "desk": [STAFF],
    "job": [{"arbiter", "officer"}, "job"],
    "desk_job": [{"arbiter", "officer"}, "job"],
    "send_mail_again": [OFFICER],
    "delete_given_up_mail": [OFFICER],
    "unsent_ranking": [OFFICER, "ratings_edition"],
    "office_settings": [OFFICER],
    "add_list": [OFFICER],
    "list_rules": [STAFF, "federation_ratinglist"],
    "resolve": [OFFICER, "federation_ratinglist", "rulebook"],
    "withdraw_resolution": [OFFICER, "federation_ratinglist"],
    "ask_what_if": [OFFICER, "federation_ratinglist", "rulebook"],
    "what_if": [STAFF, "what_if"],
    "list_settings": [OFFICER, "federation_ratinglist"],
    "draft": [STAFF, "federation_ratinglist"],
    "release": [OFFICER, "federation_ratinglist", "month"],
    "take_back": [OFFICER, "federation_ratinglist"],
    "hold": [OFFICER, "federation_ratinglist", "month"],
    "compare_lists": [OFFICER],
    "comparison": [OFFICER],
    # The register
    "open_empty_list": [OFFICER, "federation_ratinglist"],
    "import_register": [OFFICER],
    "import_newcomers": [OFFICER],
    "import_clubs": [OFFICER],
    "import_officials": [OFFICER],
    "invite_imported": [OFFICER],
    "download_register": [OFFICER],
    "download_club": [SECRETARY],
    "confirm_import": [OFFICER, "one"],
    "moving_in": [OFFICER],
    "past_lists": [OFFICER],
    "import_history": [OFFICER],
    "publish_past_lists": [OFFICER, "federation_ratinglist"],
    "take_back_past_lists": [OFFICER, "federation_ratinglist"],
    "archives": [OFFICER],
    "archive": [OFFICER, "archive"],
    "answer_archive": [OFFICER, "archive"],
    "archive_names": [OFFICER, "archive"],
    "delete_archive": [OFFICER, "archive"],
    "archive_file": [OFFICER, "archive_file"],
    "add_club": [OFFICER],
    "desk_club": [STAFF, "players_club"],
    "change_club": [OFFICER, "players_club"],
    "add_player": [OFFICER],
    "member": [STAFF, "players_player"],
    "change_player": [OFFICER, "players_player"],
    "exclude_player": [OFFICER, "players_player"],
    "readmit_player": [OFFICER, "players_player"],
    "admit_non_member": [OFFICER, "players_player"],
    "withdraw_admission": [OFFICER, "players_player"],
    "record_death": [OFFICER, "players_player"],
    "take_back_death": [OFFICER, "players_player"],
    "begin_membership": [OFFICER, "players_player"],
    "transfer": [OFFICER, "players_player"],
    "change_membership": [OFFICER, "membership"],
    "end_membership": [OFFICER, "membership"],
    "my_club": [SECRETARY],
    "my_club_add": [SECRETARY],
    "my_club_find": [SECRETARY],
    "my_club_change": [SECRETARY, "membership"],
    "my_club_end": [SECRETARY, "membership"],
    "my_club_take_in": [SECRETARY, "players_player"],
    "import_recognised": [OFFICER],
    "recognised": [STAFF, "players_recognisedlist"],
    "delete_recognised": [OFFICER, "players_recognisedlist"],
    # Officials
    "invite_official": [OFFICER],
    "official": [STAFF, "players_official"],
    "change_official": [OFFICER, "players_official"],
    "deactivate_official": [OFFICER, "players_official"],
    "reactivate_official": [OFFICER, "players_official"],
    "send_password_link": [OFFICER, "players_official"],
    "add_licence": [OFFICER, "players_official"],
    "change_licence": [OFFICER, "licence"],
    "end_licence": [OFFICER, "licence"],
    # Corrections
    "list_file": [EVERYBODY, "code", "csv"],
    "club_file": [EVERYBODY, "players_club", "code", "csv"],
    "all_lists_file": [EVERYBODY, "csv"],
    "releases": [EVERYBODY],
    "correct_report": [OFFICER, "report"],
    "withdraw": [OFFICER, "event"],
    "own_month": [OFFICER, "report"],
    "correct_opening": [OFFICER, "players_player"],
    "correct_adoption": [OFFICER, "ratings_complaint"],
    "correct_waiting_k": [OFFICER],
    "correct_k": [OFFICER, "players_player"],
    "leave_k": [OFFICER],
    "correct_brought": [OFFICER, "one"],
    "keep_start_ratings": [OFFICER, "report"],
    "duplicates": [OFFICER],
    "withhold": [OFFICER, "players_player"],
    "mentions": [OFFICER, "players_player"],
    "erase": [OFFICER, "players_player"],
    "merge": [OFFICER],
    "unmerge": [OFFICER, "players_player"],
    # Complaints and requests
    "complain": [EVERYBODY, "code", "month"],
    "requests": [EVERYBODY],
    "name_complaint_player": [OFFICER, "ratings_complaint"],
    "ask": [EVERYBODY, "code", "kind"],
    "complaint": [NOBODY, "wrong_token"],
    "confirm_complaint": [NOBODY, "wrong_token"],
    "complaint_scoresheet": [NOBODY, "wrong_token"],
    "enter_complaint": [OFFICER],
    "desk_complaint": [STAFF, "ratings_complaint"],
    "desk_scoresheet": [STAFF, "ratings_complaint"],
    "enter_appeal": [OFFICER, "ratings_complaint"],
    "withdraw_complaint": [OFFICER, "ratings_complaint"],
    "dismiss_complaint": [OFFICER, "ratings_complaint"],
    "undo_dismissal": [OFFICER, "ratings_complaint"],
    "mark_corrected": [OFFICER, "ratings_complaint"],
    "waive_correction": [OFFICER, "ratings_complaint"],
    "reopen_complaint": [OFFICER, "ratings_complaint"],
    "correct_complaint": [OFFICER, "ratings_complaint"],
    # Reviewing
    "approve": [OFFICER, "report"],
    "approve_together": [OFFICER],
    "leave_disagreement": [OFFICER, "tournaments_report", "tournaments_report"],
    "keep_rating": [OFFICER, "report"],
    "withdraw_exception": [OFFICER, "exception"],
    "return": [OFFICER, "report"],
    "rule_on_games": [OFFICER, "report"],
    "keep_as_history": [OFFICER, "report"],
    "rate_after_all": [OFFICER, "report"],
    "take_out": [OFFICER, "event"],
    "fide_desk": [STAFF],
    "fide_registration": [OFFICER, "event"],
    "fide_answer": [OFFICER, "forwarding"],
    "fide_undo_forwarding": [OFFICER, "forwarding"],
    "fide_ids": [STAFF],
    "fide_ids_sheet": [OFFICER],
    "fide_members_id": [OFFICER, "players_player"],
    "fide_guests_id": [OFFICER, "line"],
    "fide_leave_off": [STAFF],
    "fide_listed_again": [OFFICER, "players_player"],
    "fide_published": [STAFF, "month"],
    "fide_checked": [OFFICER, "month"],
    "exception": [OFFICER, "event", "code"],
    "change_title": [OFFICER, "event"],
    "decide_line": [OFFICER, "line"],
    "decide_take_in": [OFFICER, "one"],
    "refuse": [OFFICER, "event"],
    "sanction": [OFFICER, "event"],
    "decide_appeal": [BOARD, "event"],
    "record_call": [OFFICER],
    # Who may play, and seasons
    "suspend_player": [OFFICER, "players_player"],
    "change_suspension": [OFFICER, "suspension"],
    "delete_suspension": [OFFICER, "suspension"],
    "seeding_list": [OWNERS, "event"],
    "renewals": [STAFF],
    "open_season": [OFFICER],
    "close_season": [OFFICER],
    "stop_renewing": [OFFICER],
    "renew_club": [OFFICER, "players_club"],
    "renew_own_club": [SECRETARY],
    "season_report": [STAFF],
    # Fees
    "fees": [STAFF],
    "add_tariff": [OFFICER],
    "change_tariff": [OFFICER, "tariff"],
    "delete_tariff": [OFFICER, "tariff"],
    "issue_statements": [OFFICER],
    "payment": [OFFICER, "statement"],
    "fees_sheet": [STAFF],
    "statement": [EVERYBODY, "statement_token"],
    "statement_pdf": [EVERYBODY, "statement_token"],
    # Leagues
    "leagues": [EVERYBODY],
    "league": [EVERYBODY, "league"],
    "team": [EVERYBODY, "team"],
    "fixture": [EVERYBODY, "fixture"],
    "card_by_link": [EVERYBODY, "card_token"],
    "my_teams": [OFFICIALS],
    "card": [OWNERS | {"captain"}, "fixture"],
    "start_league": [ORGANISERS],
    "set_score": [OWNERS - SECRETARY, "fixture"],  # Her club's team plays in it.
    "strike_card": [OWNERS - SECRETARY, "fixture"],
    "begin_cards": [OWNERS, "event"],
    **{
        name: [OWNERS, row]
        for row, names in {
            "league": "run_league league_rules league_report add_division enter_team",
            "division": "change_division remove_division draw_fixtures take_back_fixtures",
            "team": "change_team remove_team renew_links withdraw_team reinstate_team impose_penalty",
            "penalty": "lift_penalty",
            "fixture": "move_fixture",
        }.items()
        for name in names.split()
    },
    # Django's admin
    "admin:index": [STAFF],
    "admin:app_list": [STAFF, "app"],
    "admin:login": [NOBODY],
    "admin:logout": [STAFF],
    "admin:password_change": [STAFF],
    "admin:password_change_done": [STAFF],
    "admin:jsi18n": [STAFF],
    "admin:autocomplete": [NOBODY],
    "admin:view_on_site": [NOBODY, "event", "event"],
}
PAGES |= {
    f"{space}:{name}": page for space in ("events", "desk-events") for name, page in EVENT_PAGES.items()
}
for model, roles in ADMIN_ROWS.items():
    PAGES[f"admin:{model}_changelist"] = [roles]
    PAGES[f"admin:{model}_change"] = PAGES[f"admin:{model}_history"] = [roles, model]
    PAGES[f"admin:{model}_add"] = [NOBODY]
    PAGES[f"admin:{model}_delete"] = [NOBODY, model]


def league_rows(arbiter, club):
    """The other club's captain has entered a card."""
    league = season.start(arbiter, club=club)
    division = league.divisions.get()
    teams = [
        save_team(
            SYSTEM,
            None,
            Entry(
                division,
                each,
                each.name,
                1,
                [cast.player(key) for key in keys],
                f"captain{n}@example.org",
                "Cai",
            ),
        )
        for n, (each, keys) in enumerate(zip(Club.objects.order_by("name"), ((1, 2), (4, 5)), strict=True), 1)
    ]
    draw_fixtures(SYSTEM, division, teams, [season.FIRST_DAY])
    fixture = league.fixtures.get()
    season.enter(fixture, "1-0", "0-1", by=teams[1].captain, home=[1, 2], away=[4, ("Quince, Quirin", 1840)])
    return {
        "league": league.pk,
        "division": division.pk,
        "team": teams[0].pk,
        "fixture": fixture.pk,
        "card_token": link_for(fixture, teams[0]).token,
        "penalty": impose_penalty(SYSTEM, teams[0], 1, 0, "A late card").pk,
    }


@pytest.fixture
def captain(rows):
    return season.captain(1)


@pytest.fixture
def rows(clock, event, arbiter, secretary, other_arbiter, board, officer, settings):
    settings.MAIL_SERVER = "set"
    ask_to_follow(cast.player(1), "fan@example.org", "en", "client")
    make_token(arbiter, event, "Laptop")
    report = cast.approved(event, arbiter)
    clock(date(2025, 3, 6))
    edition = cast.publish(cast.MARCH)[-1]
    correct_opening_rating(SYSTEM, cast.standard(), cast.player(6), 1410, "A slip")
    apply_corrections(SYSTEM)
    trial = ask_what_if(SYSTEM, cast.standard(), 1, "fide-2014", {})
    official = cast.licensed_arbiter()
    complaint = Complaint(
        kind="calculation", player=cast.player(1), rating_list=cast.standard(), edition=edition
    )
    file_complaint(VISITOR, complaint, scoresheet=Scoresheet(suffix="pdf", data=b"%PDF-"))
    archive = zipped.sorted_archive(table=zipped.CROSSTABLE, guest=zipped.event(1, (1, 2, 3, zipped.VERA)))
    mark_as_fide_rated(SYSTEM, event, True)
    tariff = save_tariff(
        SYSTEM, None, {"first_day": cast.JANUARY, "currency": "EUR", "event": 5, "member": 9}
    )
    statement = issue_statements(SYSTEM, cast.MARCH, 1, "In cash")[0]
    open_season(SYSTEM, cast.APRIL)
    return {
        "suspension": suspend_player(SYSTEM, cast.player(1), cast.MARCH, cast.APRIL, "A phone").pk,
        "following_token": Following.objects.get().token,
        "follower_token": Following.objects.get().follower.token,
        "tariff": tariff.pk,
        "statement": statement.pk,
        "statement_token": statement.token,
        **league_rows(arbiter, event.club),
        "forwarding": mark_forwarded(SYSTEM, report).pk,
        "archive": archive.pk,
        "archive_file": archive.files.last().pk,
        "kind": "adoption",
        "ratings_complaint": complaint.pk,
        "language": "en",
        "account": board.pk,
        "rulebook": "fsaa",
        "what_if": trial.pk,
        "job": Job.objects.create(key="asked", kind="work", title="Saving", owner=arbiter).key,
        "app": "tournaments",
        "latest": "latest",
        "code": "standard",
        "csv": "csv",
        "month": cast.MARCH,
        "national_id": "1",
        "wrong_token": "x" * 43,
        "event": event.pk,
        "token": event.tokens.get().pk,
        "report": report.pk,
        "game": report.games.first().pk,
        "line": report.participants.first().pk,
        "one": 1,
        "exception": event.exceptions.create(check_name="minutes", reason="Tradition").pk,
        "licence": official.licences.get().pk,
        "federation_auditentry": AuditEntry.objects.first().pk,
        "federation_mail": Mail.objects.first().pk,
        "federation_ratinglist": cast.standard().pk,
        "players_club": event.club_id,
        "players_official": official.pk,
        "players_player": cast.player(1).pk,
        "membership": cast.player(1).memberships.get().pk,
        "players_recognisedlist": RecognisedList.objects.create(source="fide", month=cast.MARCH).pk,
        "tournaments_event": event.pk,
        "tournaments_report": report.pk,
        "ratings_edition": edition.pk,
        "ratings_correction": cast.standard().corrections.get().pk,
    }


def url_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix
            )
        elif pattern.name or prefix != "admin:":  # The admin's unnamed ones only add a slash.
            yield f"{prefix}{pattern.name}"


def test_every_address_is_known_here():
    assert set(url_names(get_resolver().url_patterns)) == set(PAGES)


def lets_in(response):
    assert response.status_code < 500
    to_login = response.status_code == 302 and "/login/" in response.url
    is_post = response.request["REQUEST_METHOD"] == "POST"
    return not to_login and response.status_code not in ((401, 403, 404, 405) if is_post else (401, 403, 404))


@pytest.mark.parametrize("role", sorted(EVERYBODY))
def test_a_role_gets_exactly_its_pages(role, rows, request):
    user = None if role == "visitor" else User.objects.get(pk=request.getfixturevalue(role).pk)
    client, wrong = Client(), []
    if user:
        client.force_login(user)
    acts = AuditEntry.objects.count()
    for name, (roles, *arguments) in PAGES.items():
        address = reverse(name, args=[rows[argument] for argument in arguments])
        response = client.get(address)
        if role not in roles and (response.status_code == 405 or not lets_in(response)):
            response = client.post(address)
        # The admin's sign-out sends those who are not signed in there to its first page.
        if name != "admin:logout" and lets_in(response) != (role in roles):
            wrong.append((name, response.status_code))
    assert wrong == []
    assert AuditEntry.objects.count() == acts
