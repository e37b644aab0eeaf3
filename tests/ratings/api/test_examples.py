"""Runs the examples of docs/developer/api.md on the demo, whose months move with the day."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine
from django.core.management.color import no_style
from django.db import connection

from players.models import Club
from ratings.demo.story import build_demo
from tournaments.models import Event, Fixture, League, Team

MANUAL = (Path(__file__).parents[3] / "docs/developer/api.md").read_text()
EXAMPLES = [
    *(f"/api/v1{path}" for path in re.findall(r"`(/(?!api/)[^`]+)`", MANUAL)),
    *re.findall(r"curl 'http://127.0.0.1:8000(.+)'", MANUAL),
]
# Where an answer has one of these keys, it holds what was asked for.
CONTENT = ("after", "entries", "clubs", "players", "reports", "events", "leagues", "divisions", "boards")


def content(answer):
    if isinstance(answer, list):
        return answer and all(map(content, answer))
    return next((answer[key] for key in CONTENT if key in answer), answer)


@pytest.mark.parametrize("day", ["2027-01-02", "2031-08-20"])
def test_every_endpoint_has_an_example_and_each_finds_something(db, client, tmp_path, day):
    # The demo's database is new. PostgreSQL's sequences would go on from earlier tests.
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Club, Event, League, Team, Fixture]):
            cursor.execute(statement)
    with time_machine.travel(datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)):
        build_demo(tmp_path, months=2)
        answers = {address: client.get(address) for address in EXAMPLES}
    assert {address: each.status_code for address, each in answers.items()} == dict.fromkeys(EXAMPLES, 200)
    assert [address for address, each in answers.items() if not content(each.json())] == []
    endpoints = client.get("/api/v1/openapi.json").json()["paths"].values()
    shown = {each.resolver_match.url_name for each in answers.values()}
    # tests/tournaments/programs/test_curl.py runs the examples that need a token.
    operations = [each for endpoint in endpoints for each in endpoint.values() if "security" not in each]
    assert shown == {each["operationId"] for each in operations}
