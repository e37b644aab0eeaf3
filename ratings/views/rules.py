"""The rules in short, told from a rulebook's own figures and flags."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from federation.models import RatingList
from federation.office import today
from federation.rulebooks import rulebooks
from federation.rulebooks.base import Rulebook
from federation.rulebooks.figures import figures_of
from ratings.explain import Remark
from ratings.views.guide import chosen_list, guide_page

# Under each heading: the key of an article, and what it says. A rulebook without the article skips it.
ARTICLES = {
    _("How a rating changes"): {
        "start_rating": _("An event is rated with the ratings of the list in force on its first day."),
        "change": _("Each game changes your rating by K times your score less your expected score."),
        "winner": _("A winner of an event loses no points in it."),
        "raised_to_floor": _("No rating falls below %(floor)s."),
        "below_floor": _("Whoever falls below %(floor)s is unrated, and starts afresh."),
        "forfeit_activity": _("A forfeit win in a team event keeps the player active."),
    },
    _("Which games count"): {
        "forfeit": _("Only games that were played count: no forfeits, and no byes."),
        "unrated_opponent": _("As a rule, a game counts for you only if your opponent has a rating."),
        "temporary": _("In a complete round robin, unrated players get a temporary rating."),
        "unrated_match": _("A match is rated only if both players have a rating."),
    },
    _("A first rating"): {
        "pool": _(
            "You need %(first_rating_games)s games against rated players within %(pool_lists)s months, "
            "and at least half a point."
        ),
        "scoreless": _("A newcomer's event without a point is dropped until they have scored."),
        "first_rating": _("Your first rating follows from your opponents' average and your score."),
        "first_below_floor": _("A first rating below %(floor)s is not published. The games are kept."),
        "adopted": _("A rating from a recognised list can be adopted instead."),
    },
}
FLAGS = {
    "protects_winners": "winner",
    "raises_to_floor": "raised_to_floor",
    "team_play_is_activity": "forfeit_activity",
    "has_round_robin_method": "temporary",
    "drops_scoreless_events": "scoreless",
}


class Shown(NamedTuple):
    label: str
    value: int
    article: str


class Applied(NamedTuple):
    since: date | None  # None for the first rules, which cover all before
    title: str
    amended: list[Shown]
    in_force: bool
    resolution: str


def rules(request: HttpRequest, code: str | None = None) -> HttpResponse:
    chosen, day = chosen_list(code), today()
    rulebook = chosen.rules.on(day)
    month = chosen.next_month or chosen.rules.month_for(day)
    return guide_page(
        request,
        "rules",
        chosen,
        rulebook=rulebook,
        sections=in_short(rulebook),
        figures=list(_figures(rulebook).values()),
        next_month=month,
        list_date=chosen.rules.list_date(month),
        closing_day=chosen.rules.closing_day(month),
        history=list(what_applied_when(chosen, day)),
    )


def in_short(rulebook: Rulebook) -> list[tuple[str, list[Remark]]]:
    # A rulebook can inherit an article and still switch off what it says.
    articles = rulebook.articles.keys() - {key for flag, key in FLAGS.items() if not getattr(rulebook, flag)}
    if not rulebook.adopts_on_request:
        articles -= {"adopted"}
    if rulebook.raises_to_floor:
        articles -= {"below_floor", "first_below_floor"}

    def told(key: str, text: str) -> Remark:
        return Remark(gettext(text) % vars(rulebook), rulebook.articles[key])

    return [
        (gettext(heading), [told(key, text) for key, text in texts.items() if key in articles])
        for heading, texts in ARTICLES.items()
    ]


def what_applied_when(rating_list: RatingList, day: date) -> Iterator[Applied]:
    rules, texts = rating_list.rules, ["", *(each["text"] for each in rating_list.resolutions)]
    current = max(0, sum(version.since <= day for version in rules.versions) - 1)
    for number, (since, code, amended) in enumerate(rules.versions):
        rulebook = rulebooks()[code](**amended)
        shown = [figure for name, figure in _figures(rulebook).items() if name in amended]
        yield Applied(
            since if number else None, gettext(rulebook.title), shown, number == current, texts[number]
        )


def _figures(rulebook: Rulebook) -> dict[str, Shown]:
    return {
        name: Shown(gettext(figure.label), getattr(rulebook, name), rulebook.articles.get(name, ""))
        for name, figure in figures_of(rulebook).items()
    }
