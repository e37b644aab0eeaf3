"""Looks for the two of `tests/children.py` at every address as every role, in every form and every table.

It fails for an address, a typed field or a text column that it does not know: say where each new one belongs.
"""

import html
import io
import re
import zipfile
from html.parser import HTMLParser
from itertools import product
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core import signing
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

from federation.acts import SYSTEM
from federation.models import AuditEntry, Mail, User
from federation.office.acts import add_list
from players.models import Club, Licence, Membership, Official, Player, RecognisedList, Suspension
from ratings.exports.formats import FORMATS
from ratings.lists.editions import find_edition
from ratings.models import Archive, ArchiveFile, Complaint, Correction, Edition
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import MARCH, player, standard
from tests.children import ERASED, NAMESAKE, SISTER, SISTERS_NAME, WITHHELD, withhold_and_erase
from tests.pages import fields_of
from tests.test_access import PAGES, url_names
from tournaments.models import (
    CardLink,
    Division,
    Event,
    Fixture,
    Forwarding,
    Game,
    League,
    Participant,
    Penalty,
    ProgramToken,
    Report,
    Statement,
    Tariff,
    Team,
)

OF_THE_ERASED = [
    "vrumble",
    "ottokarin",
    "77004229",
    "vrumhome",
    "2013-10-23",
    "2013, 10, 23",
    "23 october 2013",
]
NEVER_PUBLIC = [
    "zyxhome",
    "vrumhome",
    "2011",
    "2013-10-23",
    "23 october 2013",
    "mother",
]
NEVER_GIVEN = ["nerissa", "zyxhome", "2011", f"/players/{WITHHELD}/"]
OF_THE_WITHHELD = ["zyxwold", "quillabeth", "77004116", *NEVER_GIVEN]
SECRETS = {
    "visitor": OF_THE_WITHHELD,
    "arbiter": OF_THE_WITHHELD,
    "secretary": OF_THE_WITHHELD,
    "other_arbiter": NEVER_GIVEN,  # He organised their events, and sees them as he named them.
    "other_captain": OF_THE_WITHHELD,
    "link": NEVER_GIVEN,
    "own_secretary": [],
    "board": [],
    "officer": [],
}

# What a stranger may type who knows a little. The last two match, and must show no more than was typed.
PROBES = [
    WITHHELD,
    "77004116",
    "Zyxwold",
    "Quillabeth",
    "Zyxwolt, Quillabeth",
    ERASED,
    f"{ERASED} Smith",
    f"{WITHHELD} Zyxwold",
]
TAKES_A_PLAYER = (
    r"q|player|who|text|name|id_\d+|surname_\d+|last_name|first_name|latin_name|fide_id"
    r"|new_members|written_for|\d+-(name|opponent)|roster|(home|away)_\d+_other"
)
TAKES_NO_PLAYER = (
    r"city|festival|other_arbiters|clock|federation|home|away|pasted|missing|username|code|rating|k|peak|total_games"
    r"|(\d+-)?(rounds?|rating)|(rating|birth_year)_\d+|birth_year|expected_top_rating|fide_code|fide_federation"
    r"|season|reason|boards|rank|most_higher|answer_days|match_points|half_points|captain_name|objection|source_name|name_(en|de|it|fa)|opponent\d+|(last_name|first_name|first|second|result)_\d+|\d+_\d+"
)
# What such forms need besides.
FILLED = {
    "born": "2011-01-02",
    "email": "stranger@example.org",
    "city": "Lakeside",
    "first_day": "2025-03-20",
    "last_day": "2025-03-21",
    "rounds": "3",
    "clock": "90+30",
    "last_name": "Stranger",
    "0-result": "1-0",
}

