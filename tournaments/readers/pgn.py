"""Read the tags of a PGN file. Of the moves, it only matters whether there are any."""

import re
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.files.sheets import plain
from federation.rulebooks.clock.controls import AMBIGUOUS_TIMES, Clock, ClockError, parse_clock
from tournaments.readers.game_list import Pairing, Side, gather
from tournaments.readers.limits import MAX_BYTES, MAX_CLOCKS, check_games
from tournaments.readers.report import Fault, Report, unreadable
from tournaments.readers.spellings import UNPLAYED, as_forfeit
from tournaments.readers.tables.headings import ROUND

MAX_TAG_LENGTH = 300
MAX_TAG_LINE_LENGTH = 2000

# A tag that is never closed takes the rest of its line, so that the rest is not searched again.
_TAG = re.compile(r'\[ ?(\w{1,40}) ?"(.*?)(" ?\]|$)')
_OPEN_TAG = re.compile(r'\[\w+(?: "|$)')
_MOVE = re.compile(r"\d\.{1,3} ?[a-hA-Z]")
_COMMENT = re.compile(r"\{[^{}]*\}")
NO_MOVES = " no moves"  # No real tag has this name. It holds what stands in place of a game's moves.
_ESCAPED = re.compile(r'\\(["\\])')
_PLAYER_TAGS = {"name": "", "rating": "elo", "fide_id": "fideid", "title": "title"}

Tags = dict[str, str]


class TaggedGame(NamedTuple):
    line: int
    tags: Tags


def is_pgn(text: str) -> bool:
    return bool(re.search(r'\[\s?(?:White|Black)\s*"', text, re.IGNORECASE))


def read(text: str) -> Report:
    games, faults = _games(text)
    time_controls = {tags.get("timecontrol", "") for _line, tags in games}
    if len(time_controls) > MAX_CLOCKS:
        cause = _("These games have more than %(limit)s different time controls, so they are not one event.")
        raise unreadable(cause % {"limit": MAX_CLOCKS})
    cause = _("This game has no Result tag, or the file is cut off.")
    faults += [Fault(line, cause) for line, tags in games if "result" not in tags]
    pairings = [_pairing(line, tags) for line, tags in games if "result" in tags]
    faults += _repeated(pairings)
    report = gather(pairings, faults, loose_rounds=True)
    played = [game for game in games if not game.tags.get(NO_MOVES)]
    if 2 * len(played) > len(games):
        text = _("Line %(line)s: this game has no moves. If it was not played, correct it to a forfeit.")
        empty = {game.line for game in games} - {game.line for game in played}
        decided = (each for each in pairings if each.line in empty and each.result in ("1-0", "0-1"))
        report.warnings += [text % {"line": each.line} for each in decided]
    events = list(dict.fromkeys(name for _line, tags in games if (name := tags.get("event", "").strip("?"))))
    if len(events) == 1:
        report.name = events[0]
    elif events:
        warning = _("The games name several events, such as “%(one)s” and “%(other)s”. All are read as one.")
        report.warnings.append(warning % {"one": events[0], "other": events[1]})
    # Broadcasts add the round or the pairing to the name, as in "Open, Round 2" or "Round 2: Ash - Birch".
    report.events = len({re.sub(rf"\b{ROUND} ?\d.*|\W", "", name.lower()) for name in events}) or 1
    report.titles = events
    clocks = filter(None, map(_clock, time_controls))
    # If the games have several clocks, the fastest is the one that a rulebook may not admit.
    if fastest := min(clocks, key=lambda clock: (clock.minutes, str(clock)), default=None):
        report.clock = fastest.as_typed()
    return report


def _clock(tag: str) -> Clock | None:
    """The tag is in seconds, but people also write minutes there, as in 90+30."""
    with suppress(ClockError):
        if (clock := Clock.from_code(tag)).periods[0].seconds >= AMBIGUOUS_TIMES[0]:
            return clock
    with suppress(ClockError):
        return parse_clock(tag)
    return None


def _games(text: str) -> tuple[list[TaggedGame], list[Fault]]:
    games: list[TaggedGame] = []
    faults: list[Fault] = []
    moves: list[str] = []
    not_closed = _("This tag is not closed, or the file is cut off.")
    for number, written in enumerate(text.split("\n"), 1):
        line = plain(written, MAX_BYTES)  # A game's moves may all be on one line.
        tags = _tags(line) if line.startswith("[") else []
        for tag, value in tags:
            if not games or tag.lower() in games[-1].tags or (moves and "result" in games[-1].tags):
                games.append(TaggedGame(number, {}))
                check_games(len(games))
            games[-1].tags[tag.lower()] = _ESCAPED.sub(r"\1", value).strip()
            moves = []
        if not tags and _OPEN_TAG.match(line):
            faults.append(Fault(number, not_closed))
        elif line and not tags:
            moves.append(line)
            if games and len(moves) == 1 and not _MOVE.search(_COMMENT.sub("", line[:MAX_TAG_LINE_LENGTH])):
                games[-1].tags[NO_MOVES] = line[:MAX_TAG_LENGTH].lower()
            elif games and _MOVE.search(line):
                games[-1].tags.pop(NO_MOVES, None)
    last = " ".join(moves)
    if re.search(r"\b1\. ?[a-hN]", last) and not re.search(r"[012½] ?- ?[01½]|\*", last):
        faults.append(
            Fault(games[-1].line if games else None, _("The file is cut off in this game's moves."))
        )
    return games, faults


def _tags(line: str) -> list[tuple[str, str]]:
    found = _TAG.findall(line[:MAX_TAG_LINE_LENGTH])
    return [(tag, value) for tag, value, end in found if end and len(value) <= MAX_TAG_LENGTH]


def _pairing(line: int, tags: Tags) -> Pairing:
    round_ = re.match(r"\d{1,4}", tags.get("round", ""))
    day, result = tags.get("date", ""), tags["result"]
    if UNPLAYED.match(tags.get("termination", "").lower()) or UNPLAYED.search(tags.get(NO_MOVES, "")):
        result = as_forfeit(result)
    white, black = _side(tags, "white"), _side(tags, "black")
    known_day = "" if "?" in day or day.startswith("0000") else day
    return Pairing(line, int(round_.group()) or None if round_ else None, known_day, white, black, result)


def _side(tags: Tags, colour: str) -> Side:
    return {meaning: tags.get(colour + tag, "") for meaning, tag in _PLAYER_TAGS.items()}


def _game_key(game: Pairing) -> tuple[object, ...]:
    return game.round, game.day, str(game.white), str(game.black), game.result


def _repeated(pairings: list[Pairing]) -> list[Fault]:
    """Files that were joined together often hold a game twice."""
    first: dict[tuple[object, ...], int] = {}
    cause = _("This game is already on line %(line)s. If it is another, give it a round of its own.")
    return [
        Fault(each.line, cause % {"line": line})
        for each in pairings
        if each.round and (line := first.setdefault(_game_key(each), each.line)) != each.line
    ]
