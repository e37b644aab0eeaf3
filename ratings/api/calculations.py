"""A player's month, game by game."""

from decimal import Decimal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router

from federation.acts import ActError
from federation.rulebooks.months import label
from players.models import PastList
from ratings.api import answers, schemas
from ratings.api.parameters import Code, Month, NationalId, WhichEdition
from ratings.api.players import public_player
from ratings.public.explain import ExplainedEvent, ExplainedGame, Remark, before_and_after, explain_month

router = Router()


@router.get("/players/{national_id}/{code}/{month}", response=schemas.Calculation)
def calculation(
    request: HttpRequest, national_id: NationalId, code: Code, month: Month, which: Query[WhichEdition]
) -> schemas.Calculation:
    """Every game behind a month's change: as it stands today or, with `edition`, as that was released."""
    player = public_player(national_id)
    edition = answers.list_asked(code, month, which.edition)
    if isinstance(edition, PastList):
        raise ActError(_("The %(month)s list was imported, so it has no calculations.") % {"month": month})
    period = edition.period
    if which.edition is None:
        player, run_id = player.merged_into or player, period.run_id or edition.run_id
    else:
        run_id = edition.run_id
    before, after = before_and_after(player, period, None if which.edition is None else edition)
    run = period.runs.defer("inputs").get(pk=run_id)
    explained = explain_month(period.rating_list.rules, period.month, run, player)
    brought = [
        schemas.BroughtGame(
            month=label(each.month),
            event=each.event,
            opponent_rating=each.opponent_rating,
            score=_points(each.score),
        )
        for each in explained.brought
    ]
    return schemas.Calculation(
        player=answers.person(player),
        code=code,
        month=label(period.month),
        edition=edition.number,
        before=before,
        after=after,
        change=_hundredths(explained.total),
        events=[_event(each) for each in explained.events],
        remarks=_remarks(explained.remarks),
        earlier=[_event(each) for each in explained.earlier],
        brought=brought,
    )


def _event(event: ExplainedEvent) -> schemas.EventCalculation:
    return schemas.EventCalculation(
        event=event.report.event_id,
        name=event.report.name,
        rating=event.calculation.rating,
        k=event.calculation.k,
        change=_hundredths(event.calculation.change),
        article=event.article,
        lines=[_line(game) for game in event.games],
        remarks=_remarks(event.remarks),
    )


def _line(game: ExplainedGame) -> schemas.Line:
    line = game.line
    return schemas.Line(
        round=line.round,
        opponent=None if line.opponent is None else answers.person(game.opponent, game.guest),
        opponent_rating=line.value,
        colour=line.colour or None,
        score=_points(line.score),
        expected=None if line.expected is None else _hundredths(line.expected),
        change=None if game.change is None else _hundredths(game.change),
        left_out=schemas.LeftOut(reason=line.left_out, **game.left_out._asdict()) if game.left_out else None,
    )


def _remarks(remarks: list[Remark]) -> list[schemas.Remark]:
    return [schemas.Remark(**each._asdict()) for each in remarks]


def _hundredths(number: int) -> str:
    return str(Decimal(number).scaleb(-2))


def _points(half_points: int) -> str:
    return str(Decimal(5 * half_points).scaleb(-1))