HOLD_NAMES = {
    "AuditEntry": "before after",
    "Job": "error about arguments refusal typed result",
    "Mail": "to subject body",
    "Player": "fide_id last_name first_name latin_name search_name email ruling",
    "RecognisedEntry": "name",
    "Spelling": "folded",
    "Event": "name festival other_arbiters email",
    "Entrant": "name",
    "Upload": "name data",
    "Report": "name warnings note reason",
    "Participant": "name fide_id confirmed_fide_id new_member teams",
    "Forwarding": "reason",
    "GrantedException": "figures reason",
    "Ruling": "reason",
    "ProgramToken": "name",
    "Sanction": "text",
    "Suspension": "reason",
    "StatementLine": "title",
    "Division": "name",
    "Team": "name",
    "Fixture": "reason",
    "Penalty": "reason",
    "Card": "objection",
    "Seat": "name",
    "Refused": "reason appeal decision",
    "Complaint": "written_for email text missing reasons appeal board_reasons waiver",
    "Scoresheet": "data",
    "Correction": "reason",
    "BroughtGame": "event",
    "PendingImport": "data",
    "Follower": "email",
    "Archive": "name",
    "ArchiveFile": "name data given exceptions details faults failures remarks",
    "ArchiveName": "name fide_id",
}
# Codes, numbers, hashes, and what is about officials, clubs, teams and places.
HOLD_NO_NAMES = {
    "AuditEntry": "kind act subject",
    "User": "password email name language access_stamp asked_stamp",
    "Office": "name time_zone code_page colour fide_federation logo_version trace_key",
    "Logo": "png",
    "RatingList": "code name names rulebook resolutions",
    "Sending": "key led_to messages",
    "Tally": "key",
    "Job": "key kind title language state step file page shown_at",
    "Mail": "language site_url reminder about concerns error",
    "Club": "name city email",
    "Player": "national_id sex title federation",
    "Licence": "title number",
    "RecognisedList": "source source_name state file_name sha256 speeds left_out error",
    "RecognisedEntry": "federation sex",
    "Standing": "pool",
    "PastList": "digest",
    "PastEntry": "club",
    "UsedStartList": "ratings",
    "Trace": "national_id hashes",
    "PrivacyQuestion": "kind",
    "TakeIn": "state",
    "Event": "kind clock round_days state city category fide_code token language",
    "Forwarding": "state",
    "Upload": "sha256",
    "ProgramToken": "sha256 maker_stamp job",
    "Report": "kind clock round_days scope state stated",
    "Participant": "federation national_id sex title identity recognised",
    "Game": "result result_in_file fixture",
    "GrantedException": "check_name text",
    "League": "season colours scoring tie_breaks",
    "CardLink": "token",
    "Renewal": "state",
    "Tariff": "currency exempt",
    "Statement": "issuer addressee currency terms token",
    "StatementLine": "item",
    "BilledEvent": "basis",
    "Card": "results colours state",
    "Seat": "national_id",
    "Period": "hold_cause draft",
    "Run": "inputs digests differences",
    "Edition": "gains newcomers digests",
    "Calculation": "lines notes",
    "Complaint": "kind state outcome sender language games token mail_token",
    "Scoresheet": "suffix",
    "Correction": "kind",
    "Merge": "filled memberships swapped withheld",
    "PendingImport": "kind answers",
    "Archive": "sha256 sorted_for settled",
    "ArchiveFile": "sha256 state needs days_by_order matches",
    "ArchiveName": "lines national_id sex doubt candidates identity",
    "Follower": "language token",
    "Following": "language token",
    "UsedEntryRating": "origin age_class",
    "Leaders": "age_class positions",
    "ClubPositions": "positions",
    "Statistics": "figures",
    "WhatIf": "rulebook figures result",
}
PAST_LIST = "/lists/standard/2024-12"
TEXT_KINDS = ("CharField", "TextField", "SlugField", "JSONField", "BinaryField")


def found_in(text, secrets):
    """Apart from the sister's name and the namesake's."""
    for name in ("VRUMBLE", "OTTOKARINE", "Ilsabet Vrumble", "ilsabet vrumble"):
        text = text.replace(name, "")
    text = text.lower()
    return [
        secret
        for secret in secrets
        if re.search(rf"(?<![\w-]){re.escape(secret)}" + r"(?![\w-])" * secret.isdecimal(), text)
    ]


