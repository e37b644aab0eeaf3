"""What a chat shows under a link."""

from datetime import date

import pytest
from django.urls import reverse
from lxml import html

from tests import cast
from tests.cast import MARCH
from tests.pages import shown_text
from tests.tournaments.leagues import season
from tournaments.models import Event


def preview(client, name, *args):
    page = html.fromstring(shown_text(client.get(reverse(name, args=args))))
    return [
        page.xpath(f"string(//meta[@property='og:{each}']/@content)") for each in ("title", "description")
    ]


def test_a_list_an_event_a_club_and_a_league_have_a_title_and_a_line(event, client):
    Event.objects.update(name='The "Big" <Open>', city='Ash & "Elm"')
    assert preview(client, "list", "standard") == [
        "Standard, January 2025",
        "The rating list. Active players: 6.",
    ]
    assert preview(client, "event", event.pk) == [
        'The "Big" <Open>',
        '14–16 February 2025 · Ash & "Elm" · Swiss · Standard',
    ]
    assert preview(client, "club", event.club_id) == [
        "North Tower",
        "The club’s ratings and events. Members: 4.",
    ]
    assert preview(client, "league", season.drawn().pk) == [
        "Valley League",
        "The league’s table, fixtures and results: 8 February – 30 June 2025.",
    ]


@pytest.mark.parametrize(
    ("key", "name", "is_named"), [("3", "Cedar", False), ("8", "Hazel", False), ("4", "Dahl", True)]
)
def test_only_an_adults_name_is_in_the_head_of_their_pages(event, client, clock, key, name, is_named):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    pages = [(each, key) for each in ("player", "past_events", "choose_opponent")]
    pages += [("calculation", key, "standard", MARCH), ("head_to_head", "1", key), ("head_to_head", key, "1")]
    for page, *args in pages:
        head, _end, body = shown_text(client.get(reverse(page, args=args))).partition("</head>")
        assert (name in head, name in body, "og:description" in head) == (is_named, True, True)
