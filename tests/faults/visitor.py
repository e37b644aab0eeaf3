"""Somebody at the office's pages, over real HTTP."""

import json
import re
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.pages import fields_of
from tests.processes import PATIENCE


class Answer(NamedTuple):
    status: int
    location: str | None
    text: str


class Visitor:
    def __init__(self, port):
        self.port, self.cookies = port, {}

    def ask(self, method, path, body=None, headers=()):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, {"Cookie": cookies, **dict(headers)})
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                given = {name: cookie.value for name, cookie in SimpleCookie(header).items()}
                self.cookies = self.cookies | given
            return Answer(response.status, response.headers["Location"], response.read().decode())

    def get(self, path, **query):
        return self.ask("GET", f"{path}?{urlencode(query)}")

    def post(self, path, **form):
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": self.cookies["csrftoken"]}
        return self.ask("POST", path, encode_multipart(BOUNDARY, form), headers)

    def opened(self, page, action=None, **typed):
        """A page's form as it stands now, to be sent later."""
        fields = fields_of(self.ask("GET", page).text, action)
        del fields["csrfmiddlewaretoken"]  # With it, the second of two tabs would count as a double click.
        return partial(self.post, action or page, **fields | typed)

    def sign_in(self, email, password):
        self.get("/accounts/login/")
        assert self.post("/accounts/login/", username=email, password=password).status == 302

    def reads(self, month):
        """The ratings of a list from the top down, or None while it is not out."""
        name = month if month == "latest" else f"{month:%Y-%m}"
        page, answer = self.get(f"/lists/standard/{name}/"), self.get(f"/api/v1/lists/standard/{name}")
        if (page.status, answer.status) == (404, 404):
            return None
        assert (page.status, answer.status) == (200, 200)
        ratings = [entry["rating"] for entry in json.loads(answer.text)["entries"]]
        assert list(map(int, re.findall(r'<td class="num rating">(\d+)', page.text))) == ratings
        return ratings
