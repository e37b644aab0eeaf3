"""Somebody at the office's pages, over HTTP on loopback."""

import html
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

PATIENCE_SECONDS = 900
HIDDEN_FIELD = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


class Answer(NamedTuple):
    address: str
    status: int
    location: str
    text: str


class Visitor:
    def __init__(self, port: int) -> None:
        self.port, self.cookies = port, dict[str, str]()

    def ask(self, address: str, body: bytes | None = None) -> Answer:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        headers = {"Cookie": cookies, "Content-Type": MULTIPART_CONTENT}
        try:
            connection.request("POST" if body else "GET", address, body, headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
            return Answer(
                address, response.status, response.getheader("Location", ""), response.read().decode()
            )
        finally:
            connection.close()

    def send(self, page: Answer, address: str = "", /, **typed: object) -> Answer:
        """Send the page's form, with its hidden fields."""
        hidden = {name: html.unescape(value) for name, value in HIDDEN_FIELD.findall(page.text)}
        return self.ask(address or page.address, encode_multipart(BOUNDARY, hidden | typed))

    def follow(self, answer: Answer) -> Answer:
        """Go on to the page that it leads to, and wait for any job on the way."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (answer.location or "<progress" in answer.text) and time.monotonic() < deadline:
            time.sleep(0 if answer.location else 0.2)
            answer = self.ask(answer.location or answer.address)
        return answer
