"""The invented clubs and players."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import NamedTuple


class InventedClub(NamedTuple):
    name: str
    town: str  # in ASCII: events are named after it, and a file finds its event by name
    members: int
    german: float  # the share of German names


CLUBS = (
    InventedClub("SK Tannleiten", "Tannleiten", 56, 0.8),
    InventedClub("Circolo Scacchi Pontechiaro", "Pontechiaro", 52, 0.2),
    InventedClub("Schachfreunde Oberfirn", "Oberfirn", 44, 0.9),
    InventedClub("ASD Torre Valserena", "Valserena", 42, 0.15),
    InventedClub("SC Turm Erlbruck", "Erlbruck", 40, 0.8),
    InventedClub("Scacchi Club Roccalba", "Roccalba", 34, 0.3),
    InventedClub("SV Springer Zirmtal", "Zirmtal", 32, 0.9),
)


class Names(NamedTuple):
    """Each field is a string of names, separated by spaces."""

    last: str
    male: str
    female: str


GERMAN = Names(
    "Aichner Amort Brugger Ebner Egger Fink Gamper Gasser Gruber Haller Hofer Holzner Innerhofer Kofler "
    "Kröss Ladurner Lechner Mair Mitterer Moser Niederkofler Oberhofer Pichler Pircher Plattner Prünster "
    "Rainer Rieder Schöpf Stocker Thaler Trenkwalder Unterholzner Walder Weiß Wieser Zöggeler",
    "Andreas Benedikt Christoph Elias Felix Florian Georg Günther Hannes Jakob Jonas Josef Jürgen Klaus "
    "Lukas Martin Matthias Moritz Paul Peter Simon Stefan Thomas Tobias",
    "Anna Birgit Emma Franziska Greta Hannah Johanna Katharina Lea Lena Magdalena Marie Sophie Verena",
)
ITALIAN = Names(
    "Barbieri Bellini Benedetti Bertoldi Bianchi Bortolotti Cattaneo Colombo Conti D'Amico Dallapiccola "
    "Endrizzi Fabbri Ferrari Fontana Galli Gentile Leonardi Lombardi Marchetti Moretti Pedrotti Pellegrini "
    "Rinaldi Rizzi Sartori Tomasi Valentini Zanella Zeni",
    "Alessandro Carlo Davide Enrico Fabio Federico Francesco Giorgio Giovanni Leonardo Lorenzo Luca Marco "
    "Matteo Niccolò Paolo Pietro Riccardo Stefano Tommaso",
    "Alice Aurora Beatrice Chiara Elena Elisa Francesca Giulia Ilaria Martina Sara Silvia Sofia Valentina",
)
PERSIAN = Names(
    "Ahmadi Bahrami Farahani Hosseini Jafari Karimi Moradi Rahimi Sadeghi Tehrani",
    "Arash Babak Dariush Farhad Kian Navid Omid Reza",
    "Darya Leila Mina Niloufar Shirin Yasaman",
)
# The strongest players, by rating and title.
MASTERS = ((2465, "GM"), (2402, "IM"), (2338, "FM"), (2311, "FM"), (2236, "CM"), (2164, "WFM"))


@dataclass(eq=False)
class InventedPlayer:
    id: str
    last_name: str
    first_name: str
    sex: str
    born: date
    club: InventedClub
    strength: int  # on the opening day; it decides their games, and the office never sees it
    growth: int  # rating points a year
    rating: int | None  # on the opening list
    keenness: float
    title: str = ""
    starts: date = date.min
    stops: date = date.max

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}"

    def age_on(self, day: date) -> int:
        return (day - self.born).days * 4 // 1461


def invent_players(random: Random, opening: date) -> list[InventedPlayer]:
    players: dict[str, InventedPlayer] = {}
    for club in CLUBS:
        full = len(players) + club.members
        while len(players) < full:
            player = _invent(random, str(1001 + len(players)), club, opening)
            players.setdefault(player.name, player)
    adults = [player for player in players.values() if player.rating and 22 < player.age_on(opening) < 55]
    for rating, title in MASTERS:
        master = random.choice([p for p in adults if not p.title and (p.sex == "f") == title.startswith("W")])
        master.rating, master.strength, master.title, master.keenness = rating, rating, title, 2
    for player in random.sample([player for player in adults if not player.title], 14):
        player.stops = opening + timedelta(days=random.randrange(300))
    return list(players.values())


def _invent(random: Random, id_: str, club: InventedClub, opening: date) -> InventedPlayer:
    names = PERSIAN if random.random() < 0.04 else GERMAN if random.random() < club.german else ITALIAN
    is_child = random.random() < 0.4
    age = random.uniform(7, 16) if is_child else random.triangular(17, 80, 42)
    sex = "f" if random.random() < (0.33 if is_child else 0.18) else "m"
    strength = round(random.gauss(700 + 50 * age, 130) if is_child else random.gauss(1680, 220))
    strength = min(max(strength, 950), 2180)
    is_new = random.random() < (0.4 if is_child else 0.06)
    return InventedPlayer(
        id_,
        random.choice(names.last.split()),
        random.choice((names.female if sex == "f" else names.male).split()),
        sex,
        opening - timedelta(days=round(age * 365.25)),
        club,
        strength,
        growth=random.randint(30, 150) if is_child else random.randint(-20, 15),
        rating=None if is_new else max(1000, round(random.gauss(strength, 45))),
        keenness=random.uniform(0.5, 2),
        starts=opening + timedelta(days=random.randrange(-200, 900)) if is_new else date.min,
    )


def register_file(random: Random, players: list[InventedPlayer], opening: date) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    text.write("id,last_name,first_name,sex,birth_date,club,title,rating,total_games,peak,last_played\r\n")
    for player in players:
        row: list[object] = [player.id, player.last_name, player.first_name, player.sex, player.born]
        row += [player.club.name, player.title, player.rating]
        if player.rating:
            games = random.randint(9, 7 * player.age_on(opening))
            last_played = opening - timedelta(days=random.randint(1, 240))
            row += [games, player.rating + random.randrange(70), last_played]
        else:
            row += ["", "", ""]
        writer.writerow(row)
    return text.getvalue().encode()
