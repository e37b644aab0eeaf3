import re
from datetime import UTC, date, datetime

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.html import strip_tags

from federation.background import delivery, mail
from federation.models import Mail
from federation.rulebooks.text import Message
from federation.web.typesetting import typeset, typeset_html
from federation.web.wording import day_in_words, days_in_words, moment_in_words, say
from tests import cast
from tests.every_page import every_page
from tests.test_access import rows  # noqa: F401
from tournaments.models import Event

MARKS = re.compile("[\u2066-\u2069\u200f]")


def visible(text):
    return text.translate(str.maketrans("\u2066\u2069\u200f", "[]^"))


@pytest.mark.parametrize(
    "marked",
    [
        "تغییر [−14.85] و [3½] از 5",
        "^[D'Amico, José] 3 بازی",
        "در [3° Torneo di Roma 2025] (1700)",
        "زمان [40/90 min + 30 sec, 30 min + 30 sec].",
        "از [1500 → 1510]",
        "14 فوریه 2025 – 16 فوریه 2025",
        "· [Round 3: a wrong result (see the sheet).] ",
        "پیوند https://example.org/a-1/ است",
    ],
)
def test_what_persian_isolates(marked):
    assert visible(typeset(re.sub(r"[\[\]^]", "", marked), "fa")) == marked


def test_a_comma_after_a_persian_word_is_persian():
    assert visible(typeset("سریع, آوریل; از Aster, Alma", "fa")) == "سریع، آوریل؛ از [Aster, Alma]"


def test_an_arrow_points_the_way_that_persian_is_read():
    assert visible(typeset("برد → تساوی", "fa")) == "برد ^← تساوی"


def test_only_what_is_read_is_changed():
    kept = (
        '<a href="/a-1/?b=-2"></a><input dir="ltr" value="90+30"><textarea>0-1</textarea><code>--list</code>'
        '<div dir="ltr"><div>0-1</div>0-1</div><bdi>Aster, Alma</bdi>'
    )
    html = kept + '<p title="و +1">و 0-1 &lt;و&gt;</p>'
    assert visible(typeset_html(html, "fa")) == kept + '<p title="و [+1]">و [0-1] &lt;و&gt;</p>'


@pytest.mark.parametrize(
    ("text", "day", "written"),
    [
        ("il %s", 5, "il 5 gennaio 2027"),
        ("entro il %s", 8, "entro l'8 gennaio 2027"),
        ("dal %s", 11, "dall'11 gennaio 2027"),
        ("fino al %s", 8, "fino all'8 gennaio 2027"),
        ("del %s", 8, "dell'8 gennaio 2027"),
        ("Il %s", 11, "L'11 gennaio 2027"),
        ("il %s", 1, "il 1º gennaio 2027"),
        ("il %s", 18, "il 18 gennaio 2027"),
        ("il %s", 21, "il 21 gennaio 2027"),
        ("Emil %s", 8, "Emil 8 gennaio 2027"),
    ],
)
def test_italian_days(text, day, written):
    with translation.override("it"):
        assert typeset(text % day_in_words(date(2027, 1, day)), "it") == written


def test_an_italian_article_is_elided_before_a_day_in_another_element():
    html = "<p>dal <b>8 marzo 2025</b></p><dt>Entro il</dt><dd>11 marzo 2025</dd>"
    assert strip_tags(typeset_html(html, "it")) == "dall'8 marzo 2025Entro l'11 marzo 2025"


def test_an_italian_range_of_days():
    with translation.override("it"):
        days = days_in_words(date(2027, 1, 1), date(2027, 2, 3))
    assert typeset(days, "it") == "1º gennaio – 3 febbraio 2027"


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "5 March 2025, 09:05"), ("de", "5. März 2025, 09:05"), ("it", "5 marzo 2025, 09:05")],
)
def test_a_moment_is_written_alike_on_pages_and_in_the_admin(language, written):
    moment = datetime(2025, 3, 5, 8, 5, tzinfo=UTC)
    with translation.override(language), timezone.override("Europe/Rome"):
        assert moment_in_words(moment) == written
        assert date_format(timezone.localtime(moment), "DATETIME_FORMAT") == written


