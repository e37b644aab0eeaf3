"""Invented events, written in each layout and saved in the ways people save them."""

import csv
from io import StringIO

from tests.workbooks import ods, xls, xlsx

NAMES = [
    "Ambler, Nora",
    "Größ, Zoë",
    "Cole Ida",
    "O'Dale, Tom",
    "Eder, Jo",
    "Fenn, Al",
    "Gale, Bo",
    "Hart, Cy",
]
SCORES = {"1-0": "10", "0-1": "01", "1/2-1/2": "½½", "+-": "+-", "-+": "-+", "--": "--"}
LANGUAGES = [
    ("No.", "Rk.", "Name", "Rtg", "{}.Rd", "wb", ["Round", "Date", "White", "Black", "Result"]),
    ("Snr", "Rg.", "Name", "Elo", "{}.Rd", "ws", ["Runde", "Datum", "Weiß", "Schwarz", "Ergebnis"]),
    ("N.", "Pos.", "Nome", "Elo", "Turno {}", "bn", ["Turno", "Data", "Bianco", "Nero", "Risultato"]),
]
PERSIAN = ["دور", "تاریخ", "سفید", "سیاه", "نتیجه"]


def event(random):
    """Names, and games as (round, white, black, result)."""
    names = random.sample(NAMES, random.randint(4, 8))
    games = []
    for round_ in range(1, random.randint(3, 6)):
        order = random.sample(names, len(names))
        pairs = zip(order[::2], order[1::2], strict=False)
        games += [(round_, white, black, random.choice(list(SCORES))) for white, black in pairs]
    return names, games


def cells(names, games, write, bye):
    """Each player's rounds; `write` takes the opponent's number, 0 for White, and the score."""
    rows = {name: [bye] * games[-1][0] for name in names}
    for round_, *sides, result in games:
        for side in (0, 1):
            rows[sides[side]][round_ - 1] = write(
                names.index(sides[1 - side]) + 1, side, SCORES[result][side]
            )
    return rows


def saved(random, rows):
    half = random.choice(["½", "=", "0,5", "0.5", "1/2"])
    header = [random.choice([str.upper, str.lower, str])(str(cell)) for cell in rows[0]]
    rows = [header, *([str(cell).replace("½", half) for cell in row] for row in rows[1:])]
    rows.insert(random.randint(1, len(rows)), [])
    rows = [["Spring Open, by the lake; 2025"], []][: random.randint(0, 2)] + rows
    if random.random() < 0.2:
        numbers = [[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows]
        return random.choice([xlsx, xls, ods])(numbers)
    file = StringIO()
    quoting = random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(file, delimiter=random.choice(",;\t|"), quoting=quoting, lineterminator="\n").writerows(rows)
    return encoded(random, file.getvalue())


def encoded(random, text):
    text = text.replace("\n", random.choice(["\n", "\r\n", "\r"]))
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    if encoding == "cp1252" and max(text) <= "ÿ":
        return text.encode(encoding)
    if random.random() < 0.3:
        text = text.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    return text.encode(encoding.replace("cp1252", "utf-8"))
