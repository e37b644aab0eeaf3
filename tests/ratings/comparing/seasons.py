"""An invented season, and an old system's lists of it with one fault.

The old system is a loop over `rate_month` of its own. It shares nothing with the search for causes.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import ROUND_ROBIN, SWISS, UNRATED, Game, PlayedEvent, Standing
from ratings.comparing.agreement import Figure, OldList
from ratings.comparing.causes import Kind
from ratings.comparing.comparison import compare
from ratings.comparing.season import Month, Season
from ratings.demo.play import Hall

OPENING = date(2024, 4, 1)
FAULTS = ("not_rated", "later", "earlier", "k", "k_for_all", "opening", "start_rating", "rounding", "result")


def invent(rulebook, seed, players=150, months=12, events=3, most=24, with_guests=True):
    """A tenth are newcomers, and a quarter juniors. Some events are round robins, and some have a guest."""
    random, rules = Random(seed), Rules.always(rulebook)
    strengths = {key: random.randint(1500, 2300) for key in range(1, players + 1)}
    juniors = frozenset(key for key in strengths if key % 4 == 0)
    opening = {
        key: Standing(
            rating, rules.of_list(OPENING).k(rating, rating, 50, key in juniors), 50, rating, OPENING
        )
        for key, strength in strengths.items()
        if key % 10 != 3 and (rating := strength + random.randint(-80, 80))
    }
    season = Season(
        {OPENING: opening}, {add_months(OPENING, n): Month(rules, juniors, {}) for n in range(months + 1)}
    )
    for report in range(1, months * events + 1):
        first_day = add_months(OPENING, (report - 1) // events) + timedelta(days=random.randrange(22))
        kind = ROUND_ROBIN if random.random() < 0.2 else SWISS
        seated = random.sample(sorted(strengths), 6 if kind == ROUND_ROBIN else random.randint(12, most))
        guests = (
            {-len(seated) - 1: random.randint(1600, 2100)}
            if with_guests and kind == SWISS and report % 3 == 0
            else {}
        )
        hall = Hall(random, [*(strengths[key] for key in seated), *guests.values()])
        hall.round_robin() if kind == ROUND_ROBIN else hall.swiss(5)
        keys = [None, *seated, *guests]
        games = [Game(each.round, keys[each.white], keys[each.black], each.result) for each in hall.games]
        days = first_day, first_day + timedelta(days=2)
        season.events[report] = PlayedEvent(
            report, report, f"Open {report}", *days, kind, 5, 150, keys[1:], games, guests=guests
        )
        season.rated_in[report] = rules.month_for(days[1])
    season.lists = compute(season)
    return season


@dataclass
class Fault:
    kind: str = ""
    report: int = 0
    player: int = 0
    figure: int = 0  # the other K, or what is added to a rating
    k: int = 0  # the office's

    def is_named_by(self, group, season):
        cause, players = group.cause, group.evidence.players
        if self.kind in ("not_rated", "later", "earlier"):
            own = season.rated_in[self.report]
            when = (
                "not_rated"
                if cause.old is None
                else "later"
                if cause.kind == Kind.EVENT and cause.old > own
                else "earlier"
            )
            return (cause.kind, cause.report, when) == (Kind.EVENT, self.report, self.kind)
        return {
            "k": cause.kind == Kind.K and self.player in players,
            "k_for_all": (cause.kind, cause.office, cause.old) == (Kind.K, self.k, self.figure),
            "opening": cause.kind == Kind.OPENING and self.player in players,
            "start_rating": (cause.kind, cause.report, cause.player)
            == (Kind.START_RATING, self.report, self.player),
            "rounding": cause.kind == Kind.ROUNDING,
            "result": (cause.kind, cause.report) == (Kind.RESULT, self.report),
        }[self.kind]


def choose(season, kind, seed):
    """A fault in an event of the season's first half, or of one of its rated players."""
    random, months, opening = Random(seed), list(season.lists), season.lists[season.opening]
    candidates = [
        (report, player)
        for report, event in season.events.items()
        if season.rated_in[report] in months[2 : len(months) // 2 + 1]
        if kind != "earlier" or event.first_day < season.rated_in[report]
        for game in event.games
        if game.result in ("1-0", "0-1") and all(opening.get(each, UNRATED).rating for each in game[1:3])
        for player in [game.white]
    ]
    report, player = random.choice(candidates)
    k = opening[player].k
    other_k = random.choice([each for each in (10, 15, 20, 25, 30, 40) if each != k])
    added = random.choice([-1, 1]) * random.randint(40, 150)
    return Fault(kind, report, player, other_k if kind in ("k", "k_for_all") else added, k)


def compute(season, fault=Fault(), start_lists=None):  # noqa: B008
    """Every list of the season. With the office's `start_lists`, the fault does not spread."""
    lists, rated_in = {season.opening: dict(season.lists[season.opening])}, dict(season.rated_in)
    if fault.kind in ("not_rated", "later", "earlier"):
        shift = {"not_rated": 99, "later": 1, "earlier": -1}[fault.kind]
        rated_in[fault.report] = add_months(rated_in[fault.report], shift)
    if fault.kind == "opening":
        standing = lists[season.opening][fault.player]
        lists[season.opening][fault.player] = standing._replace(rating=standing.rating + fault.figure)
    for month, (rules, juniors, resets) in list(season.months.items())[1:]:
        before = lists[previous := add_months(month, -1)]
        events = [
            _as_rated(
                event,
                (start_lists or lists)[max(season.opening, min(previous, season.start_months[report]))],
                fault,
            )
            for report, event in season.events.items()
            if rated_in[report] == month
        ]
        result = rate_month(rules, month, before, events, None, juniors, resets)
        lists[month] = before | result.changed
        if fault.kind == "rounding":
            for player in result.games.keys() - result.notes.keys():
                change = sum(each.change for each in result.calculations if each.player == player)
                lists[month][player] = lists[month][player]._replace(
                    rating=before[player].rating + int(change / 100)
                )
    return lists


def _as_rated(event, start_list, fault):
    start = {player: start_list.get(player, UNRATED) for player in event.players}
    for player, standing in start.items():
        is_theirs = player == fault.player and standing.rating
        if (fault.kind == "k" and is_theirs) or (fault.kind == "k_for_all" and standing.k == fault.k):
            start[player] = standing._replace(k=fault.figure)
        if fault.kind == "start_rating" and is_theirs and event.report == fault.report:
            start[player] = standing._replace(rating=standing.rating + fault.figure)
    games = list(event.games)
    if fault.kind == "result" and event.report == fault.report:
        won = (game for game in games if game.white == fault.player and game.result in ("1-0", "0-1"))
        game = max(won, key=lambda game: game.black > 0 and bool(start[game.black].rating))
        games[games.index(game)] = game._replace(result=game.result[::-1])
    return replace(event, start_list=start, games=games)


def recomputed(season, fault):
    """By month and player, the ratings of an old system that made the fault and went on from it."""
    return _ratings(compute(season, fault))


def edited(season, fault):
    """The office's own ratings, with only the fault's direct effect written into them."""
    ratings = _ratings(compute(season, fault, season.lists))
    if fault.kind == "rounding":  # One figure, once.
        ratings = _ratings(season.lists)
        ratings[season.rated_in[fault.report]][fault.player] += 1
    return ratings


def _ratings(lists):
    return {
        month: {player: each.rating for player, each in standings.items() if each.rating}
        for month, standings in lists.items()
    }


def compared(season, ratings):
    old_lists = [
        OldList(month, {player: Figure(rating) for player, rating in figures.items()})
        for month, figures in ratings.items()
    ]
    return compare(old_lists, season.lists, lambda _lists: season)
