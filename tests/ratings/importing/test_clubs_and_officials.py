from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail, User
from players.models import Club, Official
from players.officials.roles import roles_of
from players.register.acts.clubs import add_club
from tests.pages import OpenForm, notices, shown_text
from tests.ratings.importing.test_pending import answer
from tests.ratings.pages import rows
from tests.workbooks import xlsx

OFFICIALS = """Vorname;Nachname;E-Mail;Funktion;Verein;Sprache;Lizenz;gültig ab;gültig bis
Ida;Ivy;Ida@Example.org;Schiedsrichterin, Schriftführer;south bank;Deutsch;NA;01.03.2020;31.12.2030
;;arno@example.org;board member;;;;;
"""


@pytest.fixture
def upload(client, officer):
    client.force_login(officer)

    def upload(page, data):
        data = data.encode("cp1252") if isinstance(data, str) else data
        return client.post(reverse(page), {"file": SimpleUploadedFile("file", data)})

    return upload


def test_clubs_are_added_and_changed_as_the_preview_showed(client, upload):
    sheet = xlsx(
        [
            ["Our clubs"],
            ["Verein", "Ort", "E-Mail"],
            ["north  tower", "Linden", ""],
            ["East Gate", "", "e@example.org"],
        ]
    )
    preview = upload("import_clubs", sheet)
    assert (rows(preview), Club.objects.count()) == (
        ["East Gate – e@example.org", "North Tower Town – Linden"],
        2,
    )
    answer(client, preview)
    assert list(Club.objects.values_list("name", "city", "email")) == [
        ("East Gate", "", "e@example.org"),
        ("North Tower", "Linden", ""),
        ("South Bank", "", ""),
    ]
    assert "Clubs added: 0. Changed: 0." in upload("import_clubs", sheet).text


def test_a_rule_under_the_table_is_no_club(upload):
    assert "Clubs added: 1." in upload("import_clubs", "name,town\nEast Gate,Linden\n-----,").text


def test_a_stale_preview_imports_nothing(client, upload):
    preview = upload("import_clubs", "name,town\nEast Gate,Linden\nWest Mill,")
    add_club(SYSTEM, "East Gate")
    assert "changed since the preview" in answer(client, preview).text
    assert Club.objects.count() == 3


def test_nobody_is_invited_until_the_officer_says_so(client, upload, arbiter, settings):
    settings.MAIL_SERVER = "set"
    preview = upload("import_officials", OFFICIALS)
    assert "will be able to read all personal data in the admin: Arno Ash." in preview.text
    assert rows(preview) == [
        "ida@example.org Ida Ivy Arbiter, Club secretary South Bank Deutsch",
        "arno@example.org Roles Arbiter Arbiter, Board member",
        "Ida Ivy NA – 2020-03-01 2030-12-31",
    ]
    invitations = answer(client, preview)
    ida = Official.objects.get(user__email="ida@example.org")
    assert (Mail.objects.count(), ida.user.has_usable_password()) == (0, False)
    assert ida.is_licensed(date(2020, 3, 1), date(2030, 12, 31))
    assert roles_of(User.objects.get(pk=arbiter.pk)) == ["arbiter", "board"]
    assert "Not invited yet" in client.get(reverse("official", args=[ida.pk])).text
    assert "not invited yet" in client.get(reverse("desk")).text
    assert "Invitations on their way: 1." in notices(OpenForm(client, invitations).send(follow=True))
    assert list(Mail.objects.values_list("to", "language")) == [("ida@example.org", "de")]
    assert "not invited yet" not in shown_text(client.get(reverse("desk")))
    assert rows(upload("import_officials", OFFICIALS)) == []


@pytest.mark.parametrize(
    ("page", "text", "fault"),
    [
        ("import_clubs", "town\nLinden", "no heading row with a column name"),
        ("import_clubs", "name\nEast\nEAST", "Line 3: the name EAST is also on line 2"),
        ("import_clubs", "name,email\nEast,nobody", "Line 2: email “nobody”: expected one e-mail address"),
        ("import_clubs", "name,town\n,Linden", "Line 2: the name is missing"),
        ("import_officials", "name,email\nIda,i@example.org", "the role is missing"),
        ("import_officials", "name,email,role\nIda,i@example.org,king", "expected some of these words"),
        ("import_officials", "name,email,role\nIda,i@example.org,secretary", "a secretary needs a club"),
        ("import_officials", "name,email,role,club\nIda,i@example.org,arbiter,Far", "import the clubs first"),
        (
            "import_officials",
            "name,email,role,licence\nIda,i@example.org,arbiter,NA",
            "needs its title and its first day",
        ),
        (
            "import_officials",
            "name,email,role\nIda,i@example.org,board\nIvo,I@example.org,board",
            "also on line 2",
        ),
    ],
)
def test_a_fault_is_named_and_nothing_is_saved(upload, page, text, fault):
    assert fault in upload(page, text).text
    assert (Club.objects.count(), User.objects.count()) == (2, 1)
