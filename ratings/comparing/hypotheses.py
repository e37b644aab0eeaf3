"""What the old system may have done otherwise. These are only proposals: `searching` tests them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from datetime import date
from functools import cache
from typing import NamedTuple

from federation.rulebooks import rulebooks
from federation.rulebooks.figures import decides_k, figures_of
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import UNRATED
from ratings.comparing.causes import Cause, Kind
from ratings.comparing.recomputing import EVERYBODY, Assumed, Stretch
from ratings.comparing.rounding import ROUNDINGS

MONTHS_EARLY = 3  # by which the old system may have been ahead of the office with an event
RATINGS = range(100, 3500)
KS = range(1, 101)
OTHER_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")  # The last is not rated.


class Hypothesis(NamedTuple):
    cause: Cause
    assumed: Assumed
    players: Set[int]  # on whom it bears directly
    is_fitted: bool = False  # A figure of it was chosen to fit, so it proves less.


def reports_in_question(stretch: Stretch) -> Iterator[int]:
    """Those of these months, and those that the old system may have rated late or early."""
    season, month = stretch.season, stretch.old.month
    for report, rated_in in stretch.rated_in.items():
        if report in stretch.assumed.rated_in:
            continue
        has_begun = season.events[report].first_day < add_months(month, 1)
        if has_begun and (
            rated_in is None or stretch.old.since < rated_in <= add_months(month, MONTHS_EARLY)
        ):
            yield report


def of_event(stretch: Stretch, report: int) -> Iterator[Hypothesis]:
    season, players, rated_in = stretch.season, stretch.members(report), stretch.rated_in[report]
    start = season.start_months[report]
    # Of months that fit equally well, the old list's own comes first.
    months: list[date | None] = [month for month in reversed(stretch.months) if month >= start]
    if rated_in in stretch.months:
        months.insert(0, None)
        for month in months_from(max(season.opening, add_months(start, -1)), add_months(rated_in, -1)):
            if month != start and report not in stretch.assumed.start_months:
                cause = Cause(Kind.START_LIST, report, None, start, month)
                yield Hypothesis(cause, Assumed(start_months={report: month}), players)
    for other in months:
        if other != rated_in:
            yield Hypothesis(Cause(Kind.EVENT, report), Assumed(rated_in={report: other}), players)


def of_all_events(stretch: Stretch) -> Iterator[Hypothesis]:
    players = stretch.reports_of.keys()
    if EVERYBODY not in stretch.assumed.roundings:
        for way in ROUNDINGS:
            yield Hypothesis(Cause(Kind.ROUNDING), Assumed(roundings={EVERYBODY: way}), players)
    if EVERYBODY not in stretch.assumed.start_months:
        yield Hypothesis(
            Cause(Kind.START_LIST), Assumed(start_months={EVERYBODY: stretch.old.since}), players
        )


@cache
def usual_ks() -> frozenset[int]:
    """The Ks of all regulations that the office knows."""
    figures = ((book, name) for book in rulebooks().values() for name in figures_of(book) if decides_k(name))
    return frozenset(k for book, name in figures if (k := getattr(book, name)) in KS)


def office_k(stretch: Stretch, player: int) -> int | None:
    ks = (stretch.start_of(report, player).k for report in stretch.reports_of.get(player, ()))
    return next(filter(None, ks), None) or stretch.earlier[stretch.old.since].get(player, UNRATED).k


def guessed_k(stretch: Stretch, player: int) -> int | None:
    """The K that would stretch the office's change to the old system's."""
    before = stretch.earlier[stretch.old.since].get(player, UNRATED).rating
    after, old, k = (
        stretch.standings.get(player, UNRATED).rating,
        stretch.old.figures[player].rating,
        office_k(stretch, player),
    )
    return (
        round(k * (old - before) / (after - before))
        if before and after and old and k and after != before
        else None
    )


def of_k(stretch: Stretch, player: int, k: int, *, is_fitted: bool) -> Hypothesis:
    cause = Cause(Kind.K, office=office_k(stretch, player), old=k)
    return Hypothesis(cause, Assumed(k_of={player: k}), {player}, is_fitted)


def of_k_for_all(stretch: Stretch, suspects: Iterable[int]) -> Iterator[Hypothesis]:
    """Another K for everybody who has one of the office's."""
    guesses = Counter((office_k(stretch, player), guessed_k(stretch, player)) for player in suspects)
    for (own, k), count in guesses.most_common(4):
        if count > 1 and own and k and k in KS and k != own and own not in stretch.assumed.k_for:
            players = {player for player in stretch.reports_of if office_k(stretch, player) == own}
            yield Hypothesis(Cause(Kind.K, office=own, old=k), Assumed(k_for={own: k}), players)