def text_of(response):
    """With what its forms carry."""
    data = b"".join(response.streaming_content) if response.streaming else response.content
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as workbook:
            data = b"".join(map(workbook.read, workbook.namelist()))
    text = html.unescape(data.decode(errors="replace"))
    tokens = re.findall(r'name="seen\w*" value="([^"]+)"', text)
    return text + "".join(
        str(signing.Signer(salt="federation.shown").unsign_object(token)) for token in tokens
    )


def keys_of(model):
    return list(model.objects.order_by("pk").values_list("pk", flat=True))


def addresses(role):
    """Each address, with each row that may lead to one of the children."""
    if role == "link":
        yield from (reverse("elsewhere", args=[each.token]) for each in Event.objects.filter(elsewhere=True))
        yield reverse("complaint", args=[Complaint.objects.get(player=player(ERASED), kind="erase").token])
        return
    ids, players = [WITHHELD, ERASED, SISTER, "1"], [player(key).pk for key in (WITHHELD, ERASED, "6")]
    rows = {
        "national_id": ids,
        "players_player": players,
        "membership": list(Membership.objects.filter(player__in=players).values_list("pk", flat=True)),
        "event": keys_of(Event),
        "report": keys_of(Report),
        "token": keys_of(ProgramToken),
        "game": [Game.objects.latest("pk").pk],
        "line": [Participant.objects.latest("pk").pk],
        "ratings_complaint": keys_of(Complaint),
        "players_club": keys_of(Club),
        "federation_mail": keys_of(Mail),
        "federation_auditentry": list(AuditEntry.objects.filter(kind="").values_list("pk", flat=True)),
        "ratings_correction": keys_of(Correction),
        "ratings_edition": keys_of(Edition)[-1:],
        "players_official": keys_of(Official)[:1],
        "players_recognisedlist": keys_of(RecognisedList),
        "federation_ratinglist": [standard().pk],
        "job": ["waiting", "ended"],
        "archive": keys_of(Archive) or [1],
        "archive_file": keys_of(ArchiveFile) or [1],
        "forwarding": keys_of(Forwarding),
        **{model.__name__.lower(): keys_of(model) for model in (League, Division, Team, Fixture, Penalty)},
        **{model.__name__.lower(): keys_of(model) for model in (Suspension, Tariff, Statement)},
        "statement_token": list(Statement.objects.values_list("token", flat=True)),
        "card_token": list(CardLink.objects.values_list("token", flat=True)[:1]),
        "following_token": ["x"],
        "follower_token": ["x"],
        "licence": keys_of(Licence) or [1],
        "kind": ["erase"],
        "csv": ["csv", "xlsx"],
        "month": [MARCH],
    }
    rows |= {"tournaments_event": rows["event"][:1], "tournaments_report": rows["report"][:1]}
    rows |= {name: [1] for name in ("one", "exception", "what_if", "account")}
    plain = {"code": "standard", "latest": "latest", "language": "en", "rulebook": "fsaa", "app": "players"}
    rows |= {name: [value] for name, value in (plain | {"wrong_token": "x"}).items()}
    for name in sorted(set(url_names(get_resolver().url_patterns))):
        for arguments in product(*(rows[each] for each in PAGES[name][1:])):
            yield reverse(name, args=arguments)
    for report in Report.objects.filter(state="draft"):
        yield from (f"{reverse('events:identify', args=[report.pk])}?number={number}" for number in (1, 2))
    searches = ("/api/v1/players", reverse("suggest"), reverse("suggest_players"))
    yield from (f"{search}?q={probe}" for search in searches for probe in PROBES)
    yield from (f"/api/v1/lookup?ids={WITHHELD},{ERASED}&by={by}" for by in ("national_id", "fide_id"))
    yield from (
        "/my-club/take-in/by-name/",
        f"/admin/season-report/?rating_list={standard().pk}&first=2025-02&last=2025-03",
        "/requests/standard/erase/?unpublished=1",
        "/lists/standard/2025-03/1/",
    )
    files = [f"{PAST_LIST}/list.{kind}" for kind in FORMATS if kind != "pdf"]
    for address in (f"{PAST_LIST}/", f"/api/v1{PAST_LIST}", *files):
        yield from (address, f"{address}?sex=f&age_class=U14")


