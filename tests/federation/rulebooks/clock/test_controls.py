from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.rulebooks.clock.controls import Clock, ClockError, ClockPeriod, parse_clock

SPELLINGS = {
    "5400+30": [
        "90+30",
        "90'+30\"",
        "90’ + 30’’",
        "90′+30″",
        "90 min + 30 sec/move",
        "90 Min. + 30 Sek. pro Zug ab Zug 1",
        "90 minuti + 30 secondi a mossa dalla prima mossa",
        "۹۰ دقیقه + ۳۰ ثانیه برای هر حرکت",
        "۹۰+۳۰",
        "G/90 inc 30",
        "G/90;+30",
        "1h30m+30s",
        "1 hour and 30 minutes with 30 seconds increment",
        "1,5 Std + 30 s",
        "5400+30",
        "5400 + 30",
    ],
    "5400+10": ["All moves in 90 minutes, plus 10 seconds per move", "1:30 + 10 from move 1"],
    "5400": ["1h30", "90", "90+0"],
    "7200": ["2h", "120", "2 ore", "2:00"],
    "3600": ["G/60", "3600", "60 min"],
    "180+2": ["3+2", "180s+2s", "3 min + 2 sec"],
    "40/7200:3600": ["40/120, 60", "40/2h, SD/1h", "2 Stunden für 40 Züge, 1 Stunde Rest"],
    "40/5400+30:1800+30": [
        "40/90, 30 +30s",
        "40/90+30+30",
        "40/90+30, 30+30",
        "90/40 + 30 + 30",
        "90'/40 + 30' + 30\"",
        "90 min/40 moves + 30 min + 30 sec/move",
        "40/5400+30:1800+30",
    ],
    "40/5400:1800+30": ["40/5400:1800+30", "40/90, 30 + 30s from move 41"],
    "40/6000+30:20/3000+30:900+30": ["100'x40mm + 50'x20mm + 15' + 30\" from move 1"],
    "40/6000+30:20/3000+30": ["100'x40mm + 50'x20mm + 30\" from move 1"],
    "W300-B240": ["W300-B240", "W 5 min - B 4 min"],
}


@pytest.mark.parametrize(
    ("text", "code"), [(text, code) for code, texts in SPELLINGS.items() for text in texts]
)
def test_a_clock_is_read_as_people_write_it(text, code):
    assert str(parse_clock(text)) == code


@pytest.mark.parametrize(
    ("code", "minutes", "first_control"),
    [
        ("5400+30", 120, None),
        ("40/5400+30:1800+30", 150, 40),
        ("40/5400:1800+30", 130, 40),
        ("40/7200:20/3600:900+30", 180, 40),
        ("59/3600:600", 70, 59),
        ("W300-B240", 4, None),
        ("90", Fraction(3, 2), None),
    ],
)
def test_minutes_are_those_of_a_game_of_sixty_moves(code, minutes, first_control):
    clock = Clock.from_code(code)
    assert (clock.minutes, clock.first_control) == (minutes, first_control)


def test_a_number_that_may_be_minutes_or_seconds_is_refused_with_both_readings():
    with pytest.raises(ClockError) as error:
        parse_clock("180+2")
    assert str(error.value.message) == (
        "“180+2” could mean 180 minutes or 180 seconds. Type “180 min + 2 sec” or “3 min + 2 sec”."
    )


def test_a_number_that_may_be_a_period_or_an_increment_is_refused():
    with pytest.raises(ClockError, match="Type “30 min” or “30 sec”"):
        parse_clock("40/90+30")


@pytest.mark.parametrize(
    "text",
    ["", "moves/time, increment", "0", "3 days", "90+30+30", "90/30", "1.30", "3:00+2", "-90"],
)
def test_what_is_no_clock_is_refused(text):
    with pytest.raises(ClockError, match="could not be read"):
        parse_clock(text)


@pytest.mark.parametrize("text", ["90 min", "5400:1800", "W300", "0", "5400+"])
def test_a_code_is_read_strictly(text):
    with pytest.raises(ClockError, match="could not be read"):
        Clock.from_code(text)


def test_a_clock_is_put_into_words_period_by_period():
    assert [str(words) for words in parse_clock("40/90, 30+30s").in_words()] == [
        "40 moves in 90 min, plus 30 s a move",
        "30 min for the rest, plus 30 s a move",
    ]
    unequal = parse_clock("W300-B240")
    assert not unequal.is_equal
    assert " ".join(map(str, unequal.in_words())) == ("White: 5 min for the game Black: 4 min for the game")


def periods(moves):
    return st.builds(ClockPeriod, moves, st.integers(121, 20000), st.integers(0, 120))


sides = st.tuples(st.lists(periods(st.integers(1, 80)), max_size=2), periods(st.none())).map(
    lambda side: (*side[0], side[1])
)


@settings(derandomize=True, deadline=None)
@given(st.lists(sides, min_size=1, max_size=2, unique=True))
def test_both_spellings_of_a_clock_read_back_as_the_same_clock(sides):
    clock = Clock(*sides)
    assert Clock.from_code(str(clock)) == clock
    assert parse_clock(clock.as_typed()) == clock


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text("0123456789+/:, 'hmsWB-.x۳²", max_size=16))
def test_any_text_is_refused_or_gives_a_clock_that_can_be_stored(text):
    with suppress(ClockError):
        code = str(clock := parse_clock(text))
        try:
            assert Clock.from_code(code) == clock
        except ClockError:
            pytest.fail(f"{code} cannot be read back")


WORDS = [
    "40",
    "90",
    "30",
    "1",
    "/",
    "+",
    ":",
    ",",
    " ",
    "min",
    "sec",
    "h",
    "moves",
    "from move",
    "W",
    "-B",
    "½",
    "㉑",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(WORDS), max_size=8), st.sampled_from([1, 1, 20, 5000]))
def test_words_in_any_order_and_number_give_a_clock_or_a_short_refusal(words, times):
    for read in (parse_clock, Clock.from_code):
        try:
            clock = read("".join(words) * times)
        except ClockError as error:
            assert len(str(error)) < 2000  # noqa: PT017
        else:
            assert Clock.from_code(str(clock)) == clock


def test_the_longest_typed_clock_can_be_stored():
    clock = parse_clock("9 mm 9h," * 36 + "9h+120s")
    assert len(clock.periods) == 37 and Clock.from_code(str(clock)) == clock
