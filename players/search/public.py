"""The search that anybody may use. In a very large register it tries the cheap ways first."""

import re
from string import ascii_lowercase

from django.db.models import Max

from players.models import Player
from players.privacy.publication import public_players
from players.search.finding import LONGEST_TEXT, MOST_WORDS, is_crowded_by_the_past, search_players
from players.search.index import has_trigrams, public_players_named, words_in_names
from players.search.names import fold, without_titles, without_umlaut_e

LARGE_REGISTER_PLAYERS = 100_000  # players. Above this, ranking every similar name is too slow for a page.
LONGEST_CORRECTED_WORD = 30


def search_public(text: str, limit: int) -> list[Player]:
    text = text[:LONGEST_TEXT]
    shortlist = _shortlist_by_words(text, limit) if any(map(str.isalpha, text)) and _is_large() else []
    return search_players(text, limit, shortlist=shortlist)


def _is_large() -> bool:
    return has_trigrams() and (Player.objects.aggregate(last=Max("pk"))["last"] or 0) > LARGE_REGISTER_PLAYERS


def _shortlist_by_words(text: str, limit: int) -> list[int]:
    """Try the exact name, then whole words, then prefixes, then one typo. Returns the players' keys."""
    name = fold(without_titles(text))
    words = name.split()[:MOST_WORDS]
    if not words:
        return []
    spellings = [_spellings(word) for word in words]
    found = list(public_players().filter(search_name=name).values_list("pk", flat=True)[:limit])
    for as_prefixes in (False, True):
        if len(set(found)) < limit:
            found += public_players_named(spellings, limit, as_prefixes=as_prefixes)
    if is_crowded_by_the_past(found, limit):
        found += public_players_named(spellings, limit, as_prefixes=True, with_past=False)
    for place in sorted(range(len(words)), key=lambda place: -len(words[place])):  # Longest word first.
        word = words[place]
        if (
            not found
            and 2 < len(word) <= LONGEST_CORRECTED_WORD
            and (corrected := words_in_names(_one_typo_away(word)))
        ):
            found = public_players_named([*spellings[:place], corrected, *spellings[place + 1 :]], limit)
    return found


def _spellings(word: str) -> set[str]:
    """Müller is folded to muller, and may be typed or registered as Mueller."""
    longer = {f"{word[: vowel.end()]}e{word[vowel.end() :]}" for vowel in re.finditer("[aou](?=[^e])", word)}
    return {word, without_umlaut_e(word), *longer}


def _one_typo_away(word: str) -> set[str]:
    """Every word with one letter left out, added or changed, or with two swapped."""
    variants = set()
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        variants |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        variants |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    return variants - {word}
