"""Read the tags of a PGN file. The moves only confirm the result, or put it in doubt."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.files.sheets import plain
from federation.rulebooks.clock.controls import AMBIGUOUS_TIMES, Clock, ClockError, parse_clock
from tournaments.readers import spellings
from tournaments.readers.game_list import NO_NAME, Pairing, gather
from tournaments.readers.limits import MAX_BYTES, MAX_CLOCKS, check_games
from tournaments.readers.moves import Moves, doubt_of, read_moves
from tournaments.readers.report import TWO_TAGS, Doubt, Fault, Report, unreadable
from tournaments.readers.spellings import UNPLAYED, Side, as_forfeit
from tournaments.readers.tables.headings import ROUND
from tournaments.readers.tables.unused import Unused
from tournaments.readers.titles import different_values, remark_on_unread_clocks

MAX_TAG_LENGTH = 300
MAX_TAG_LINE_LENGTH = 2000

# A tag that is never closed takes the rest of its line, so that the rest is not searched again.
_TAG = re.compile(r'\[ ?(\w{1,40}) ?"(.*?)(" ?\]|$)')
_OPEN_TAG = re.compile(r'\[\w+(?: "|$)')
_MOVE = re.compile(r"\d\.{1,3} ?[a-hA-Z]")
_COMMENT = re.compile(r"\{[^{}]*\}")
NO_MOVES = " no moves"  # No real tag has this name. It holds what stands in place of a game's moves.
_ESCAPED = re.compile(r'\\(["\\])')
_COLOURS = ("white", "black")
_PLAYER_TAGS = {"name": "", "rating": "elo", "fide_id": "fideid", "title": "title"}
# The tags that are read, and those that programs write and that have no bearing on a rating.
_KNOWN_TAG = re.compile(
    r"(?:white|black|event|source|utc|time|end|start|broadcast|chapter|study|game|eco|live|current)\w*|site"
    r"|date|round|result|termination|board|table|section|stage|opening|(?:sub)?variation|nic|annotator"
    r"|plycount|mode|link|orientation|tournament|id|setup|fen"
)
_ORDINARY_TAGS = (("variant", "standard"), ("rated", "yes"), ("rated", "true"))

Tags = dict[str, str]


@dataclass(slots=True)
class TaggedGame:
    line: int
    tags: Tags
    follows_tags: bool  # directly, with no moves or blank line between
    moves: list[str] = field(default_factory=list)  # the lines after its tags
    second_values: Tags = field(default_factory=dict)  # of the tags that it has twice


def is_pgn(text: str) -> bool:
    return bool(re.search(r'\[\s?(?:White|Black)\s*"', text, re.IGNORECASE))


def read(text: str) -> Report:
    games, faults = _games(text)
    time_controls = {game.tags.get("timecontrol", "") for game in games}
    if len(time_controls) > MAX_CLOCKS:
        cause = _("These games have more than %(limit)s different time controls, so they are not one event.")
        raise unreadable(cause % {"limit": MAX_CLOCKS})
    cause = _("This game has no Result tag, or the file is cut off.")
    faults += [Fault(game.line, cause) for game in games if "result" not in game.tags]
    moves = [(game, read_moves("\n".join(game.moves))) for game in games if "result" in game.tags]
    has_moves = any(each.number for _game, each in moves)
    pairings = [_pairing(game, each, file_has_moves=has_moves) for game, each in moves]
    faults += _repeated(pairings)
    report = gather(pairings, faults, loose_rounds=True)
    played = [game for game in games if not game.tags.get(NO_MOVES)]
    if 2 * len(played) > len(games):
        text = _("Line %(line)s: this game has no moves. If it was not played, correct it to a forfeit.")
        empty = {game.line for game in games} - {game.line for game in played}
        decided = (each for each in pairings if each.line in empty and each.result in ("1-0", "0-1"))
        report.warnings += [text % {"line": each.line} for each in decided if not each.doubt]
    if not has_moves:
        text = _("Line %(line)s: another result stands below this game's tags. The Result tag is used.")
        differing = (game for game, each in moves if doubt_of(spellings.result(game.tags["result"]), each))
        report.warnings += [text % {"line": game.line} for game in differing]
    events = list(dict.fromkeys(name for game in games if (name := game.tags.get("event", "").strip("?"))))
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
    remark_on_unread_clocks(report, sorted(tag for tag in time_controls if not _clock(tag)))
    _note_second_values(report, games)
    _note_unread_tags(report, games)
    return report


def _note_unread_tags(report: Report, games: list[TaggedGame]) -> None:
    """Each tag is named once, with its first value."""
    unused, named = Unused(), {NO_MOVES}
    for game in games:
        for tag, value in game.tags.items():
            if tag in named or _KNOWN_TAG.fullmatch(tag) or (tag, value.lower()) in _ORDINARY_TAGS:
                continue
            if value.strip("?-"):
                named.add(tag)
                unused.add_line(game.line, [f"{tag.capitalize()}:", value])
    report.warnings += unused.remarks(named=[])


def _note_second_values(report: Report, games: list[TaggedGame]) -> None:
    for game in games:
        for tag, value in game.second_values.items():
            label = str(Fault(game.line, tag.capitalize()))
            values = different_values(report, label, [game.tags[tag], value])
            if tag == "timecontrol" and not report.other_clocks:
                report.other_clocks = [clock.as_typed() for clock in map(_clock, values) if clock]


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
    last_tag_line = 0
    not_closed = _("This tag is not closed, or the file is cut off.")
    for number, written in enumerate(text.split("\n"), 1):
        line = plain(written, MAX_BYTES)  # A game's moves may all be on one line.
        tags = _tags(line) if line.startswith("[") else []
        for tag, value in tags:
            if not games or tag.lower() in games[-1].tags or (moves and "result" in games[-1].tags):
                games.append(TaggedGame(number, {}, follows_tags=bool(games) and number <= last_tag_line + 1))
                check_games(len(games))
            games[-1].tags[tag.lower()] = _ESCAPED.sub(r"\1", value).strip()
            games[-1].moves = moves = []
            last_tag_line = number
        if not tags and _OPEN_TAG.match(line):
            faults.append(Fault(number, not_closed))
        elif line and not tags:
            moves.append(line)
            if games and len(moves) == 1 and not _MOVE.search(_COMMENT.sub("", line[:MAX_TAG_LINE_LENGTH])):
                games[-1].tags[NO_MOVES] = line[:MAX_TAG_LENGTH].lower()
            elif games and _MOVE.search(line):
                games[-1].tags.pop(NO_MOVES, None)
    last = "\n".join(moves)
    has_ending = read_moves(last).ending or re.search(r"[012½] ?[-–] ?[01½]|\*", last)
    if re.search(r"\b1\.\s?[a-hN]", last) and not has_ending:
        faults.append(
            Fault(games[-1].line if games else None, _("The file is cut off in this game's moves."))
        )
    return _rejoined(games), faults


def _rejoined(pieces: list[TaggedGame]) -> list[TaggedGame]:
    """A repeated tag begins a new game. Undo that where only one of the two has a White or a Black."""
    games: list[TaggedGame] = []
    for piece in pieces:
        if not piece.follows_tags or any(tag in games[-1].tags and tag in piece.tags for tag in _COLOURS):
            games.append(piece)
            continue
        games[-1].moves = piece.moves
        for tag, value in piece.tags.items():
            if not games[-1].tags.get(tag, "").strip("?.*"):
                games[-1].tags[tag] = value
            elif value.strip("?.*") and value != games[-1].tags[tag]:
                games[-1].second_values[tag] = value
    return games


def _tags(line: str) -> list[tuple[str, str]]:
    found = _TAG.findall(line[:MAX_TAG_LINE_LENGTH])
    return [(tag, value) for tag, value, end in found if end and len(value) <= MAX_TAG_LENGTH]


def _pairing(game: TaggedGame, moves: Moves, *, file_has_moves: bool) -> Pairing:
    tags = {tag: value for tag, value in game.tags.items() if tag not in game.second_values}
    round_ = re.match(r"\d{1,4}", tags.get("round", ""))
    day, result, termination = tags.get("date", ""), game.tags["result"], tags.get("termination", "").lower()
    if UNPLAYED.match(termination) or UNPLAYED.search(tags.get(NO_MOVES, "")):
        result = as_forfeit(result)
    white, black = (_side(tags, colour) for colour in _COLOURS)
    for side in (white, black):
        if moves.number > 1:  # A game that was played is no bye.
            side["name"] = side["name"] if side["name"].strip("?, ") else ""
        elif termination == "bye" and NO_NAME.fullmatch(side["name"]):
            side["name"] = "bye"
    one, other = (spellings.result(each.get("result", "?")) for each in (game.tags, game.second_values))
    doubt = Doubt(TWO_TAGS, one, other) if one and other and one != other else None
    if file_has_moves:
        doubt = doubt or doubt_of(spellings.result(result), moves)
    known_day = "" if "?" in day or day.startswith("0000") else day
    number = int(round_.group()) or None if round_ else None
    return Pairing(game.line, number, known_day, white, black, result, doubt, has_moves=moves.number > 1)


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