class Forms(HTMLParser):
    """Each form's method, action and typed fields."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append((attrs.get("method", "get"), attrs.get("action"), []))
        elif tag == "textarea" or (tag == "input" and attrs.get("type", "text") in ("text", "search")):
            self.found[-1][2].append(attrs["name"])


def sendings(client, response):
    """Each form that takes a player, with each probe in each such field. Nothing that it does is kept."""
    for method, action, typed in Forms(response.text).found:
        assert [name for name in typed if not re.fullmatch(f"{TAKES_A_PLAYER}|{TAKES_NO_PLAYER}", name)] == []
        # Of a form with many like rows, the first.
        asked = {
            re.sub(r"\d+", "", name): name for name in reversed(typed) if re.fullmatch(TAKES_A_PLAYER, name)
        }
        for name, probe in product(asked.values(), PROBES):
            key, _space, surname = probe.partition(" ")
            values = {name: probe}
            if name in ("id_0", "0-opponent"):
                values = {name: key, "surname_0": surname or "Smith", "0-name": surname or "Smith"}
            address = action or response.wsgi_request.get_full_path()
            if method == "get":
                yield probe, client.get(address.partition("?")[0], values, follow=True)
                continue
            fields = fields_of(response.text, action)
            needed = {
                each: value
                for each, value in (FILLED | {"name": "Lakeside Cup"}).items()
                if fields.get(each) in ([""], [])
            }
            with transaction.atomic():
                pressed = {"search": ""} if name == "q" else {}
                fields.pop("csrfmiddlewaretoken")
                yield probe, client.post(address, fields | needed | values | pressed, follow=True)
                transaction.set_rollback(True)


def crawl(role, request, *, posting=False):
    """Each address with what was typed there, and the answer's text."""
    client, posted = Client(), set()
    if role not in ("visitor", "link"):
        client.force_login(User.objects.get(pk=request.getfixturevalue(role).pk))
        assert client.get(reverse("change_password")).status_code == 200, "The role is not signed in."
    for address in addresses(role):
        response = client.get(address)
        assert response.status_code == 200 if role == "link" else response.status_code < 500, address
        # A page may repeat its own address, which the reader knew.
        yield address, "", text_of(response).replace(address, "")
        is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
        if posting and is_page:
            forms = str([(method, typed[:9]) for method, _action, typed in Forms(response.text).found])
            report = response.context and response.context.get("report")
            if (
                kind := (response.resolver_match.url_name, forms, response.context.get("about"), report)
            ) not in posted:
                posted.add(kind)
                for probe, answer in sendings(client, response):
                    assert answer.status_code < 500, (address, probe)
                    yield address, probe, text_of(answer)


def test_the_crawl_reaches_both_while_they_are_public_but_no_birthday_address_or_reason(children, request):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")  # It prints years, but only its own players'.
    cast.import_register(SYSTEM, rapid, MARCH, b"id,last_name,first_name,rating\n1,Aster,Alma,1900")
    pages = {address: text for address, _typed, text in crawl("visitor", request)}
    assert "Born in 1980" in pages["/players/1/"]
    assert [
        (address, found) for address, text in pages.items() if (found := found_in(text, NEVER_PUBLIC))
    ] == []
    for name in ("zyxwold", "ottokarin"):
        named = " ".join(address for address, text in pages.items() if found_in(text, [name]))
        kinds = ("/events/", "/clubs/", ".csv", ".xlsx", "/api/", "/players/1/", "/2025-03/1/")
        kinds += (
            f"{PAST_LIST}/?sex=f",
            f"{PAST_LIST}/list.csv",
            f"{PAST_LIST}/list.vega",
            f"/api/v1{PAST_LIST}",
        )
        assert [kind for kind in kinds if kind not in named] == []


