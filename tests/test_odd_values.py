"""Values that no id can have, sent to every address, in every part of it and in every field that it reads.

The addresses come from the URL configuration, and the fields from watching each view and reading its page.
So a new address or field is tried with no change here.
"""

import re
from contextlib import contextmanager
from datetime import date
from html import unescape
from urllib.parse import parse_qsl, quote, urlencode

import pytest
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils.regex_helper import normalize

from federation.models import RatingList
from federation.rulebooks.months import label
from ratings.api.root import api
from ratings.models import Complaint
from tests.pages import forms_of
from tests.test_access import PAGES, rows  # noqa: F401
from tournaments.by_hand.acts import reopen_report
from tournaments.events.forms.registration import EventForm
from tournaments.models import Report

ODD_VALUES = ["1\0", "9" * 5000, str(2**31), str(2**64), "-" + str(2**64), "१२", "²"]
# For an address with more parts than the one of its name in PAGES.
OTHER_PARTS = {"number": 1, "code": "standard", "month": "2025-03"}
# These pages ask a question before they show their form.
QUERIES = {"complain": {"player": 1}, "ask": {"player": 1}}


def patterns_under(patterns, regex="", namespace=""):
    for pattern in patterns:
        longer = regex + pattern.pattern.regex.pattern.removeprefix("^")
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from patterns_under(pattern.url_patterns, longer, inner)
        else:
            yield f"{namespace}{pattern.name}", longer


class Address:
    """An address that works, as far as the small office allows, and somebody who may open it."""

    def __init__(self, name, regex, values, clients):
        [(self.template, parts)] = normalize(regex)
        roles, *arguments = PAGES.get(name, [()])  # The admin has some with no name.
        known = dict(OTHER_PARTS)
        if name in PAGES:
            known |= resolve(reverse(name, args=[values[each] for each in arguments])).kwargs
        if isinstance(known["month"], date):
            known["month"] = label(known["month"])
        self.name, self.parts = name, {part: known.get(part, 1) for part in parts}
        self.client = clients[next((role for role in clients if role in roles), "officer")]

    def url(self, parts=None, query=None):
        path = quote(self.template % (self.parts | (parts or {})))
        return f"/{path}?{urlencode(QUERIES.get(self.name, {}) | (query or {}))}"


@pytest.fixture
def addresses(rows, officer, secretary, board):  # noqa: F811
    clients = {}
    for role, user in {"officer": officer, "secretary": secretary, "board": board}.items():
        clients[role] = Client(raise_request_exception=False)
        clients[role].force_login(user)
    rows["wrong_token"] = Complaint.objects.get().token
    draft = reopen_report(officer, Report.objects.get(pk=rows["report"]))
    with_draft = rows | {"report": draft.pk, "game": draft.games.first().pk}
    # The arbiter's pages are served twice: one of the two gets a draft.
    return [
        Address(name, regex, with_draft if name.startswith("desk-events:") else rows, clients)
        for name, regex in patterns_under(get_resolver().url_patterns)
        if not name.endswith("logout")
    ]


@pytest.fixture
def fields_read(monkeypatch):
    """`fields_read(response, "GET")` gives the names that the view looked for in the query string."""
    names = {}

    def watch(method):
        def watched(self, name, *args, **kwargs):
            names.setdefault(id(self), (self, set()))[1].add(name)
            return method(self, name, *args, **kwargs)

        return watched

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, watch(getattr(QueryDict, method)))

    def fields_read(response, source):
        _fields, read = names.get(id(getattr(response.wsgi_request, source)), (None, set()))
        return read - {"csrfmiddlewaretoken"}

    return fields_read


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Walk:
    def __init__(self):
        self.tried, self.failed = set(), []

    def send(self, address, method, path, fields=None, odd=("", "")):
        with undone():
            response = getattr(address.client, method)(path, fields)
        self.tried.add((address.name, odd[0]))
        if response.status_code == 500:
            self.failed.append(f"{method} {address.name} {odd[0]}={odd[1][:22]!r}: {response.exc_info[0]}")
        return response


def one_of_each_kind(names):
    """A sheet has the same fields for each of its rows."""
    return sorted({re.sub(r"\d+", "", name): name for name in sorted(names, reverse=True)}.values())


def api_parameters(address):
    path = "/" + address.template % {part: f"{{{part}}}" for part in address.parts}
    described = api.get_openapi_schema()["paths"].get(path, {}).get("get", {}).get("parameters", [])
    return {each["name"] for each in described if each["in"] == "query"}


def test_no_part_of_an_address_gives_a_500(addresses):
    walk = Walk()
    for address in addresses:
        for part in address.parts:
            for value in ODD_VALUES:
                path, odd = address.url(parts={part: value}), (part, value)
                if walk.send(address, "get", path, odd=odd).status_code == 405:
                    walk.send(address, "post", path, odd=odd)
    assert {("head_to_head", "other_id"), ("admin:federation_mail_history", "object_id")} <= walk.tried
    assert walk.failed == []


def test_no_query_string_gives_a_500(addresses, fields_read):
    walk = Walk()
    for address in addresses:
        page = walk.send(address, "get", address.url())
        # The admin reads its filters in one go, but its pages link to them.
        links = re.findall(r'href="\?([^"]*)"', page.getvalue().decode(errors="replace"))
        names = fields_read(page, "GET") | {name for link in links for name, _ in parse_qsl(unescape(link))}
        if address.name.startswith("api:"):
            names |= api_parameters(address)
        if address.name.endswith("_changelist"):
            names |= {"id", "id__in", "id__range", "subject"}
        for name in one_of_each_kind(names):
            for value in ODD_VALUES:
                walk.send(address, "get", address.url(query={name: value}), odd=(name, value))
    events = "admin:tournaments_event_changelist"
    expected = {("events:register", "copy"), ("resolve", "trial"), (events, "first_day__year")}
    assert expected | {("api:entries", "club")} <= walk.tried
    assert walk.failed == []


def test_no_posted_field_gives_a_500(addresses, fields_read):
    walk = Walk()
    for address in addresses:
        page = walk.send(address, "get", address.url())
        filled = dict(forms_of(page.getvalue().decode(errors="replace"))).get(None, {})
        filled.pop("csrfmiddlewaretoken", None)
        names = fields_read(walk.send(address, "post", address.url(), filled), "POST")
        for name in one_of_each_kind(names):
            for value in ODD_VALUES:
                walk.send(address, "post", address.url(), filled | {name: value}, (name, value))
    assert {("approve_together", "report"), ("decide_line", "player"), ("events:seats", "add")} <= walk.tried
    assert walk.failed == []


def test_the_filters_that_the_admin_offers_still_work(addresses):
    links = [
        (address.client, address.url().removesuffix("?") + unescape(link))
        for address in addresses
        if address.name.endswith("_changelist")
        for link in re.findall(r'href="(?:/admin/[a-z/]*)?(\?[^"]*)"', address.client.get(address.url()).text)
    ]
    assert any("subject=" in link for _client, link in links)
    assert [link for client, link in links if client.get(link).status_code != 200] == []


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_an_odd_deputy_is_an_error_of_the_field(office, arbiter):
    """The small office's rulebook asks for no deputies."""
    rating_list = RatingList.objects.get()
    for value in ODD_VALUES:
        assert "deputies" in EventForm(arbiter, rating_list, data={"deputies": [value]}).errors
