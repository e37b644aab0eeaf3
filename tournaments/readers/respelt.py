"""A list of games may have one id under several spellings of a name. Give such a player one spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from anyascii import anyascii
from django.utils.translation import gettext as _
from rapidfuzz.distance import Indel

from tournaments.readers.ids import ID_FIELDS, bare_id, is_id
from tournaments.readers.limits import MAX_NAME_LENGTH, check_players
from tournaments.readers.spellings import Side, plain_name

ALIKE = 0.75  # "Muller" and "Mueller" are, "Nora" and "Tom" are not.
MAX_WORDS = 8

Key = tuple[str, str]  # which kind of id, and its value


def unify_spellings(games: Sequence[tuple[int | None, list[Side]]]) -> list[str]:
    """Change the names in the sides of the games, each given with its round. Return the warnings."""
    holders: dict[Key, dict[str, str]] = defaultdict(dict)  # the spellings, by their plain form
    keys: dict[str, set[Key]] = defaultdict(set)
    busy: dict[str, set[int]] = defaultdict(set)  # a name's rounds, or else minus the places of its games
    sides = [side for _round, both in games for side in both]
    for side in {tuple(side.items()): side for side in sides}.values():
        for key in _keys(side):
            holders[key].setdefault(plain_name(side["name"]), side["name"])
            keys[plain_name(side["name"])].add(key)
    shared = {key: names for key, names in holders.items() if len(names) > 1}
    if not shared:
        return []
    check_players(max(map(len, shared.values())))
    for place, (round_, both) in enumerate(games, 1):
        for side in both:
            busy[plain_name(side["name"])].add(round_ or -place)
    namesakes = {name for name, own in keys.items() if len(dict(own)) < len(own)}
    kept: dict[tuple[str, Key | None], str] = {}
    warnings = []
    for key, names in shared.items():
        fullest = max(names, key=lambda name: sum(len(word) > 1 for word in _words(name)))
        for other in (name for name in names if name != fullest):
            # Two who meet, or who play in the same round, are two people.
            if _are_alike(fullest, other) and busy[fullest].isdisjoint(busy[other]):
                kept[other, key if other in namesakes else None] = names[fullest]
                warning = _("“%(one)s” and “%(other)s” have the same id, and are read as one player.")
            else:
                warning = _("“%(one)s” and “%(other)s” have the same id, but are read as two players.")
            warnings.append(warning % {"one": names[fullest], "other": names[other]})
    for side in sides:
        name = plain_name(side["name"])
        choices = (kept[name, key] for key in (None, *_keys(side)) if (name, key) in kept)
        side["name"] = next(choices, side["name"])
    return list(dict.fromkeys(warnings))


def _keys(side: Side) -> Iterator[Key]:
    for field in ID_FIELDS:
        if field in side and is_id(field, text := bare_id(side[field])):
            yield field, text.lstrip("0")


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", anyascii(name[:MAX_NAME_LENGTH]).lower().replace("'", ""))[:MAX_WORDS]


def _are_alike(one: str, other: str) -> bool:
    """Whether each word of the shorter name is in the longer, as an initial or with a small slip at most."""
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if "".join(fewer) == "".join(more):
        return True
    for word in sorted(fewer, key=len, reverse=True):
        fitting = [each for each in more if _is_same_word(word, each)]
        if not fitting:
            return False
        more.remove(fitting[0])
    return bool(fewer)


def _is_same_word(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one) or Indel.normalized_similarity(one, other) >= ALIKE
