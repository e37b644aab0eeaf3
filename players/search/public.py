"""The search that anybody may use. In a very large register it tries the cheap ways first."""

import re
from string import ascii_lowercase

from django.db.models import Max

from players.models import Player
from players.privacy.publication import public_players
from players.search.finding import LONGEST_TEXT, MOST_WORDS, search_players
from players.search.index import has_trigrams, public_players_named, words_in_names
from players.search.names import fold, without_titles

LARGE = 100_000  # From here on, ranking every similar name takes longer than a page may.
LONGEST_MENDED = 30


def search_public(text: str, limit: int) -> list[Player]:
    text = text[:LONGEST_TEXT]
    shortlist = _by_words(text, limit) if any(map(str.isalpha, text)) and _is_large() else []
    return search_players(text, limit, shortlist=shortlist)


def _is_large() -> bool:
    return has_trigrams() and (Player.objects.aggregate(last=Max("pk"))["last"] or 0) > LARGE


def _by_words(text: str, limit: int) -> list[int]:
    """The very name, then its words, then words so begun. Failing those, with one slip mended."""
    name = fold(without_titles(text))
    words = name.split()[:MOST_WORDS]
    if not words:
        return []
    spellings = [_spellings(word) for word in words]
    found = list(public_players().filter(search_name=name).values_list("pk", flat=True)[:limit])
    for begun in (False, True):
        if len(set(found)) < limit:
            found += public_players_named(spellings, limit, begun=begun)
    for place, word in sorted(enumerate(words), key=lambda each: -len(each[1])):
        if not found and 2 < len(word) <= LONGEST_MENDED and (mended := words_in_names(_slips(word))):
            found = public_players_named([*spellings[:place], mended, *spellings[place + 1 :]], limit)
    return found


def _spellings(word: str) -> set[str]:
    """Müller is folded to muller, and may be typed or registered as Mueller."""
    longer = {f"{word[: vowel.end()]}e{word[vowel.end() :]}" for vowel in re.finditer("[aou](?=[^e])", word)}
    return {word, re.sub("(?<=[aou])e", "", word), *longer}


def _slips(word: str) -> set[str]:
    """Every word with one letter left out, added or changed, or with two swapped."""
    slips = set()
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        slips |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    return slips - {word}
