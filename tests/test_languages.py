import re
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from federation.files.dates import readings, solar_in_words
from federation.models import Mail
from federation.web.wording import day_in_words, days_in_words
from tests import cast
from tools import messages
from tournaments.models import Event


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)\w|%%|%|</?\w+", text))


@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_every_marked_text_is_translated_with_its_placeholders(language):
    catalog, wrong = messages.read(language), []
    marked = list(messages.marked())[1:]
    assert len(marked) > 1000
    for message in marked:
        found = catalog.get(message.id, message.context)
        translations = forms(found.string) if found and not found.fuzzy else [""]
        expected = placeholders(forms(message.id)[-1])
        # A singular may spell its number out.
        if (
            not all(translations)
            or placeholders(translations[-1]) != expected
            or placeholders(translations[0]) - expected
        ):
            wrong.append(message.id)
    assert wrong == [], "Run `make messages`, and translate these."


@pytest.mark.parametrize(
    ("day", "solar"),
    [
        (date(2025, 3, 20), "30 اسفند 1403"),
        (date(2025, 3, 21), "1 فروردین 1404"),
        (date(2025, 9, 22), "31 شهریور 1404"),
        (date(2025, 9, 23), "1 مهر 1404"),
        (date(1979, 2, 11), "22 بهمن 1357"),
    ],
)
def test_solar_hijri_dates(day, solar):
    assert solar_in_words(day) == solar
    assert readings(solar) == (day,)
    with translation.override("fa"):
        assert day_in_words(day).endswith(f"{day.year} ({solar})")


def test_german_days_have_their_dots():
    with translation.override("de"):
        assert days_in_words(date(2025, 2, 14), date(2025, 2, 16)) == "14.–16. Februar 2025"


def test_a_form_takes_persian_digits(client, arbiter):
    client.force_login(arbiter)
    typed = {"first_day": "۲۰۲۵-۰۳-۰۱", "last_day": "۲۰۲۵-۰۳-۰۲", "rounds": "۵", "clock": "۹۰+۳۰"}
    client.post(
        reverse("events:register"), {"name": "Open", "kind": "swiss", "category": "ordinary", **typed}
    )
    assert Event.objects.values_list("first_day", "rounds", "clock").get() == (date(2025, 3, 1), 5, "5400+30")


def test_the_chosen_language_holds_for_pages_and_mail(client, event, arbiter):
    client.force_login(arbiter)
    assert client.get("/language/fa/?next=/my-events/").url == "/my-events/"
    assert '<html lang="fa" dir="rtl">' in client.get("/my-events/").text
    arbiter.refresh_from_db()
    cast.submitted(Event.objects.get(), arbiter)
    assert re.search("[\u0600-\u06ff]", Mail.objects.get(to=arbiter.email).subject)


@pytest.mark.parametrize("target", ["//example.org/", "https://example.org/", "home", "/\\example.org"])
def test_choosing_a_language_never_leads_off_the_site(client, db, target):
    assert client.get("/language/de/", {"next": target}).url == "/"


def test_a_moment_is_told_as_its_day_in_the_office():
    with translation.override("fa"), timezone.override("Asia/Tehran"):
        assert day_in_words(datetime(2025, 3, 20, 22, tzinfo=UTC)).endswith("(1 فروردین 1404)")
