"""Finds where a free text may name a player. The officer decides whether it really does."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from federation.files.decoding import normalized
from players.models import Player
from players.search.names import fold, without_umlaut_e

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f])+")  # with its accents and vowel signs
_NAME_SEPARATOR = re.compile(r"[ ,.'’_\u200c-]{1,2}")
# A shorter word, such as De or Van, identifies nobody unless it is the whole surname.
MIN_DISTINCTIVE_LETTERS = 4

Word = re.Match[str]


@lru_cache(100_000)
def _key(word: str) -> str:
    """The form in which words are compared. Müller, Muller and MUELLER give the same key."""
    return without_umlaut_e(fold(normalized("NFC", word))).replace(" ", "")


def _keys(text: str) -> set[str]:
    return {key for word in _WORD.findall(text) if len(key := _key(word)) > 1}


class Mentions:
    """Finds a player's names in texts, as whole words. It skips another player's name, such as a sister's."""

    def __init__(self, names: Iterable[str], own: Collection[Player], exact: Iterable[str] = ()) -> None:
        """`own` are the player's entries in the register. `exact` are their e-mail addresses and ids."""
        names, self.own = list(names), [player.pk for player in own]
        self.names = [keys for keys in map(_keys, names) if keys]
        self.words = {key for keys in self.names for key in keys}
        parts = (_keys(part) for name in names for part in name.split(","))
        self.distinctive = {
            key for keys in parts for key in keys if len(keys) == 1 or len(key) >= MIN_DISTINCTIVE_LETTERS
        }
        self.exact = [re.compile(rf"(?<!\w){re.escape(each)}(?!\w)", re.IGNORECASE) for each in exact if each]

    def are_in(self, text: str) -> bool:
        return self.redact(text) != text

    def has_full_name(self, text: str) -> bool:
        runs = ({self._matching_key(word) for word in run} for run in self._runs(text))
        return any(len(name) > 1 and name <= keys for keys in runs for name in self.names)

    def redact(self, text: str) -> str:
        for pattern in self.exact:
            text = pattern.sub(Player.ERASED, text)
        kept, start = [], 0
        for run in self._runs(text):
            kept.append(text[start : run[0].start()])
            start = run[-1].end()
        return Player.ERASED.join([*kept, text[start:]])

    def _matching_key(self, word: Word) -> str:
        """The key of the name's word that `word` matches, with or without a genitive s, or else "".

        A short word in lower case counts as an ordinary word.
        """
        key = _key(word.group())
        if len(key) < MIN_DISTINCTIVE_LETTERS and word.group().islower():
            return ""
        return next((each for each in (key, key.removesuffix("s")) if each in self.words), "")

    def _runs(self, text: str) -> Iterator[list[Word]]:
        """Yield each run of adjacent words that belong to the player's names."""
        words, start = list(_WORD.finditer(text)), 0
        while start < len(words):
            end = start + 1
            if self._matching_key(words[start]):
                while (
                    end < len(words)
                    and self._matching_key(words[end])
                    and _adjoin(words[end - 1], words[end])
                ):
                    end += 1
                run = self._without_other_players(
                    words[start:end], words[max(start - 1, 0) : start], words[end : end + 1]
                )
                if len(keys := {self._matching_key(word) for word in run}) > 1 or keys & self.distinctive:
                    yield run
            start = end

    def _without_other_players(self, run: list[Word], before: list[Word], after: list[Word]) -> list[Word]:
        """Drop the run's first or last word if it forms another player's name with the word beside it."""

        def can_spare(word: Word) -> bool:
            return (
                len(run) == 1 or sum(self._matching_key(each) == self._matching_key(word) for each in run) > 1
            )

        if before and can_spare(run[0]) and self._name_another_player(before[0], run[0]):
            run = run[1:]
        if run and after and can_spare(run[-1]) and self._name_another_player(run[-1], after[0]):
            run = run[:-1]
        return run

    def _name_another_player(self, one: Word, other: Word) -> bool:
        namesakes = Player.objects.filter(search_name=fold(f"{one.group()} {other.group()}")).exclude(
            pk__in=self.own
        )
        return _adjoin(one, other) and namesakes.exists()


def _adjoin(one: Word, other: Word) -> bool:
    return bool(_NAME_SEPARATOR.fullmatch(one.string, one.end(), other.start()))


def replace_whole_words(text: str, old: str, new: str) -> str:
    """Replace `old` with `new` wherever it appears as whole words."""
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _found: new, text) if old.strip() else text