@pytest.mark.parametrize("role", SECRETS)
def test_nobody_is_shown_more_than_they_may_see(children, officer, role, request):
    withhold_and_erase(officer)
    leaks, sees_her, probes = [], False, set()
    for address, typed, text in crawl(role, request, posting=bool(SECRETS[role])):
        secrets = [secret for secret in (*OF_THE_ERASED, *SECRETS[role]) if secret not in typed.lower()]
        leaks += [(address, typed, found) for found in found_in(text, secrets)]
        sees_her |= "Nerissa" in text
        probes.add(typed)
    assert leaks == []
    assert probes - {""} == set(PROBES if SECRETS[role] else ())
    assert sees_her == (not SECRETS[role])


def columns():
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            values = model._base_manager.values_list(field.attname, flat=True)
            text = repr([bytes(value) if isinstance(value, memoryview) else value for value in values])
            yield model, field, text.replace("\\n", " ").replace("\\r", " ")


def named_in(table):
    return {(model, name) for model, names in table.items() for name in names.split()}


def test_before_erasure_the_child_is_in_every_column_that_can_hold_a_name(children):
    ours = [
        each
        for each in columns()
        if each[0]._meta.app_label in ("federation", "players", "tournaments", "ratings")
    ]
    texts = {
        (model.__name__, field.name): text
        for model, field, text in ours
        if field.get_internal_type() in TEXT_KINDS
    }
    assert texts.keys() == named_in(HOLD_NAMES) | named_in(HOLD_NO_NAMES)
    assert {column for column, text in texts.items() if found_in(text, OF_THE_ERASED)} == named_in(HOLD_NAMES)


def others():
    """All of the sister's and the namesake's, and everybody's ratings."""
    lines = Participant.objects.filter(name__in=[SISTERS_NAME, NAMESAKE]).order_by("pk")
    file = Report.objects.get(name="Seniors' Cup").upload
    mail = Mail.objects.exclude(to="vrumhome@example.org").count()
    sister = Player.objects.filter(national_id=SISTER).values().get()
    return (
        sister,
        list(lines.values()),
        file.name,
        bytes(file.data),
        mail,
        cast.ratings(find_edition(standard())),
    )


def test_erasure_leaves_nothing_in_any_table_or_file_and_hurts_nobody_else(
    transactional_db, children, officer
):
    before = others()
    withhold_and_erase(officer)
    assert others()[:4] == before[:4]
    assert others()[4:] == (before[4] + 1, before[5])  # The officer was told of the request.
    assert "Ilsabet Vrumble was not" in Event.objects.get(name="Junior Open").rulings.get().reason
    assert verify(standard()) == []
    do_what_is_due()
    assert [
        (model.__name__, field.name) for model, field, text in columns() if found_in(text, OF_THE_ERASED)
    ] == []
    files = [path for path in Path(settings.HOME).rglob("*") if path.is_file() and path.suffix != ".zip"]
    assert connection.vendor != "sqlite" or any(b"Ilsabet" in path.read_bytes() for path in files)
    secrets = [b"Ottokarin", b"ottokarin", b"77004229", b"vrumhome", b"2013-10-23"]
    assert [(path.name, secret) for path in files for secret in secrets if secret in path.read_bytes()] == []


def test_only_the_privacy_modules_and_the_writers_of_players_use_the_withheld_flag():
    root = Path(__file__).parent.parent
    sources = [
        path
        for folder in ("players", "tournaments", "ratings", "templates")
        for path in (root / folder).rglob("*.*")
    ]
    reading = re.compile(r"(?<!merge)(?<!recalled)\.withheld\b|withheld=(True|False)|__withheld")
    found = {
        str(path.relative_to(root))
        for path in sources
        if path.suffix in (".py", ".html")
        and "migrations" not in path.parts
        and reading.search(path.read_text())
    }
    writers = {
        "players/models/register.py",
        "players/register/writing.py",
        "ratings/privacy/acts/withholding.py",
    }
    assert found == {"players/privacy/publication.py", "players/privacy/traces.py", *writers}
