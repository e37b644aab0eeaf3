"""Names, reduced to what two spellings of one name have in common."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

# Arabic keyboards give other letters than Persian ones. Vowel signs and the stretching stroke are optional.
_PERSIAN = str.maketrans("يىئكةۀأإآؤ\u200c", "یییکههاااو ", "ـءًٌٍَُِّْٔ")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_TITLE = re.compile(
    r"(?<![^\s,(])(?:W?[GIFC]M|NM|(?i:dr|prof|dott|ssa|ing|mag|avv|dipl)\.|Dr|Prof)(?:(?<=\.)|(?![^\s,)]))"
)
ALIKE = 0.7  # Two words less alike than this are different words.


def fold(name: str) -> str:
    """Small Latin letters and digits, the words in alphabetical order."""
    return " ".join(sorted(_words(name)))


def without_titles(name: str) -> str:
    return " ".join(_TITLE.sub(" ", name).replace("( )", " ").split()).strip(", ") or name


def split_name(name: str) -> tuple[str, str]:
    """Surname and first name. Without a comma the surname comes first, as in pairing programs."""
    name = without_titles(name)
    last, _comma, first = name.partition(",") if "," in name else name.rpartition(" ")
    return (last.strip(), first.strip(", ")) if last.strip() else (first.strip(), "")


def _words(name: str) -> list[str]:
    latin = anyascii(unicodedata.normalize("NFKC", name).translate(_PERSIAN))
    return re.findall("[a-z0-9]+", re.sub("['`]", "", latin.lower()))


class Name(NamedTuple):
    words: tuple[str, ...]
    forms: frozenset[str]  # Names that share one differ only in order, accents, spaces or ü against ue.


@lru_cache(50_000)
def read_name(text: str) -> Name:
    text = unicodedata.normalize("NFKC", without_titles(text)).lower()
    forms = set()
    for spelt in {text, text.translate(_UMLAUTS)}:
        words = _words(spelt)
        forms |= {" ".join(sorted(words))} | {"".join(words[n:] + words[:n]) for n in range(len(words))}
    return Name(tuple(re.sub("(?<=[aou])e", "", word) for word in _words(text)), frozenset(forms - {""}))


@lru_cache(200_000)
def word_likeness(written: str, known: str) -> float:
    if written == known:
        return 1.0
    slips = OSA.distance(written, known)
    likeness = 1 - slips / max(len(written), len(known))
    if slips == 1 and max(len(written), len(known)) > 2:
        likeness = max(likeness, 0.8)
    if known.startswith(written):  # an initial, or cut off
        return max(likeness, 0.85 if len(written) > 2 else 0.75)
    if slips == 1 and len(known) == 2:  # a slip in De or Al
        return ALIKE
    if len(known) == 1 and written.startswith(known):
        return ALIKE
    return likeness if likeness >= ALIKE else 0.0


def likeness(written: Name, known: Name) -> float:
    """1 for the same name, 0.75 or more for a slip, an initial or a cut, about 0.5 for a relative's."""
    if written.forms & known.forms:
        return 1.0
    ours, theirs = written.words[:8], known.words[:8]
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


def within_a_slip(written: Name, known: Name) -> bool:
    """One wrong letter, one cut or one word left out would make the one of the other."""
    ours, theirs = list(set(written.words) - set(known.words)), list(set(known.words) - set(written.words))
    if len(ours) == len(theirs) == 1:
        return OSA.distance(ours[0], theirs[0]) == 1 or theirs[0].startswith(ours[0])
    return len(ours) + len(theirs) < 2
