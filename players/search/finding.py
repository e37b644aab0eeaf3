"""Finding players by whatever is typed."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from heapq import nlargest
from itertools import combinations

from django.db.models import Q, QuerySet
from rapidfuzz import process
from rapidfuzz.distance import OSA

from federation.acts import VISITOR, Actor
from federation.background.progress import advancing
from federation.database.bulk import in_batches
from players.models import Player
from players.privacy.publication import is_named, may_see, players_seen_by
from players.search.crowds import MOST_COMPARED
from players.search.index import has_trigrams, similar_players
from players.search.names import fold, likeness, read_name, without_titles, word_likeness

LONGEST_TEXT, MOST_WORDS = 120, 8
# For more names than this, reading every player's name once can beat a trigram query for each.
MOST_NAMES_QUERIED_SINGLY = 20
ROWS_PER_TRIGRAM_QUERY = 5000  # Reading this many players costs about as much as one such query.
SAME_YEAR_SCORE = 0.15  # beside at most 1 for each word of a name


def search_players(text: str, limit: int, by: Actor = VISITOR, shortlist: Sequence[int] = ()) -> list[Player]:
    """Find the players with this id, then those with the most similar names, among those `by` may see.

    The name's words may be in any order, cut short or misspelt. Somebody who is only in past lists comes
    after the others whose name fits as well.
    """
    text = text[:LONGEST_TEXT].replace("\0", " ")
    if not fold(text):
        return []
    found = [player for player in holders_of([text]).get(plain_id(text), []) if may_see(by, player)]
    if any(map(str.isalpha, text)):
        name = read_name(text)
        words = fold(without_titles(text)).split()
        shortlist = shortlist or _shortlist(text, max(2 * limit, 50))
        near = players_seen_by(by).filter(merged_into=None).in_bulk(shortlist).values()

        def has_every_word(player: Player) -> bool:
            known = f"{player.search_name} {fold(player.latin_name)}".split()
            return all(any(word_likeness(word, each) for each in known) for word in words)

        scores = {player: max(likeness(name, read_name(each)) for each in player.names) for player in near}
        fitting = [player for player in near if scores[player] > 0.6 or has_every_word(player)]
        past = only_in_past_lists(fitting)
        found += sorted(fitting, key=lambda each: (-scores[each], each.pk in past, each.name, each.pk))
    return list(dict.fromkeys(found))[:limit]


def only_in_past_lists(players: Collection[Player]) -> set[int]:
    """The keys of those of these players who are."""
    keys = [player.pk for player in players if player.from_past_list]
    return set(Player.objects.only_in_past_lists().filter(pk__in=keys).values_list("pk", flat=True))


def is_crowded_by_the_past(shortlist: Sequence[int], limit: int) -> bool:
    """Whether namesakes from past lists may have pushed today's players off a shortlist."""
    return len(shortlist) >= limit and Player.objects.filter(pk__in=shortlist, from_past_list=True).exists()


def _shortlist(text: str, limit: int) -> list[int]:
    [found] = shortlists([(text, None)], limit)
    if is_crowded_by_the_past(found, limit):
        found += shortlists([(text, None)], limit, with_past=False)[0]
    return found


def read_line(text: str) -> tuple[str, str]:
    """The id, if any, and the name in a typed line such as "113 Rossi"."""
    found = re.fullmatch(r"(?:(?P<id>\S*\d\S*?)[.);,]*\s+)?(?P<name>.*)", " ".join(text.split()))
    assert found
    return found["id"] or "", found["name"]


def named_by(text: str) -> list[Player]:
    """The players whom `text` names by full name, or by id and surname.

    Withheld players are included, so never show the result.
    """
    key, name = read_line(text[:LONGEST_TEXT])
    if key:
        found = holders_of([key]).get(plain_id(key), [])
    else:
        [shortlist] = shortlists([(name, None)], 50)
        found = list(Player.objects.filter(pk__in=shortlist, merged_into=None))
    return [player for player in found if is_named(player, name, with_id=bool(key))]


def plain_id(key: str) -> str:
    """The id without leading zeros, which spreadsheets drop and pairing programs add."""
    key = key.strip()
    return fold(key).lstrip("0") if key.isdecimal() else key


