"""Whatever was done, and in whatever order, the lists are those of a fresh office given the final facts."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from federation.acts import SYSTEM, ActError
from federation.office.acts import found_office
from federation.rulebooks.months import add_months, months_from
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts import corrections, merging
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests.cast import FEBRUARY, JANUARY, player, publish, standard
from tests.trf import trf
from tournaments.models import Report

NAMES = dict(
    enumerate(["Aster", "Birch", "Cedar", "Dahl", "Elm", "Fern", "Gorse", "Hazel", "Ivy", "Juniper"], 1)
)
OPENING = {1: 2390, 2: 1900, 3: 1805, 4: 1600, 5: 1010, 6: 1400, 7: None, 8: None, 9: None, 10: 1750}
PAIRINGS = [(1, 1, 2), (1, 3, 4), (2, 1, 3), (2, 2, 4), (3, 1, 4), (3, 2, 3)]
RESULTS = st.lists(st.sampled_from(["1-0", "0-1", "1/2-1/2", "1-0", "0-1", "+-"]), min_size=6, max_size=6)
PICK = st.integers(0, 1000)


@dataclass
class Played:
    number: int
    players: list  # as its file named them
    results: list
    kind: str
    month: date  # the list that rates it

    @property
    def day(self):
        return date(2025, 1, 10) + timedelta(days=9 * self.number)

    def load(self, merged, correct=""):
        ids = [merged.get(key, key) for key in self.players]
        games = [(*pairing, result) for pairing, result in zip(PAIRINGS, self.results, strict=True)]
        entries = [(f"{NAMES[key]}, Sam", key, None) for key in ids]
        data = trf(f"Open {self.number}", self.day, self.day, entries, games, type=self.kind)
        import_reports(SYSTEM, standard(), [("open.trf", data)], "Archive", correct)

    def report(self):
        return Report.objects.approved().get(name=f"Open {self.number}")


def open_office(rulebook, ratings):
    found_office("Office", [("standard", rulebook)], "UTC")
    rows = [f"{key},{NAMES[key]},Sam,{rating or ''}" for key, rating in ratings.items()]
    import_register(
        SYSTEM, standard(), JANUARY, "\n".join(["id,last_name,first_name,rating", *rows]).encode()
    )


def lists():
    columns = ("player__national_id", "rank", "rating", "change", "games", "k")
    months = months_from(JANUARY, standard().latest_month)
    return {month: set(find_edition(standard(), month).entries.values_list(*columns)) for month in months}


class History(RuleBasedStateMachine):
    done: set = set()  # the kinds of correction that any history has made

    @initialize(rulebook=st.sampled_from(["fsaa", "fide-2014"]))
    def open(self, rulebook):
        self.start = transaction.savepoint()
        self.rulebook, self.opening, self.events, self.count = rulebook, dict(OPENING), [], 0
        self.merged, self.swapped = {}, set()
        open_office(rulebook, OPENING)

    def people(self):
        return [key for key in NAMES if key not in self.merged]

    def settle(self, act, at_once):
        self.done.add(act)
        if at_once:
            apply_corrections(SYSTEM)

    @rule(data=st.data(), results=RESULTS, kind=st.sampled_from(["Swiss", "Round-Robin"]))
    def approve(self, data, results, kind):
        event = Played(self.count, data.draw(st.permutations(self.people()))[:4], results, kind, FEBRUARY)
        event.month = standard().month_for(event.day)
        event.load({})
        self.events.append(event)
        self.count += 1

    @rule()
    def release(self):
        publish(standard().next_month)

    @precondition(lambda self: self.events and not self.merged)
    @rule(pick=PICK, results=RESULTS, at_once=st.booleans())
    def correct(self, pick, results, at_once):
        event = self.events[pick % len(self.events)]
        event.results = results
        event.load({}, correct="Corrected")
        self.settle("correct", at_once)

    @precondition(lambda self: self.events)
    @rule(pick=PICK, at_once=st.booleans())
    def withdraw(self, pick, at_once):
        corrections.withdraw_event(
            SYSTEM, self.events.pop(pick % len(self.events)).report().event, "Withdrawn"
        )
        self.settle("withdraw", at_once)

    def missed(self):
        return [event for event in self.events if event.month > standard().rules.month_for(event.day)]

    @precondition(lambda self: self.missed())
    @rule(pick=PICK, at_once=st.booleans())
    def rate_in_own_month(self, pick, at_once):
        event = self.missed()[pick % len(self.missed())]
        corrections.rate_in_own_month(SYSTEM, event.report(), "Missed")
        event.month = standard().rules.month_for(event.day)
        self.settle("own month", at_once)

    @rule(pick=PICK, rating=st.sampled_from([None, 1005, 1799, 2405]), at_once=st.booleans())
    def correct_opening(self, pick, rating, at_once):
        key = self.people()[pick % len(self.people())]
        if self.opening[key] != rating:
            corrections.correct_opening_rating(SYSTEM, standard(), player(key), rating, "A slip")
            self.opening[key] = rating
            self.settle("opening", at_once)

    @precondition(lambda self: len(self.merged) < 3)
    @rule(pick=PICK, turn=st.booleans(), at_once=st.booleans())
    def merge(self, pick, turn, at_once):
        pairs = list(combinations([key for key in self.people() if key not in self.merged.values()], 2))
        kept, duplicate = pairs[pick % len(pairs)][:: -1 if turn else 1]
        if any({kept, duplicate} <= set(event.players) for event in self.events):
            with pytest.raises(ActError):
                merging.merge_players(SYSTEM, player(kept), player(duplicate), "Alike")
            return
        merging.merge_players(SYSTEM, player(kept), player(duplicate), "Alike")
        self.merged[duplicate] = kept
        if self.opening[duplicate] and not self.opening[kept]:
            self.swap(duplicate, kept)
        self.settle("merge", at_once)

    def swap(self, duplicate, kept):
        self.opening[kept], self.opening[duplicate] = self.opening[duplicate], self.opening[kept]
        self.swapped ^= {duplicate}

    @precondition(lambda self: self.merged)
    @rule(pick=PICK, at_once=st.booleans())
    def undo(self, pick, at_once):
        duplicate = list(self.merged)[pick % len(self.merged)]
        merging.undo_merge(SYSTEM, player(duplicate), "Not alike")
        kept = self.merged.pop(duplicate)
        if duplicate in self.swapped:
            self.swap(duplicate, kept)
        self.settle("undo", at_once)

    def teardown(self):
        if not hasattr(self, "start"):
            return
        try:
            publish(add_months(standard().latest_month, 1))
            ours = lists()
            assert verify(standard()) == []
            transaction.savepoint_rollback(self.start)
            open_office(self.rulebook, {key: self.opening[key] for key in self.people()})
            for month in list(ours)[1:]:
                for event in self.events:
                    if event.month == month:
                        event.load(self.merged)
                publish(month)
            assert ours == lists()
        finally:
            transaction.savepoint_rollback(self.start)


def test_any_history_ends_with_the_lists_of_a_fresh_office(db, clock):
    clock(date(2029, 1, 1))
    seeded = settings(
        max_examples=15,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(History, settings=seeded)
    assert History.done == {"correct", "withdraw", "own month", "opening", "merge", "undo"}
