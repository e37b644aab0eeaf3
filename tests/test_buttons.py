"""Every page, for every role: a button names its act, and at most one is the main button."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from federation.models import User
from tests.test_access import PAGES, captain, rows  # noqa: F401

VAGUE = {"save", "ok", "submit"}


class Buttons(HTMLParser):
    """The labels of a page's buttons, and of its main ones outside search and filter forms."""

    def __init__(self, html):
        super().__init__()
        self.all, self.main, self.open, self.in_search = [], [], None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        classes = (attrs.get("class") or "").split()
        if tag == "form":
            self.in_search = (attrs.get("method") or "get").lower() == "get"
        elif tag == "button" or "btn" in classes or (tag == "input" and attrs.get("type") == "submit"):
            self.open, self.label, self.is_main = tag, "", "btn-primary" in classes and not self.in_search
            if tag == "input":
                self.label = attrs.get("value") or "Submit"
                self.handle_endtag(tag)

    def handle_data(self, data):
        if self.open:
            self.label += data

    def handle_endtag(self, tag):
        if tag == "form":
            self.in_search = False
        elif tag == self.open:
            self.open, label = None, " ".join(self.label.split())
            self.all.append(label)
            self.main += [label] * self.is_main


def test_buttons_name_their_acts_and_one_leads(rows, arbiter, secretary, board, officer, captain):  # noqa: F811
    users = {"visitor": None, "arbiter": arbiter, "secretary": secretary, "board": board, "officer": officer}
    users["captain"] = captain
    faults, seen = set(), set()
    for role, user in users.items():
        client = Client()
        if user:
            client.force_login(User.objects.get(pk=user.pk))
        for name, (roles, *arguments) in PAGES.items():
            if role not in roles:
                continue
            page = client.get(reverse(name, args=[rows[argument] for argument in arguments]))
            if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                buttons = Buttons(page.text)
                seen.update(buttons.main)
                faults |= {f"{name}: “{label}”" for label in buttons.all if label.lower() in VAGUE}
                if len(buttons.main) > 1:
                    faults.add(f"{name}: main buttons {buttons.main}")
    assert "Add a member" in seen
    assert not faults, "\n".join(sorted(faults))
