from datetime import date
from decimal import Decimal

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.audit.wording import NOT_SHOWN, REWORDED_ACTS, Detail, describe, language_words, month_words
from federation.files.documents import in_words
from federation.rulebooks.text import points
from federation.web.wording import clock_in_words, day_in_words, say
from players.models import Official, Player
from tournaments.fees.prices import EXEMPTIONS
from tournaments.models import (
    Division,
    Event,
    Fixture,
    Forwarding,
    Game,
    GrantedException,
    Item,
    League,
    Penalty,
    ProgramToken,
    Refused,
    Report,
    Ruling,
    Sanction,
    Statement,
    Tariff,
    Team,
    TieBreak,
)


def _schedule_words(days: dict[str, str], _row: object) -> str:
    text = gettext("round %(round)s on %(day)s")
    return "; ".join(
        text % {"round": number, "day": day_in_words(date.fromisoformat(days[number]))}
        for number in sorted(days, key=int)
    )


def _category_words(key: str, event: Event | None) -> str:
    return gettext(event.rulebook.category(key).label) if event else key


def _check_words(check: str, exception: GrantedException | None) -> str:
    return say(exception.message) if exception and exception.message else check


def _points_words(half_points: int, _row: object) -> str:
    return points(half_points)


def _event_of(row: GrantedException | Refused | Ruling | Sanction) -> str:
    return row.event.name


PARTICULARS = {
    "clock": Detail(words=lambda code, _row: clock_in_words(code)),
    "round_days": Detail(_("Schedule of rounds"), _schedule_words),
}

describe(
    Event,
    **PARTICULARS,
    category=Detail(_("Category"), _category_words),
    is_norm=_("Norm tournament"),
    is_league=_("League"),
    expected_top_rating=_("Highest rating expected"),
    chief=_("Chief arbiter"),
    deputies=Detail(_("Deputy arbiters"), keys_of=Official),
    other_arbiters=_("Other arbiters"),
    registered_by=_("Registered by"),
    entry_list_on=_("Entry list sent on"),
    email=_("E-mail address"),
    language=Detail(_("Language"), language_words),
    token=NOT_SHOWN,
    members=Detail(_("Members"), keys_of=Player),
    players=_("Number of players"),
)
describe(
    Report,
    **PARTICULARS,
    month=Detail(words=month_words),
    used_unrated_marker=NOT_SHOWN,
    forwarded_on=_("Forwarded on"),
    players=Detail(_("Players"), keys_of=Player),
    others=_("Players who are not in the register"),
    number=_("Start number"),
    numbers=_("Start numbers"),
    id=_("Player's id"),
    round=_("Round"),
    games=_("Games"),
)
describe(
    Game,
    _("Game"),
    lambda game: f"{game.report.name}, {game.in_words()}",
    result=_("Result"),
    result_in_file=_("Result in the file"),
)
describe(
    GrantedException,
    _("Exception"),
    _event_of,
    event=NOT_SHOWN,
    check_name=Detail(_("Finding"), _check_words),
    withdrawn_on=_("Withdrawn on"),
)
describe(
    Ruling,
    _("Ruling"),
    _event_of,
    event=NOT_SHOWN,
    game_id=Detail(_("Game"), keys_of=Game),
    granted_on=NOT_SHOWN,
    withdrawn_on=_("Withdrawn on"),
)
describe(Forwarding, _("Report at FIDE"), month=Detail(words=month_words))
describe(Sanction, _("Sanction"), _event_of, event=NOT_SHOWN)
describe(
    Refused,
    _("Refusal"),
    _event_of,
    appeal=_("Text of the appeal"),
    appealed_on=_("Appealed on"),
    upheld=_("Appeal upheld"),
    decision=_("Reasons"),
)
describe(
    League,
    event=NOT_SHOWN,
    has_fixtures=NOT_SHOWN,
    tie_breaks=Detail(words=lambda keys, _row: "; ".join(str(TieBreak(key).label) for key in keys)),
    division=_("Division"),
    team=_("Team"),
)
describe(Division, teams=Detail(_("Teams"), keys_of=Team))
describe(Team, players=Detail(_("Roster"), keys_of=Player))
describe(
    Fixture,
    version=_("Version"),
    home_score=Detail(words=_points_words),
    away_score=Detail(words=_points_words),
)
AMOUNT = Detail(words=lambda amount, _row: in_words(Decimal(amount)))
describe(
    Tariff,
    exempt=Detail(words=lambda keys, _row: ", ".join(str(dict(EXEMPTIONS)[key]) for key in keys)),
    **dict.fromkeys(Item.values, AMOUNT),
)
describe(Statement, total=AMOUNT)
describe(Penalty, half_points=Detail(words=_points_words))
describe(Event, program=Detail(_("Token"), keys_of=ProgramToken))
describe(Report, program=Detail(_("Token"), keys_of=ProgramToken))
describe(Player, report=Detail(keys_of=Report))

REWORDED_ACTS.update(
    {"Result mended": _("Result corrected"), "Particulars declared": _("Dates, kind or time control changed")}
)
