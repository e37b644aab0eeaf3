from datetime import UTC, date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from ratings.complaints import acts
from ratings.models import Complaint
from tests import cast
from tests.pages import fields_of
from tests.ratings.pages import form_errors
from tournaments.by_hand.acts import correct_result

FORM = "/complain/standard/2025-03/?player=4"
SENT = {
    "kind": "calculation",
    "text": "I won it",
    "sender": "parent",
    "email": "home@example.org",
}


@pytest.fixture(autouse=True)
def report(event, clock):
    report = cast.approved(event)
    clock(datetime(2025, 3, 6, 23, 30, tzinfo=UTC))  # the 7th in the office
    cast.publish(cast.MARCH)
    return report


def file(client, **values):
    return Complaint.objects.get(token=client.post(FORM, SENT | values).url.split("/")[2])


@pytest.mark.parametrize(("day", "late"), [(17, False), (18, True)])
def test_ten_days_run_from_the_actual_release(client, clock, report, day, late):
    clock(date(2025, 3, day))
    complaint = file(client, marked=f"{report.pk}-0")
    assert (complaint.last_day, complaint.is_late) == (date(2025, 3, 17), late)
    games = [(game["rating"], game["score"], game["marked"]) for game in complaint.games]
    assert games == [(2000, 0, True), (1900, 1, False), (1700, 1, False)]


def test_a_form_sent_twice_files_once_and_only_the_mail_confirms(client):
    complaint = file(client, csrfmiddlewaretoken="as shown")
    assert file(client, csrfmiddlewaretoken="as shown") == complaint
    page, mail = client.get(f"/complaints/{complaint.token}/"), Mail.objects.get(to=SENT["email"])
    assert "no-store" in page["Cache-Control"]
    assert "<dd>I won it</dd>" in page.text
    assert complaint.mail_token not in page.text
    assert "I won it" not in mail.body
    assert not Complaint.objects.get().is_confirmed
    client.get(mail.body[mail.body.index("/complaints/") :].split()[0])
    assert Complaint.objects.get().is_confirmed


def test_another_file_of_the_same_name_and_size_is_no_repeat(client):
    def sent(data):
        complaint = file(client, csrfmiddlewaretoken="as shown", scoresheet=SimpleUploadedFile("a.pdf", data))
        return client.get(f"/complaints/{complaint.token}/scoresheet/").content

    sheets = [b"%PDF-1", b"%PDF-1", b"%PDF-2"]
    assert [sent(data) for data in sheets] == sheets
    assert Complaint.objects.count() == 2


def test_a_refused_scoresheet_keeps_the_form_and_an_accepted_one_is_an_attachment(client, report):
    page = client.post(
        FORM, SENT | {"marked": f"{report.pk}-1", "scoresheet": SimpleUploadedFile("a.png", b"text")}
    )
    assert form_errors(page) == {"scoresheet": ["This is not a PDF, JPEG or PNG file."]}
    kept = fields_of(page.text)
    assert (kept["text"], kept["marked"]) == (["I won it"], [f"{report.pk}-1"])
    complaint = file(client, scoresheet=SimpleUploadedFile("a.pdf", b"%PDF-1"))
    sheet = client.get(f"/complaints/{complaint.token}/scoresheet/")
    assert (sheet.content, sheet["Content-Disposition"][:10]) == (b"%PDF-1", "attachment")


def test_complaints_are_limited_for_each_mailbox_and_each_client(client):
    same = [f"a+{n}@example.org" for n in range(6)]
    others = [f"b{n}@example.org" for n in range(5)]
    for addresses in (same, others):
        *_filed, refused = (client.post(FORM, SENT | {"email": address}) for address in addresses)
        assert form_errors(refused) == {"__all__": ["Too many attempts. Please try again in 1\xa0day."]}
    assert list(Complaint.objects.order_by("pk").values_list("email", flat=True)) == same[:5] + others[:4]


def test_a_letter_counts_from_its_arrival_and_the_officer_cannot_decide_the_appeal(
    client, clock, officer, board
):
    clock(date(2025, 3, 20))
    client.force_login(officer)
    client.post(FORM, SENT | {"email": "", "arrived_on": "2025-03-17"})
    complaint = Complaint.objects.get(by_post=True)
    assert not complaint.is_late
    acts.decide(officer, complaint, False, "No")
    clock(date(2025, 3, 26))
    with pytest.raises(ActError, match="The last day to appeal was 25 March 2025"):
        acts.appeal(SYSTEM, complaint, "Yes")
    acts.appeal(officer, complaint, "Yes", date(2025, 3, 25))
    officer.is_board = True
    with pytest.raises(ActError, match="appeal against your own decision"):
        acts.decide_appeal(officer, complaint, False, "No")
    acts.decide_appeal(board, complaint, False, "No")
    with pytest.raises(ActError, match="no rejection"):
        acts.appeal(SYSTEM, complaint, "Again")


def test_two_games_of_a_report_are_corrected_in_one_draft(client, officer):
    complaint = file(client)
    acts.decide(officer, complaint, True, "Yes")
    (one, first), (other, second) = (
        acts.begin_correction(officer, complaint, game["key"]) for game in complaint.games[:2]
    )
    assert (one, str(first), str(second)) == (other, "1–4 1-0", "4–2 1/2-1/2")


def test_a_second_complaint_keeps_the_first_ones_unconfirmed_change(client, officer):
    first, second = file(client), file(client, text="And this one", email="other@example.org")
    for complaint in (first, second):
        acts.decide(officer, complaint, True, "Yes")
    draft, game = acts.begin_correction(officer, first, first.games[0]["key"])
    correct_result(officer, draft, game.pk, "0-1")
    again, _game = acts.begin_correction(officer, second, second.games[1]["key"])
    assert (again, again.games.get(pk=game.pk).result) == (draft, "0-1")

    cast.draft(draft.event)
    with pytest.raises(ActError, match="another draft"):
        acts.begin_correction(officer, second, second.games[1]["key"])
