"""A seeded, model-made population, and its names as arbiters write them. Nobody in it is real."""

from dataclasses import dataclass
from itertools import accumulate, product
from random import Random

from anyascii import anyascii

MEN = """Marco Andreas Luca Thomas Giuseppe Michael Paolo Stefan Francesco Martin Mario Jürgen Alessandro
Peter Daniel Christian Matteo Günther Simon Davide Florian Roberto Markus Giovanni Lukas Niccolò Jörg Paul
Antonio Matthias Lorenzo Johannes Fabio Tobias Carlo René Alexander Giulio Manuel Stefano Felix Enrico Josef
Maximilian Pietro Georg Sergio Björn Emil Franco Klaus Dario Hannes Massimo Walter Elias Bruno Jan"""
WOMEN = """Maria Anna Giulia Julia Sara Laura Francesca Martina Paola Hanna Sophie Chiara Katharina Daniela
Lena Elena Sarah Zoë Alessandra Petra Carla Lea Michaela Valentina Eva Simona Käthe Roberta Lisa Ilaria"""
STEMS = """Ober Unter Hof Berg Stein Wald Müll Grün Schön Kirch Neu Alt Weiß Roth Brück Eich Lind Tann Moos
Bach Feld Kalt Lang Hoch Nieder Mitter Rosen Buch Hasel Kreuz Gold Silber Eisen Mühl Köst Jäg Fisch Brand"""
MIDDLES = ["", "en", "el", "ers", "ing", "au", "ach", "egg"]
ENDS = "er mann hofer thaler egger bauer meier mayer berger huber lechner rainer wieser gasser müller ner"
ROOTS = """Ross Bianc Ferr Col Rom Ricc Marin Grec Brun Gall Cont Manc Cost Giord Lomb Mor Barb Font Sant
Carus Mart Leon Long Gent Serr Vital Copp Parr Fabbr Pell Zan Bell Tost Vald Pagl Cav Bert Nard Sart Piazz"""
LINKS = ["", "in", "ar", "ol", "an", "ett", "ell", "ucc"]
TAILS = ["i", "o", "a", "one", "ini", "etti", "elli", "otti", "ato", "ese", "ò", "azzi"]
PERSIAN_STEMS = "کریم رحیم احمد محمد حسین اکبر کاظم یوسف شریف نیک بهرام رستم کیان جعفر صادق ملک"
PERSIAN_ENDS = ["ی", "یان", "ی\u200cنیا", "\u200cزاده", "\u200cپور", "ی\u200cفر"]
PERSIAN_FIRST = {
    "m": "علی رضا مهدی امیر کیوان سعید بابک نیما پویا",
    "f": "مریم زهرا نیلوفر مینا شیرین",
}
FIRST_STARTS = "Al Bern Diet Ed Fried Ger Hart Hil Kon Leo Lud Man Nor Os Rein Sieg Theo Ul Volk Wil"
FIRST_ENDS = {
    "m": "bert hard mar win fried mund rich ald olf ram brand helm ando isio ico iano erto ward not bod",
    "f": "a ine linde gard traud burg hild run etta isa",
}
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
ARABIC = str.maketrans("یک\u200c", "يك ")


def in_persian_script(word: str) -> bool:
    return word[0] > "\u0600"


@dataclass
class Person:
    last: str
    first: str
    sex: str
    year: int
    rating: int | None
    id: str = ""  # empty if not in the register

    @property
    def name(self) -> str:
        return f"{self.last}, {self.first}"


