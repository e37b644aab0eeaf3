"""What people call a register's columns, in English, German, Italian and Persian.

The headings that Swiss-Manager and Vega write come last for each column. A bare "No." is left out on purpose,
because it usually numbers the rows.
"""

import re

_ARABIC_FORMS = str.maketrans("يىكة", "ییکه")


def key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold().translate(_ARABIC_FORMS))


def by_spelling(**columns: str) -> dict[str, str]:
    return {
        key(word): column for column, words in columns.items() for word in (column, *words.split(",")) if word
    }


ID = (
    "national id, player id, member id, member no, member number, membership number, Mitgliedsnummer, "
    "Mitgliedsnr, Spielernummer, Spieler-ID, Ausweisnummer, tessera, numero tessera, n. tessera, codice, "
    "ID FSI, id giocatore, شناسه, کد, کد بازیکن, شماره عضویت, ID_No, IDNAT"
)

_EMAIL = "e-mail address, mail, E-Mail-Adresse, posta elettronica, indirizzo e-mail, ایمیل, رایانامه"

REGISTER = by_spelling(
    id=ID,
    fide_id="FIDE, FIDE number, FIDE code, FIDE-Nr, FIDE-Nummer, codice FIDE, FIN, کد فیده, شناسه فیده, "
    "آیدی فیده, Fide_No, IDFIDE",
    last_name="surname, family name, Nachname, Familienname, Zuname, cognome, نام خانوادگی",
    first_name="given name, forename, Vorname",
    name="nome, نام",  # the first name if there is a surname column, otherwise the full name
    full_name="player, player name, Spieler, Spielername, Name Vorname, Nachname Vorname, nominativo, "
    "giocatore, cognome e nome, cognome nome, nome e cognome, نام و نام خانوادگی, نام کامل, بازیکن",
    sex="gender, Geschlecht, sesso, جنسیت, جنس",
    birth_date="date of birth, born, DOB, birth, Geburtsdatum, Geburtstag, geboren, Geb.-Datum, "
    "data di nascita, data nascita, nato il, تاریخ تولد, Birthday",
    birth_year="year of birth, YOB, B-Year, Geburtsjahr, Jahrgang, anno di nascita, anno nascita, سال تولد",
    club="Verein, Klub, circolo, società, societa, باشگاه, ClubName",
    title="Titel, titolo, عنوان",
    federation="Föderation, federazione, فدراسیون, Fed, COUNTRY",
    email=_EMAIL,
    rating="Elo, Rtg, national rating, Wertung, Wertungszahl, Elozahl, DWZ, punteggio, punteggio Elo, "
    "ریتینگ, درجه, Rtg_Nat, ELONAT",
    total_games="Partien gesamt, Gesamtpartien, partite totali, totale partite, تعداد کل بازی‌ها",
    peak="peak rating, highest rating, Höchstwertung, Elo massimo, بالاترین ریتینگ",
    k="K factor, K-Faktor, fattore K, K Italia, ضریب K, KCOEFF",
    last_played="last game, letzte Partie, zuletzt gespielt, ultima partita, آخرین بازی",
)

# Only `export_players` writes these, so that they are found in no other file by accident.
EXPORTED = by_spelling(register_status="", membership_ended_on="", died_on="", latin_name="", suspended="")

PAST_LISTS = REGISTER | by_spelling(
    month="list month, list date, Monat, Stichtag, mese, ماه",
    date="list, period, rating period, Datum, Liste, Periode, data, lista, periodo, تاریخ, دوره",
    games="Gms, Partien, partite, بازی‌ها, تعداد بازی",
)

NEWCOMERS = by_spelling(
    id=ID,
    date="day, last day, Datum, data, تاریخ",
    month="list, list month, Monat, Liste, mese, lista, ماه",
    event="tournament, Turnier, Veranstaltung, torneo, مسابقه, مسابقات",
    opponent_rating="opponent's rating, opponent Elo, Gegner-Elo, Elo Gegner, Gegnerwertung, "
    "Elo avversario, ریتینگ حریف",
    score="result, points, Ergebnis, Punkte, risultato, punti, نتیجه, امتیاز",
)

SEXES = by_spelling(
    m="male, man, boy, männlich, Mann, Herr, maschio, maschile, uomo, مرد, آقا, پسر, مذکر",
    f="w, female, woman, girl, weiblich, Frau, femmina, femminile, donna, زن, خانم, دختر, مونث, مؤنث",
)

_CLUB = "club name, Verein, Vereinsname, Klub, circolo, società, societa, باشگاه"

CLUBS = by_spelling(
    name=f"club, nome, denominazione, نام, {_CLUB}", city="town, Ort, Stadt, città, comune, شهر", email=_EMAIL
)

OFFICIALS = {
    word: column for word, column in REGISTER.items() if column in ("name", "last_name", "first_name")
} | by_spelling(
    full_name="nominativo, nome e cognome, نام و نام خانوادگی, نام کامل",
    email=_EMAIL,
    roles="role, function, Rolle, Rollen, Funktion, ruolo, ruoli, نقش",
    club=_CLUB,
    language="Sprache, lingua, زبان",
    licence="license, licence title, Lizenz, licenza, مجوز",
    licence_number="license number, Lizenznummer, numero licenza, شماره مجوز",
    licence_from="license from, valid from, gültig ab, Lizenz ab, valida dal, شروع مجوز",
    licence_until="license until, valid until, gültig bis, Lizenz bis, valida fino al, پایان مجوز",
)

ROLES = by_spelling(
    arbiter="Schiedsrichter, Schiedsrichterin, arbitro, داور",
    secretary="club secretary, Vereinsschriftführer, Schriftführer, segretario, "
    "segretario di circolo, دبیر, دبیر باشگاه",
    officer="rating officer, Eloreferent, referente Elo, مسئول ریتینگ",
    board="board member, Vorstand, Vorstandsmitglied, direttivo, عضو هیئت‌رئیسه",
)

LANGUAGES = by_spelling(
    en="English, Englisch, inglese",
    de="German, Deutsch, tedesco",
    it="Italian, Italienisch, italiano",
    fa="Persian, فارسی",
)
