"""However a league is reported, returned, sent again and corrected, each game is rated once.

A seeded random sequence plays the rounds and corrects mistakes. A game keeps its number when it is corrected.
"""

import json
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest

from federation.acts import SYSTEM, ActError
from federation.office.current import today
from federation.rulebooks.months import add_months
from ratings.corrections.acts.corrections import correct_report
from ratings.models import Calculation
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, player, standard
from tests.tournaments.reports.test_parts import excused
from tournaments.models import Game, Report
from tournaments.reports.acts import submit_report, upload_report
from tournaments.reports.parts import cover_choices
from tournaments.review.acts.reports import approve_report, return_report

ROUNDS, BOARDS, PLAYERS = 7, 4, range(11, 23)
DAYS = [date(2025, 2, 8) + timedelta(days=14 * number) for number in range(ROUNDS)]
RESULTS = ["1-0", "0-1", "1/2-1/2"]


class League:
    def __init__(self, seed, clock):
        self.random, self.clock = Random(seed), clock
        self.event = cast.register(first_day=DAYS[0], last_day=DAYS[-1], rounds=ROUNDS, kind="team")
        self.games, self.played, self.corrected_rounds = [], 0, set()  # (round, white, black, result)
        self.numbers = {}  # by report, then by round and White

    def play(self):
        if self.played < ROUNDS:
            self.clock(max(today(), DAYS[self.played]))
            self.played += 1
            seats = self.random.sample(range(1, len(PLAYERS) + 1), 2 * BOARDS)
            results = [self.random.choice([*RESULTS, "*"]), *self.random.choices(RESULTS, k=BOARDS - 1)]
            self.games += [(self.played, *seats[2 * n : 2 * n + 2], results[n]) for n in range(BOARDS)]

    def play_postponed_games(self):
        self.games = [(*game[:3], game[3].replace("*", "1-0")) for game in self.games]

    def correct_a_mistake(self):
        """Change a game's player, result or round. At most one game of each round is changed."""
        number = self.random.randrange(len(self.games))
        round_, white, black, result = self.games[number]
        if result == "*" or number // BOARDS in self.corrected_rounds:
            return
        self.corrected_rounds.add(number // BOARDS)
        busy = {(game[0], side) for game in self.games for side in game[1:3]}
        reserves = [key for key in range(1, len(PLAYERS) + 1) if (round_, key) not in busy]
        rounds = [n for n in range(1, self.played + 1) if not {(n, white), (n, black)} & busy]
        choices = [(round_, white, black, RESULTS[RESULTS.index(result) - 1])]
        choices += [(round_, white, key, result) for key in reserves[:1]]
        choices += [(n, white, black, result) for n in rounds[:1]]
        self.games[number] = self.random.choice(choices)

    def send(self, covers=None):
        """All games so far or, now and then, an old file that lacks the last rounds."""
        rounds = self.played if covers or self.random.random() < 0.7 else self.random.randint(1, self.played)
        games = [game for game in self.games if game[0] <= rounds]
        covers = covers or self.random.choice(
            [key for key, _ in cover_choices(self.event) if key.isdecimal()] + ["part"] * 2
        )
        entries = [(f"Player{chr(86 + key)}, Sam", key, None) for key in PLAYERS]
        days = self.random.choice([(), DAYS[:rounds]])
        data = cast.results(
            entries, games, first_day=DAYS[0], last_day=DAYS[-1], round_days=days, rounds=ROUNDS
        )
        report = upload_report(SYSTEM, self.event, "league.trf", data, covers)
        self.numbers[report.pk] = {game[:2]: number for number, game in enumerate(self.games)}
        with suppress(ActError):
            submit_report(SYSTEM, report)

    def waiting(self):
        reports = list(Report.objects.waiting())
        return self.random.sample(reports, len(reports))

    def send_back(self):
        for report in self.waiting()[:1]:
            return_report(SYSTEM, report, "Look again")

    def approve(self):
        for report in self.waiting()[:1]:
            with suppress(ActError):
                correct_report(SYSTEM, excused(report), "A slip") if report.rated_version else approve_report(
                    SYSTEM, excused(report)
                )

    def release(self):
        self.clock(max(today(), standard().next_month))
        cast.publish(standard().next_month)

    def approved_games(self):
        return Game.objects.filter(report__state="approved", in_other_part=False)

    def times_approved(self):
        return Counter(self.numbers[game.report_id][game.round, game.white] for game in self.approved_games())

    def finish(self):
        while self.played < ROUNDS:
            self.play()
        self.play_postponed_games()
        while self.waiting():
            self.send_back()
        for covers in [*(key for key, _ in cover_choices(self.event) if key.isdecimal()), "part"]:
            self.send(covers)
            for _report in self.waiting():
                self.approve()
        self.clock(add_months(today(), 1))
        cast.publish(max(standard().next_month, add_months(today(), 0)))


def rated_games():
    """Count the rated lines of the current calculations, as (player, round, opponent, score)."""
    apply_corrections(SYSTEM)
    calculations = Calculation.objects.filter(run__in=standard().periods.values("run"))
    return Counter(
        (each.player_id, *line[:2], line[3])
        for each in calculations
        for line in json.loads(each.lines)
        if not line[6]
    )


def sides(games):
    keys = [player(key).pk for key in PLAYERS]
    found = Counter()
    for round_, white, black, result in games:
        score = [2, 0, 1][RESULTS.index(result)]
        found.update(
            [
                (keys[white - 1], round_, keys[black - 1], score),
                (keys[black - 1], round_, keys[white - 1], 2 - score),
            ]
        )
    return found


@pytest.mark.parametrize("seed", range(12))
def test_the_rated_games_are_the_approved_ones_each_once(office, clock, seed):
    register = "\n".join(
        [
            "id,last_name,first_name,rating",
            *(f"{key},Player{chr(86 + key)},Sam,{1400 + 20 * key}" for key in PLAYERS),
        ]
    )
    cast.import_register(SYSTEM, standard(), cast.JANUARY, register.encode())
    cast.publish(FEBRUARY)
    league = League(seed, clock)
    league.play()
    steps = {league.play: 3, league.send: 6, league.approve: 5, league.send_back: 1, league.release: 1}
    steps |= {league.play_postponed_games: 1, league.correct_a_mistake: 2}
    for step in league.random.choices(list(steps), list(steps.values()), k=40):
        step()
        assert set(league.times_approved().values()) <= {1}
        rated = league.approved_games().exclude(report__month=None)
        assert rated_games() == sides(rated.values_list("round", "white", "black", "result"))
    league.finish()
    assert rated_games() == sides(league.games)
    for report in Report.objects.approved():
        assert report.last_day <= standard().rules.closing_day(report.month)
    assert verify(standard()) == []