def test_a_figure_in_a_message_gets_a_comma_but_a_quotation_or_an_article_does_not():
    values = {"change": "−4.50", "text": "0.5", "article": "S6.3"}
    with translation.override("de"):
        assert say(Message("%(change)s “%(text)s” %(article)s", values)) == "−4,50 “0.5” S6.3"


def test_mail_is_typeset_as_it_is_sent_and_stored_without_marks(office, settings, mailoutbox):
    settings.MAIL_SERVER = "smtp://127.0.0.1"
    to = [mail.Address(f"{language}@example.org", language) for language in ("en", "fa", "it")]
    mail.write(
        mail.Letter(to, Message("و −14"), Message("و 90+30 il %(day)s", {"day": date(2025, 3, 8)}), "/a/")
    )
    delivery.send_waiting()
    sent = {each.to[0][:2]: visible(f"{each.subject} {each.body}") for each in mailoutbox}
    assert sent["fa"].startswith("و [−14] و [90+30")
    assert f"\n{settings.SITE_URL}/a/\n" in sent["fa"]
    assert "l'8 marzo 2025" in sent["it"]
    assert sent["en"].startswith("و −14 و 90+30 il 8 March 2025")
    assert not MARKS.search("".join(each.subject + each.body for each in Mail.objects.all()))


def test_marks_that_were_copied_from_a_page_are_not_stored(client, arbiter):
    client.force_login(arbiter)
    typed = {
        "first_day": "2025-03-01",
        "last_day": "2025-03-02",
        "rounds": "5",
        "clock": typeset("90+30", "fa"),
    }
    name = typeset("Open و", "fa")
    client.post(reverse("events:register"), {"name": name, "kind": "swiss", "category": "ordinary", **typed})
    assert Event.objects.values_list("name", "clock").get() == ("Open و", "5400+30")


def test_work_in_persian_leaves_no_mark_in_the_database(clock, event, arbiter):
    type(arbiter).objects.update(language="fa")
    with translation.override("fa"):
        cast.approved(Event.objects.get(), arbiter)
        clock(date(2025, 3, 6))
        cast.publish(cast.MARCH)
    stored = [row for model in apps.get_models() for row in model._base_manager.values_list()]
    assert not MARKS.search(" ".join(str(value) for row in stored for value in row))


@pytest.mark.parametrize("language", ["de", "it", "fa"])
def test_files_and_the_api_are_the_same_in_every_language(client, rows, language):  # noqa: F811
    addresses = [
        reverse("list_file", args=["standard", cast.MARCH, "csv"]),
        "/api/v1/lists",
        "/api/v1/players/1/standard/2025-03",
    ]
    for address in addresses:
        english, other = (client.get(address, headers={"Accept-Language": each}) for each in ("en", language))
        assert english.status_code == 200
        assert (content := other.getvalue()) == english.getvalue()
    assert re.search(rb'"expected": ?"0\.\d\d"', content)


def test_no_english_page_has_a_mark_of_direction(rows, officer):  # noqa: F811
    assert [address for address, page in every_page(rows, officer) if MARKS.search(page.text)] == []


@pytest.mark.parametrize("language", ["de", "it"])
def test_every_page_has_decimal_commas_and_its_languages_dates(rows, officer, language):  # noqa: F811
    wrong = r"(?<![\w.])\d+\.\d\d?(?![\w.])|\b0\d\.? (?:[Gg]enn|Jan|[Ff]eb|[Mm][aä]rz)\w+"
    if language == "it":
        wrong += r"|\d (?:Gennaio|Febbraio|Marzo)|\w (?:Gennaio|Febbraio|Marzo) \d"
        wrong += r"|\b(?:il|al|dal|del) (?:8|11|1) [gfm]"
    faults, commas = [], 0
    for address, page in every_page(rows, officer, language):
        text = strip_tags(re.sub(r'(?<=class="article">)[^<]*', "", page.text).replace("<", " <"))
        if address != reverse("api-docs"):  # It is in English.
            faults += [(address, found) for found in re.findall(wrong, text)]
        commas += len(re.findall(r"\d,\d\d", text))
        in_attributes = re.findall(r' (?:c?[xy][12]?|d|width|height|value|href)="[^"]*\d,\d', page.text)
        faults += [(address, found) for found in in_attributes]
    assert commas > 20
    assert faults == []
