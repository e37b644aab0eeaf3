from datetime import UTC, datetime, timedelta

import pytest

from federation.accounts.throttle import client_address, throttle
from federation.acts import ActError
from federation.models import Tally

HOUR = timedelta(hours=1)


def test_the_try_past_the_limit_is_refused_until_the_time_is_up(db, clock):
    throttle("ask", "a", 2, HOUR)
    throttle("ask", "a", 2, HOUR)
    clock(datetime(2025, 2, 20, 12, 45, 30, tzinfo=UTC))
    with pytest.raises(ActError, match="try again in 15\xa0minutes"):
        throttle("ask", "a", 2, HOUR)
    clock(datetime(2025, 2, 20, 13, 1, tzinfo=UTC))
    throttle("ask", "a", 2, HOUR)
    assert Tally.objects.get().tries == 1


def test_each_scope_and_key_counts_alone_and_old_tallies_go(db, clock):
    for scope, key in [("ask", "a"), ("ask", "b"), ("tell", "a")]:
        throttle(scope, key, 1, HOUR)
    assert Tally.objects.count() == 3
    clock(datetime(2025, 2, 21, tzinfo=UTC))
    throttle("ask", "c", 1, HOUR)
    assert Tally.objects.count() == 1


def test_a_key_is_stored_as_a_hash_that_depends_on_the_secret(db, settings):
    throttle("ask", "ada@example.org", 1, HOUR)
    settings.SECRET_KEY = "another"
    throttle("ask", "ada@example.org", 1, HOUR)
    assert [len(bytes.fromhex(tally.key)) for tally in Tally.objects.all()] == [32, 32]


@pytest.mark.parametrize(
    ("proxies", "remote", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "192.0.2.1", "203.0.113.9, 198.51.100.7, 192.0.2.2", "198.51.100.7"),
        (2, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "", "192.0.2.1"),
        (1, "192.0.2.1", "unknown", "192.0.2.1"),
        (0, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_the_clients_address_is_the_one_that_the_outermost_proxy_saw(
    rf, settings, proxies, remote, forwarded, expected
):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", REMOTE_ADDR=remote, HTTP_X_FORWARDED_FOR=forwarded)) == expected
