"""A program with a token, as the tests play it."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests import cast
from tournaments.programs.acts.tokens import make_token

RESULTS, SEND = "/api/v1/program/results", "/api/v1/program/send"
OTHER_GAMES = [*cast.GAMES[:-1], (3, 3, 4, "1-0")]
WITH_STRANGER = (1, 2, 3, ("Yarrow, Yusuf", None, 1650, "2009/04/21"))


class Program:
    def __init__(self, maker, event, name="Laptop"):
        self.secret = make_token(maker, event, name)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def post(self, data=None, status=200, **fields):
        file = SimpleUploadedFile("results.trf", cast.results() if data is None else data)
        return answer(self.client.post(RESULTS, {"file": file, **fields}), status)

    def read(self, status=200, **query):
        return answer(self.client.get(RESULTS, query), status)

    def send(self, read, status=200):
        return answer(self.client.post(SEND, {"fingerprint": read["report"]["fingerprint"]}), status)

    def works(self):
        response = self.client.get(RESULTS)
        assert response.status_code == 200 or response.json()["error"] == "token_ended"
        return response.status_code == 200


def answer(response, status):
    assert response.status_code == status, response.text
    assert (dict(response.cookies), "no-store" in response["Cache-Control"]) == ({}, True)
    return response.json()
