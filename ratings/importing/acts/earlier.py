"""Importing a list from before the opening list, which gives start ratings."""

from collections.abc import Mapping
from dataclasses import replace as with_values
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, require_officer
from federation.background.plans import change_counts, plan_and_store
from federation.background.progress import progress
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import label
from federation.rulebooks.terms import Standing
from players.importing.matching import find_players
from players.importing.questions import NO_ANSWERS, Answers
from players.importing.register_file import read_register
from players.standings import juniors_on, standings_on
from ratings.history.acts import effect_on_reports, opening_month_of
from ratings.history.storing import PastRow, changing_past_lists, store_past_list, stored_past_rows
from ratings.importing.doubts import add_doubtful_ratings, another_lists_file, list_with_these_ratings
from ratings.importing.given_month import check_month
from ratings.importing.standings import (
    start_k,
)
from ratings.importing.summary import (
    Imported,
    Plan,
    add_changed_standings,
)


def import_earlier_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    *,
    replace: bool = False,
    answers: Answers = NO_ANSWERS,
) -> Imported:
    return plan_and_store(lambda: plan_earlier_list(by, rating_list, month, data, replace, answers).store)


@collector_paused()
def plan_earlier_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    replace: bool,
    answers: Answers,
    named_month: date | None = None,
) -> Plan:
    """A past list from a file in the register's form. It is not published, and changes no player."""
    require_officer(by)
    progress(gettext_noop("Reading the file"), 0)
    file = read_register(data, the_office().code_page, today())
    progress(gettext_noop("Finding the players in the register"), 40)
    counts, rating_list = change_counts(), RatingList.objects.get(pk=rating_list.pk)
    if month >= (opening := opening_month_of(rating_list)):
        text = _("An earlier list must be older than the opening list, which is that of %(month)s.")
        raise ActError(text % {"month": label(opening)})
    matched = find_players([row for row in file.rows if row.rating], answers)
    progress(gettext_noop("Working out what changes"), 70)
    rows = [(row, player) for row, player in matched.rows if player]
    if not rows:
        raise ActError(_("This file has no rating of any player in the register."))
    before, rulebook = stored_past_rows(rating_list, month), rating_list.rules.of_list(month)
    kept = {} if replace else before
    juniors, later, given = juniors_on(rating_list, month), standings_on(rating_list, opening), {}
    for row, player in rows:
        old = kept.get(player.pk, PastRow(player.pk, 0, 0, None, None, ""))
        is_bare = row.k is row.total_games is row.peak is None
        figures = with_values(row, k=old.start_k) if is_bare else row
        k = start_k(rulebook, figures, player.pk in juniors, later.get(player.pk))
        given[player.pk] = PastRow(
            player.pk, row.rating or 0, k, row.k or old.k, old.games, row.club or old.club
        )
    standings, nearest = _as_standings(kept | given), standings_on(rating_list, month)
    if not replace and (other := list_with_these_ratings(rating_list, month, _as_standings(given), nearest)):
        raise another_lists_file(rating_list, other)
    imported = Imported(rated=len(standings))
    check_month(imported, rating_list.rules, month, file.rows, named_month)
    text = _("Start ratings on the list of %(month)s: %(count)s.")
    imported.lines.append(text % {"month": label(month), "count": len(standings)})
    unknown = [(row.line, row.id, row.name) for row, player in matched.rows if not player]
    title = _("Not in the register, so left out")
    imported.add_group(title, (_("Line"), _("Id"), _("Name")), unknown, say=True)
    add_doubtful_ratings(imported, rulebook, rows, set(), standings)
    add_changed_standings(imported, _as_standings(before), standings, is_past=True)
    if is_published := rating_list.past_lists.published().filter(month=month).exists():
        imported.lines.append(_("This list is published, so the change is public at once."))
    imported.lines += [*effect_on_reports(rating_list), *file.remarks]

    def write() -> None:
        with changing_past_lists(rating_list):
            store_past_list(rating_list, month, (kept | given).values(), is_published=is_published)
        audit(
            by, gettext_noop("Earlier list imported"), rating_list, month=label(month), rated=len(standings)
        )

    return Plan(imported, counts, write)


def _as_standings(rows: Mapping[int, PastRow]) -> dict[int, Standing]:
    return {player: Standing(row.rating, row.start_k) for player, row in rows.items()}