class Population:
    """Names follow Zipf's law: the commonest surname has about 0.6%, the commonest first name 8%."""

    def __init__(self, random: Random) -> None:
        self.random = random
        surnames = {"".join(parts) for parts in product(STEMS.split(), MIDDLES, ENDS.split())}
        surnames |= {"".join(parts) for parts in product(["", "De ", "D'"], ROOTS.split(), LINKS, TAILS)}
        self.surnames = sorted(surnames)
        self.surnames.sort(key=lambda name: random.random() * len(name) * (4 if name[0] == "D" else 1))
        self.weights = list(accumulate(1 / (rank + 25) for rank in range(len(self.surnames))))

    def first_names(self, sex: str, is_persian: bool) -> tuple[list[str], list[float]]:
        """The first names to choose from, and their weights."""
        firsts = (PERSIAN_FIRST[sex] if is_persian else WOMEN if sex == "f" else MEN).split()
        return firsts, [1 / (rank + 4) for rank in range(len(firsts))]

    def person(self, last: str = "") -> Person:
        random = self.random
        if not last and random.random() < 0.02:
            last = random.choice(PERSIAN_STEMS.split()) + random.choice(PERSIAN_ENDS)
        last = last or random.choices(self.surnames, cum_weights=self.weights)[0]
        sex = "f" if random.random() < 0.2 else "m"
        first, second = random.choices(*self.first_names(sex, in_persian_script(last)), k=2)
        if random.random() < 0.05 and first != second:
            first += f" {second}"
        year = random.randint(2007, 2019) if random.random() < 0.4 else random.randint(1940, 2006)
        rating = max(1000, round(random.gauss(1300 if year > 2006 else 1750, 250)))
        return Person(last, first, sex, year, rating if random.random() < 0.75 else None)

    def relative(self, of: Person) -> Person:
        """A sibling or twin or, one time in ten, a parent or child with exactly the same name."""
        relative = self.person(of.last)
        if self.random.random() < 0.1:
            relative.first, relative.sex = of.first, of.sex
            relative.year = of.year + self.random.randint(22, 40) * (1 if of.year < 1980 else -1)
        else:
            while relative.first == of.first:
                relative = self.person(of.last)
            relative.year = of.year + self.random.randint(-5, 5)
        return relative

    def register(self, size: int) -> list[Person]:
        """A fifth are relatives of the member before them, and so have the next id."""
        people = [self.person()]
        while len(people) < size:
            people.append(self.relative(people[-1]) if self.random.random() < 0.2 else self.person())
        for number, person in enumerate(people, 100_001):
            person.id = str(number)
        return people


class WidePopulation(Population):
    """The same families with more names, spread more evenly.

    Under a tenth of 100,000 players have a namesake. That is an assumption, not a count of a real register.
    """

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        rare = {"".join(parts) for parts in product(STEMS.split(), STEMS.lower().split(), ENDS.split())}
        self.surnames += sorted(sorted(rare - set(self.surnames)), key=lambda _name: random.random())
        self.weights = list(accumulate(1 / (rank + 500) for rank in range(len(self.surnames))))
        self.firsts = {}
        for sex, common in (("m", MEN), ("f", WOMEN)):
            made = ["".join(parts) for parts in product(FIRST_STARTS.split(), FIRST_ENDS[sex].split())]
            firsts = common.split() + random.sample(made, len(made))
            self.firsts[sex] = firsts, [1 / (rank + 15) for rank in range(len(firsts))]

    def first_names(self, sex: str, is_persian: bool) -> tuple[list[str], list[float]]:
        return super().first_names(sex, is_persian) if is_persian else self.firsts[sex]


def with_typo(word: str, random: Random) -> str:
    at = random.randrange(len(word) - 1)
    letter = random.choice("ابدرسمنو" if in_persian_script(word) else "aeioulnrstchm")
    middle = random.choice(
        [word[at + 1], word[at + 1] + word[at], letter + word[at + 1], word[at] * 2 + word[at + 1]]
    )
    return word[:at] + middle + word[at + 2 :]


def misspelt(person: Person, random: Random) -> tuple[str, str]:
    """Return the kind of misspelling and the misspelt name, which always differs from the register's."""
    last, first = person.last, person.first
    spellings = {
        "order": f"{first} {last}",
        "no comma": f"{last.upper()} {first}",
        "accents": person.name.translate(ARABIC) if in_persian_script(last) else anyascii(person.name),
        "ue for ü": person.name.translate(UMLAUTS),
        "title": f"{random.choice(['Dr.', 'FM', 'Prof.'])} {person.name}",
        "initial": f"{last}, {first[0]}.",
        "cut off": person.name[: max(len(last) + 5, len(person.name) - 4)],
        "one first name": f"{last}, {first.split()[0]}",
        "slip in surname": f"{with_typo(last, random)}, {first}",
        "slip in first name": f"{last}, {with_typo(first, random)}",
        "slip and order": f"{first} {with_typo(last, random)}",
    }
    return random.choice([(kind, name) for kind, name in spellings.items() if name != person.name])