def holders_of(keys: Iterable[str]) -> dict[str, list[Player]]:
    """Map each plain id to the players who have it as their national or FIDE id."""
    plain = set(map(plain_id, keys)) - {""}
    holders: dict[str, list[Player]] = defaultdict(list)
    widths = 13 if plain and Player.objects.filter(national_id__startswith="0").exists() else 1
    for batch in in_batches({key.zfill(width) for key in plain for width in range(widths)}):
        # FIDE ids are stored without leading zeros.
        held = Q(national_id__in=batch) | Q(fide_id__in=plain.intersection(batch))
        for player in Player.objects.filter(held).order_by("pk"):
            holder = player.merged_into or player
            for key in {plain_id(player.national_id), plain_id(player.fide_id)} & plain:
                if holder not in holders[key]:
                    holders[key].append(holder)
    return dict(holders)


def shortlists(
    sought: Sequence[tuple[str, int | None]], limit: int, *, with_past: bool = True
) -> list[list[int]]:
    """For each name, the keys of the players with the most similar names. A year of birth breaks ties.

    `with_past` says whether to look at the players whom a past list added.
    """
    folded = [(fold(without_titles(name)), year) for name, year in sought]
    if not folded:
        return []
    distinct = list(dict.fromkeys(folded))
    count = len(distinct)
    is_bulk = count > MOST_NAMES_QUERIED_SINGLY and Player.objects.count() < ROWS_PER_TRIGRAM_QUERY * count
    if has_trigrams() and not is_bulk:
        found = similar_players(advancing(distinct, 40), limit, with_past=with_past)
    else:
        index = _WordIndex(
            Player.objects.all() if with_past else Player.objects.filter(from_past_list=False), limit
        )
        found = [index.best_matches(name, year) for name, year in advancing(distinct, 40)]
    by_sought = dict(zip(distinct, found, strict=True))
    return [by_sought[each] for each in folded]


class _WordIndex:
    """Players by the words of their name. Built for each call, so it is never stale."""

    def __init__(self, players: QuerySet[Player], limit: int) -> None:
        self.limit = limit
        self.players: dict[str, list[int]] = defaultdict(list)
        self.years: dict[int, int | None] = {}
        # Of a crowd of namesakes, only the first are indexed. The rest can outrank them only by their year
        # of birth, and are kept by that, under the key of one who is indexed.
        self.later_namesakes: dict[int, dict[int | None, list[int]]] = {}
        bearers, indexed = Counter[str](), dict[str, int]()
        rows = players.order_by("pk").values_list("pk", "search_name", "latin_name", "birth_year")
        for pk, name, latin, year in rows:
            if not latin:
                bearers[name] += 1
                if bearers[name] == MOST_COMPARED:
                    indexed[name] = pk
                elif bearers[name] > max(limit, MOST_COMPARED):
                    self.later_namesakes.setdefault(indexed[name], {}).setdefault(year, []).append(pk)
                    continue
            self.years[pk] = year
            for word in (f"{name} {fold(latin)}" if latin else name).split():
                self.players[word].append(pk)
        self.words = sorted(self.players)
        self.by_length = defaultdict(list)
        for word in self.words:
            self.by_length[len(word)].append(word)
        self.players_with_word = cache(self._players_with_word)

    def best_matches(self, name: str, year: int | None) -> list[int]:
        scores = sorted(filter(None, map(self.players_with_word, name.split()[:MOST_WORDS])), key=len)
        # A candidate has the rarest word, or any two words. A common first name alone says nothing.
        found = set(scores[0] if scores else ())
        for one, other in combinations(scores[1:], 2):
            found |= one.keys() & other.keys()
        totals = {pk: SAME_YEAR_SCORE * (self.years[pk] == year) if year else 0.0 for pk in sorted(found)}
        for score in scores:
            for pk in found & score.keys():
                totals[pk] += score[pk]
        for indexed in sorted(found & self.later_namesakes.keys()) if year else ():
            total = sum((score.get(indexed, 0) for score in scores), SAME_YEAR_SCORE)
            totals |= dict.fromkeys(self.later_namesakes[indexed].get(year, [])[: self.limit], total)
        return nlargest(self.limit, totals, key=totals.__getitem__)

    def _players_with_word(self, word: str) -> dict[int, float]:
        """Map each player whose name has a word similar to `word` to that word's likeness."""
        typos = 1 if len(word) < 7 else 2
        near = set(self.words[bisect_left(self.words, word) : bisect_left(self.words, word + "~")])
        for length in range(len(word) - typos, len(word) + typos + 1):
            words = self.by_length[length]
            close = process.extract(word, words, scorer=OSA.distance, score_cutoff=typos, limit=None)
            near.update(known for known, _typos, _place in close)
        scores: dict[int, float] = {}
        for score, known in sorted((word_likeness(word, known), known) for known in near):
            if score:
                scores.update(dict.fromkeys(self.players[known], score))
        return scores
