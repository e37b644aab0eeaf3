"""Finding players by whatever is typed."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from django.db.models import Q
from rapidfuzz import process
from rapidfuzz.distance import OSA

from federation.database import has_trigrams, in_batches, similar_players
from players.models import Player
from players.names import fold, likeness, read_name, without_titles, word_likeness

LONGEST_TEXT, MOST_WORDS = 120, 8


def search_players(text: str, limit: int) -> list[Player]:
    """The holders of an id, then the likest names: in any order, begun or misspelt."""
    text = text[:LONGEST_TEXT].replace("\0", " ")
    if not fold(text):
        return []
    found = holders_of([text]).get(plain_id(text), [])
    if any(map(str.isalpha, text)):
        name = read_name(text)
        words = fold(without_titles(text)).split()
        near = Player.objects.in_bulk(shortlists([(text, None)], max(2 * limit, 50))[0]).values()

        def has_every_word(player: Player) -> bool:
            known = f"{player.search_name} {fold(player.latin_name)}".split()
            return all(any(word_likeness(word, each) for each in known) for word in words)

        scores = {player: max(likeness(name, read_name(each)) for each in player.names) for player in near}
        fitting = [player for player in near if scores[player] > 0.6 or has_every_word(player)]
        found += sorted(fitting, key=lambda player: (-scores[player], player.name, player.pk))
    return list(dict.fromkeys(found))[:limit]


def plain_id(key: str) -> str:
    """Spreadsheets drop leading zeros, and pairing programs add them."""
    key = key.strip()
    return fold(key).lstrip("0") if key.isdecimal() else key


def holders_of(keys: Iterable[str]) -> dict[str, list[Player]]:
    """By plain id, whoever has it as a national or a FIDE id."""
    plain = set(map(plain_id, keys)) - {""}
    holders: dict[str, list[Player]] = defaultdict(list)
    for batch in in_batches({key.zfill(width) for key in plain for width in range(13)}):
        for player in Player.objects.filter(Q(national_id__in=batch) | Q(fide_id__in=batch)).order_by("pk"):
            for key in {plain_id(player.national_id), plain_id(player.fide_id)} & plain:
                if player not in holders[key]:
                    holders[key].append(player)
    return dict(holders)


def shortlists(sought: Sequence[tuple[str, int | None]], limit: int) -> list[list[int]]:
    """For each name, the keys of the players with the likest names. A year of birth breaks ties."""
    folded = [(fold(without_titles(name)), year) for name, year in sought]
    if not folded:
        return []
    if has_trigrams():
        return similar_players(folded, limit)
    index = _WordIndex()
    return [index.likest(name, year, limit) for name, year in folded]


class _WordIndex:
    """Stands in for the trigram index that SQLite lacks. Built for each call, so it is never stale."""

    def __init__(self) -> None:
        self.players: dict[str, list[int]] = defaultdict(list)
        self.years: dict[int, int | None] = {}
        for pk, name, latin, year in Player.objects.values_list(
            "pk", "search_name", "latin_name", "birth_year"
        ):
            self.years[pk] = year
            for word in (f"{name} {fold(latin)}" if latin else name).split():
                self.players[word].append(pk)
        self.words = sorted(self.players)

    def likest(self, name: str, year: int | None, limit: int) -> list[int]:
        totals: Counter[int] = Counter()
        for word in name.split()[:MOST_WORDS]:
            best: dict[int, int] = {}
            for score, known in sorted((word_likeness(word, known), known) for known in self._near(word)):
                if score:
                    best.update(dict.fromkeys(self.players[known], round(100 * score)))
            best.update({pk: totals[pk] + best[pk] for pk in totals.keys() & best.keys()})
            dict.update(totals, best)
        leaders = sorted(totals, key=totals.__getitem__, reverse=True)[: 20 * limit]
        if year:
            leaders.sort(key=lambda pk: -totals[pk] - 15 * (self.years[pk] == year))
        return leaders[:limit]

    def _near(self, word: str) -> set[str]:
        slips = 1 if len(word) < 7 else 2
        near = process.extract(word, self.words, scorer=OSA.distance, score_cutoff=slips, limit=None)
        begun = takewhile(lambda known: known.startswith(word), self.words[bisect_left(self.words, word) :])
        return {*begun, *(known for known, _slips, _place in near)}
