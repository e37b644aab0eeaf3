"""Where a free text may name a player. It only may: the officer decides."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from players.models import Player
from players.search.names import fold

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f])+")  # with its accents and vowel signs
_WITHIN_A_NAME = re.compile(r"[ ,.'’_\u200c-]{1,2}")
TELLING = 4  # letters. A shorter word, such as De or Van, tells nothing unless it is the whole surname.

Word = re.Match[str]


@lru_cache(100_000)
def _key(word: str) -> str:
    """Müller, Muller and MUELLER are one."""
    return re.sub("(?<=[aou])e| ", "", fold(unicodedata.normalize("NFC", word)))


def _keys(text: str) -> set[str]:
    return {key for word in _WORD.findall(text) if len(key := _key(word)) > 1}


class Mentions:
    """Whole words only, and not those that stand in the name of another player, such as a sister's."""

    def __init__(self, names: Iterable[str], own: Collection[Player], exact: Iterable[str] = ()) -> None:
        """`exact` are addresses and ids."""
        names, self.own = list(names), [player.pk for player in own]
        self.names = [keys for keys in map(_keys, names) if keys]
        self.words = {key for keys in self.names for key in keys}
        parts = (_keys(part) for name in names for part in name.split(","))
        self.telling = {key for keys in parts for key in keys if len(keys) == 1 or len(key) >= TELLING}
        self.exact = [re.compile(rf"(?<!\w){re.escape(each)}(?!\w)", re.IGNORECASE) for each in exact if each]

    def are_in(self, text: str) -> bool:
        return self.taken_out(text) != text

    def has_full_name(self, text: str) -> bool:
        runs = ({self._sought(word) for word in run} for run in self._runs(text))
        return any(len(name) > 1 and name <= keys for keys in runs for name in self.names)

    def taken_out(self, text: str) -> str:
        for pattern in self.exact:
            text = pattern.sub(Player.ERASED, text)
        for run in reversed(list(self._runs(text))):
            text = text[: run[0].start()] + Player.ERASED + text[run[-1].end() :]
        return text

    def _sought(self, word: Word) -> str:
        """Also with the s of a genitive. A short word in small letters is an ordinary word."""
        key = _key(word[0])
        if len(key) < TELLING and word[0].islower():
            return ""
        return next((each for each in (key, key.removesuffix("s")) if each in self.words), "")

    def _runs(self, text: str) -> Iterator[list[Word]]:
        """The stretches of words that belong to the player's names."""
        words, start = list(_WORD.finditer(text)), 0
        while start < len(words):
            end = start + 1
            if self._sought(words[start]):
                while end < len(words) and self._sought(words[end]) and _adjoin(words[end - 1], words[end]):
                    end += 1
                run = self._without_others(
                    words[start:end], words[max(start - 1, 0) : start], words[end : end + 1]
                )
                if len(keys := {self._sought(word) for word in run}) > 1 or keys & self.telling:
                    yield run
            start = end

    def _without_others(self, run: list[Word], before: list[Word], after: list[Word]) -> list[Word]:
        def can_spare(word: Word) -> bool:
            return len(run) == 1 or sum(self._sought(each) == self._sought(word) for each in run) > 1

        if before and can_spare(run[0]) and self._name_another(before[0], run[0]):
            run = run[1:]
        if run and after and can_spare(run[-1]) and self._name_another(run[-1], after[0]):
            run = run[:-1]
        return run

    def _name_another(self, one: Word, other: Word) -> bool:
        bearers = Player.objects.filter(search_name=fold(f"{one[0]} {other[0]}")).exclude(pk__in=self.own)
        return _adjoin(one, other) and bearers.exists()


def _adjoin(one: Word, other: Word) -> bool:
    return bool(_WITHIN_A_NAME.fullmatch(one.string, one.end(), other.start()))


def replaced(text: str, old: str, new: str) -> str:
    """Where `old` stands as whole words."""
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _found: new, text) if old.strip() else text
