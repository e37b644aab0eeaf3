"""The rules in short, as each rulebook describes itself."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.base import Rulebook
from federation.rulebooks.figures import decides_k, figures_of
from federation.rulebooks.summary import HEADINGS
from federation.web.wording import say
from ratings.public.explain import Remark
from ratings.public.guide import chosen_list, guide_page


class FigureInForce(NamedTuple):
    label: str
    value: int
    article: str


class AppliedRules(NamedTuple):
    since: date | None  # None for the first rules, which also cover all earlier days
    title: str
    amended: list[FigureInForce]
    in_force: bool
    resolution: str
    k_since: date | None = None  # the day from which its K applies, if that is later than `since`


def rules(request: HttpRequest, code: str | None = None) -> HttpResponse:
    chosen, day = chosen_list(code), today()
    rulebook, rulebook_for_k = chosen.rules.on(day), chosen.rules.rulebook_for_k(day)
    k_figures = {name: figure for name, figure in _figures(rulebook_for_k).items() if decides_k(name)}
    figures = [
        each
        for name, each in (_figures(rulebook) | k_figures).items()
        if name in k_figures or not decides_k(name)
    ]
    month = chosen.next_month or chosen.rules.month_for(day)
    return guide_page(
        request,
        "rules",
        "ratings/public/rules/rules.html",
        chosen,
        rulebook=rulebook,
        sections=in_short(rulebook, rulebook_for_k),
        figures=figures,
        next_month=month,
        list_date=chosen.rules.list_date(month),
        on_hold=chosen.periods.filter(month=month, on_hold=True).exists(),
        closing_day=chosen.rules.closing_day(month),
        history=list(what_applied_when(chosen, day)),
    )


def in_short(rulebook: Rulebook, rulebook_for_k: Rulebook) -> list[tuple[str, list[Remark]]]:
    described = [*rulebook.describe(), *rulebook_for_k.describe_k()]
    return [
        (
            gettext(heading),
            [Remark(say(rule.message), rule.article) for rule in described if rule.heading == heading],
        )
        for heading in HEADINGS
    ]


def what_applied_when(rating_list: RatingList, day: date) -> Iterator[AppliedRules]:
    rules, texts = rating_list.rules, ["", *(each["text"] for each in rating_list.resolutions)]
    current = max(0, sum(version.since <= day for version in rules.versions) - 1)
    earlier_k = None
    for number, version in enumerate(rules.versions):
        rulebook = rules.on(version.since)
        figures = _figures(rulebook)
        shown = [figure for name, figure in figures.items() if name in version.figures]
        k = {name: figure.value for name, figure in figures.items() if decides_k(name)}
        k_since = rules.first_list_under(version) if number and k != earlier_k else None
        since, earlier_k = version.since if number else None, k
        yield AppliedRules(
            since,
            gettext(rulebook.title),
            shown,
            number == current,
            texts[number],
            k_since if k_since != since else None,
        )


def _figures(rulebook: Rulebook) -> dict[str, FigureInForce]:
    return {
        name: FigureInForce(gettext(figure.label), getattr(rulebook, name), rulebook.articles.get(name, ""))
        for name, figure in figures_of(rulebook).items()
    }