def start_ratings_in_question(stretch: Stretch, misses: Mapping[int, int]) -> Iterator[tuple[int, int, int]]:
    """Yield a weight, a report and a player whose opponents there all miss their old figures to one side."""
    for report in {report for player in misses for report in stretch.reports_of.get(player, ())}:
        for player in stretch.season.events[report].players:
            if (report, player) not in stretch.assumed.start_ratings:
                opponents = stretch.opponents(report, player)
                signs = [_sign(misses.get(each, 0)) for each in opponents] + [-_sign(misses.get(player, 0))]
                if (agreeing := abs(sum(signs))) >= max(2, len(signs) // 2):
                    yield 100 * agreeing // len(signs) + min(100, abs(misses.get(player, 0))), report, player


def of_start_rating(stretch: Stretch, report: int, player: int) -> Iterator[Hypothesis]:
    opponents, used = stretch.opponents(report, player), stretch.start_of(report, player).rating
    players = opponents | ({player} & stretch.members(report))

    def surplus(rating: int) -> int:
        # A higher start rating gives the opponents more, and the player less.
        standings = stretch.try_out(Assumed(start_ratings={(report, player): rating}), players)
        return sum(
            (-1 if each == player else 1) * _surplus(stretch, each, standings[each].rating)
            for each in players
        )

    for rating in {_best_fit(surplus), None} - {used}:
        cause = Cause(Kind.START_RATING, report, player, used, rating)
        yield Hypothesis(cause, Assumed(start_ratings={(report, player): rating}), players, is_fitted=True)


def games_in_question(stretch: Stretch, misses: Mapping[int, int]) -> Iterator[tuple[int, int, int]]:
    """Yield a weight, a report and the place of a game whose players miss to opposite sides."""
    for report in {report for player in misses for report in stretch.reports_of.get(player, ())}:
        for place, game in enumerate(stretch.season.events[report].games):
            white, black = misses.get(game.white, 0), misses.get(game.black or 0, 0)
            if white * black < 0 and (weight := min(abs(white), abs(black))) > 1:
                yield weight, report, place


def of_result(stretch: Stretch, report: int, place: int) -> Iterator[Hypothesis]:
    game = stretch.season.events[report].games[place]
    assert game.black
    for result in OTHER_RESULTS:
        if result != game.result and (report, place) not in stretch.assumed.results:
            assumed = Assumed(results={(report, place): result})
            cause = Cause(Kind.RESULT, report, office=place)
            yield Hypothesis(cause, assumed, {game.white, game.black}, is_fitted=True)


def of_opening_rating(stretch: Stretch, player: int) -> Hypothesis:
    def surplus(rating: int) -> int:
        standings = stretch.try_out(Assumed(opening_ratings={player: rating}), {player})
        return _surplus(stretch, player, standings[player].rating or 1)

    assumed = Assumed(opening_ratings={player: _best_fit(surplus)})
    return Hypothesis(Cause(Kind.OPENING), assumed, {player}, is_fitted=True)


def of_idle_player(stretch: Stretch, player: int) -> Hypothesis:
    """With no game since the opening list, the old figure is the old system's opening rating."""
    rating = stretch.old.figures[player].rating
    assert rating
    return Hypothesis(Cause(Kind.OPENING), Assumed(opening_ratings={player: rating}), {player})


def _surplus(stretch: Stretch, player: int, rating: int | None) -> int:
    figure = stretch.old.figures.get(player)
    return rating - figure.rating if rating and figure and figure.rating else 0


def _best_fit(surplus: Callable[[int], int]) -> int:
    """The middle of the ratings that leave no surplus. A higher rating never leaves a smaller one."""
    lowest, highest = bisect_left(RATINGS, 0, key=surplus), bisect_right(RATINGS, 0, key=surplus) - 1
    return RATINGS.start + max(0, lowest + highest) // 2


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
