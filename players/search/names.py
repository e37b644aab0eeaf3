"""Names, reduced to what two spellings of one name have in common."""

import re
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from federation.files.decoding import normalized

# Map Arabic letters to their Persian forms, and drop the optional vowel signs and stretching stroke.
_PERSIAN = str.maketrans("يىئكةۀأإآؤ\u200c", "یییکههاااو ", "ـءًٌٍَُِّْٔ")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UMLAUT_E = re.compile("(?<=[aou])e")
_TITLE = re.compile(
    r"(?<![^\s,(])(?:W?[GIFC]M|NM|(?i:dr|prof|dott|ssa|ing|mag|avv|dipl)\.|Dr|Prof)(?:(?<=\.)|(?![^\s,)]))"
)
MIN_WORD_LIKENESS = 0.7  # Two words less alike than this are different words.
MOST_WORDS_IN_A_NAME = 16
MOST_WORDS_COMPARED = 8


def fold(name: str) -> str:
    """The name in lower-case Latin letters and digits, with its words in alphabetical order."""
    return " ".join(sorted(_words(name)))


def without_titles(name: str) -> str:
    return " ".join(_TITLE.sub(" ", name).replace("( )", " ").split()).strip(", ") or name


def split_name(name: str) -> tuple[str, str]:
    """Surname and first name. Without a comma the surname comes first, as in pairing programs."""
    name = without_titles(name)
    last, _comma, first = name.partition(",") if "," in name else name.rpartition(" ")
    return (last.strip(), first.strip(", ")) if last.strip() else (first.strip(), "")


def without_umlaut_e(folded: str) -> str:
    """Drop the e of ae, oe and ue, so that Mueller matches Müller, which is folded to muller.

    Stored hashes and `RecognisedEntry.name_key` depend on the result, so it must not change.
    """
    return _UMLAUT_E.sub("", folded)


def _words(name: str) -> list[str]:
    latin = anyascii(normalized("NFKC", name).translate(_PERSIAN))
    return re.findall("[a-z0-9]+", re.sub("['`]", "", latin.lower()))


class Name(NamedTuple):
    words: tuple[str, ...]
    forms: frozenset[str]  # Names that share one differ only in order, accents, spaces or ü against ue.


@lru_cache(50_000)
def read_name(text: str) -> Name:
    text = normalized("NFKC", without_titles(text)).lower()
    forms = set()
    for spelt in {text, text.translate(_UMLAUTS)}:
        words = _words(spelt)
        starts = range(len(words) if len(words) <= MOST_WORDS_IN_A_NAME else 1)
        forms |= {" ".join(sorted(words))} | {"".join(words[n:] + words[:n]) for n in starts}
    return Name(tuple(map(without_umlaut_e, _words(text))), frozenset(forms - {""}))


@lru_cache(200_000)
def word_likeness(written: str, known: str) -> float:
    if written == known:
        return 1.0
    typos = OSA.distance(written, known)
    likeness = 1 - typos / max(len(written), len(known))
    if typos == 1 and max(len(written), len(known)) > 2:
        likeness = max(likeness, 0.8)
    if known.startswith(written):  # an initial, or cut off
        return max(likeness, 0.85 if len(written) > 2 else 0.75)
    if typos == 1 and len(known) == 2:  # a typo in De or Al
        return MIN_WORD_LIKENESS
    if len(known) == 1 and written.startswith(known):
        return MIN_WORD_LIKENESS
    return likeness if likeness >= MIN_WORD_LIKENESS else 0.0


def share_a_word(written: tuple[str, ...], known: tuple[str, ...]) -> bool:
    """Whether a word of one name is the same as, or similar to, a word of the other."""
    return any(word_likeness(one, other) for one in written for other in known)


def likeness(written: Name, known: Name) -> float:
    """1 for the same name, 0.75 or more with a typo, an initial or a cut, about 0.5 for a relative."""
    if written.forms & known.forms:
        return 1.0
    ours, theirs = written.words[:MOST_WORDS_COMPARED], known.words[:MOST_WORDS_COMPARED]
    pairs = [(word_likeness(a, b), i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs)]
    paired: dict[int, int] = {}
    total = 0.0
    for score, i, j in sorted(pairs, reverse=True):
        if score and i not in paired and j not in paired.values():
            paired[i] = j
            total += score
    shorter, longer = sorted((len(ours), len(theirs)))
    if not paired:
        return 0.0
    if len(paired) < shorter or shorter == 1 < longer:
        # However many surnames two people share, another first name makes another person.
        return min(0.6, total / longer)
    return min(0.98, total / shorter - 0.08 * (longer - shorter))


def within_one_typo(written: Name, known: Name) -> bool:
    """Whether the names differ by at most one wrong letter, one cut-off word or one missing word."""
    ours, theirs = list(set(written.words) - set(known.words)), list(set(known.words) - set(written.words))
    if len(ours) == len(theirs) == 1:
        return OSA.distance(ours[0], theirs[0]) == 1 or theirs[0].startswith(ours[0])
    return len(ours) + len(theirs) < 2
