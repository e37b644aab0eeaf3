"""Importing the register, whose ratings become a list's opening list."""

from collections.abc import Callable
from dataclasses import replace as with_values
from datetime import date
from itertools import compress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, audit, require_officer
from federation.background.plans import change_counts, plan_and_store
from federation.background.progress import progress
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import add_months, label, month_of
from federation.rulebooks.terms import MonthResult, Standing
from federation.rulebooks.text import Listed
from players.importing.loading import LoadedPlayers
from players.importing.matching import find_players
from players.importing.questions import NO_ANSWERS, Answers
from players.importing.register_file import RegisterRow, read_register
from players.models import Player
from players.standings import forget_standings, standings_on, store_standings
from ratings.history.storing import changing_past_lists
from ratings.importing.doubts import (
    add_assumed_ks,
    add_doubtful_ratings,
    add_overruled_figures,
    another_lists_file,
    changes_most,
    list_with_these_ratings,
)
from ratings.importing.given_month import check_month
from ratings.importing.pools import pools_from, store_pools
from ratings.importing.standings import (
    corrected_since,
    standings_from,
)
from ratings.importing.stated import stated_of, store_stated
from ratings.importing.summary import (
    Imported,
    Plan,
    add_changed_standings,
    add_doubtful_rows,
    summarise_players,
)
from ratings.models import BroughtGame, Correction, Edition
from ratings.release.acts import period_of
from ratings.release.inputs import gather, reports_due
from ratings.release.ledger import Computed
from ratings.release.storing import (
    Move,
    moves_between,
    next_edition_number,
    store_edition,
    store_revision,
    store_run,
    stored_rows,
)
from tournaments.history.moved_opening import become_past, describe_moved_events, move_events

Write = Callable[[], None]


def import_register(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    *,
    replace: bool = False,
    answers: Answers = NO_ANSWERS,
) -> Imported:
    return plan_and_store(lambda: plan_register(by, rating_list, month, data, replace, answers).store)


@collector_paused()
def plan_register(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    replace: bool,
    answers: Answers,
    named_month: date | None = None,
) -> Plan:
    """Add and update players, and put the file's ratings into the opening list.

    With `replace`, the ratings replace the whole opening list. Once a later list has been released, the
    ratings are ignored.
    """
    require_officer(by)
    if month > add_months(month_of(today()), 1):
        raise ActError(_("An opening list cannot be later than next month's."))
    progress(gettext_noop("Reading the file"), 0)
    file = read_register(data, the_office().code_page, today())
    progress(gettext_noop("Finding the players in the register"), 25)
    counts, rating_list = change_counts(), RatingList.objects.get(pk=rating_list.pk)
    matched = find_players(file.rows, answers)
    progress(gettext_noop("Working out what changes"), 40)
    loaded = LoadedPlayers(matched.rows, today())
    imported, writes = summarise_players(loaded), [loaded.store]
    add_doubtful_rows(imported, matched)
    rows = [(row, player) for (row, _known), player in zip(matched.rows, loaded.players, strict=True)]
    if rating_list.latest_month != rating_list.opening_month:
        imported.lines.append(_("Later lists have been released, so the file's ratings were left alone."))
        is_new = (not known for _row, known in matched.rows)
        if rated := Listed(player.name for row, player in compress(rows, is_new) if row.rating):
            text = _(
                "These new players have a rating in the file, but enter the register unrated: %(names)s. To "
                "give them one, correct their opening rating, or let them ask for its adoption."
            )
            imported.warnings.append(text % {"names": rated})
    elif rating_list.opening_month and not any(row.rating for row in file.rows):
        imported.lines.append(_("The file has no ratings, so the opening list was left alone."))
    else:
        progress(gettext_noop("Working out the opening list"), 75)
        check_month(imported, rating_list.rules, month, file.rows, named_month)
        writes += _plan_opening_list(by, rating_list, month, rows, loaded, imported, replace)
    values = {"added": imported.added, "changed": imported.changed, "rated": imported.rated}
    imported.lines = [
        _("Players added: %(added)s. Changed: %(changed)s.") % values,
        *imported.lines,
        *file.remarks,
    ]

    def write() -> None:
        for each in writes:
            each()
        audit(by, gettext_noop("Register imported"), rating_list, month=label(month), **values)

    return Plan(imported, counts, write)


def _rated(rating_list: RatingList, month: date) -> dict[int, Standing]:
    return {player: each for player, each in standings_on(rating_list, month).items() if each.rating}


def _plan_opening_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    rows: list[tuple[RegisterRow, Player]],
    loaded: LoadedPlayers,
    imported: Imported,
    replace: bool,
) -> list[Write]:
    old_month, rules = rating_list.opening_month, rating_list.rules
    before = _rated(rating_list, old_month) if old_month else {}
    # An opening list without a rating, and with no list before it, holds nothing to lose.
    is_asked_for, replace = replace, replace or not (before or rating_list.past_lists.exists())
    if old_month and old_month != month and not replace:
        text = _(
            "The opening list is that of %(month)s. Give that month or, to move the opening list, "
            "tick “Replace the whole list” (--replace)."
        )
        raise ActError(text % {"month": label(old_month)})
    kept, juniors = {} if replace else before, loaded.juniors(rules.of_list(month), month)
    stated_before = stated_of(rating_list, before)
    kept_stated = {} if is_asked_for or old_month != month else stated_before
    given, stated, assumed = standings_from(rules, month, rows, kept_stated, juniors)
    if other := list_with_these_ratings(rating_list, month, given, before):
        names = {"other": other, "list": rating_list}
        if kept:  # A list may open with another's ratings, but its own are not overwritten unasked.
            raise another_lists_file(rating_list, other)
        imported.warnings.append(_("“%(list)s” opens with the ratings of the list “%(other)s”.") % names)
    elif kept and changes_most(given, kept):
        text = _(
            "This file changes most ratings of the list “%(list)s”. Check that it is meant for that list."
        )
        imported.warnings.append(text % {"list": rating_list})
    corrected = corrected_since(before, given) if month == old_month else set()
    given = {key: each for key, each in given.items() if key not in corrected}
    standings = kept | given | {key: before[key] for key in corrected & before.keys()}
    stated = kept_stated | stated | {key: stated_before[key] for key in corrected & stated_before.keys()}
    imported.rated = len(standings)
    imported.lines.append(_("Ratings on the opening list: %(rated)s.") % {"rated": len(standings)})
    add_doubtful_ratings(imported, rules.of_list(month), rows, corrected, standings)
    add_overruled_figures(imported, rows, given)
    first_stated = {key: each for key, each in given.items() if key not in kept_stated}
    add_assumed_ks(imported, rules.of_list(month), rows, first_stated, juniors)
    imported.lines += describe_moved_events(rating_list, month)
    if overlapping := len(reports_due(rating_list, month)) - become_past(rating_list, month).count():
        text = _(
            "Approved reports that ended before this list closed: %(overlapping)s. "
            "The next list will rate them, so these ratings must not count them already."
        )
        imported.lines.append(text % {"overlapping": overlapping})
    imported.count(assumed)
    add_changed_standings(imported, before, standings, loaded.players)
    drops = [_plan_dropping(rating_list, old_month, month, imported)] if old_month and replace else []
    brought = BroughtGame.objects.current().filter(rating_list=rating_list).select_related("player")
    pools, left_out = pools_from(rules.of_list(month), month, brought, standings)
    imported.count(left_out)

    def write() -> None:
        forget_standings(rating_list, date.min)
        rating_list.opening_month = rating_list.latest_month = month
        rating_list.save(update_fields=["opening_month", "latest_month"])
        with changing_past_lists(rating_list):
            rating_list.past_lists.filter(month__gte=month).delete()
        store_standings(rating_list, month, standings)
        store_stated(rating_list, stated, standings)
        store_pools(rating_list, month, pools)
        move_events(by, rating_list, month)

    inputs, day = gather(rating_list, month, []), rules.list_date(month)
    inputs = with_values(
        inputs,
        young=juniors,
        outside=inputs.outside - loaded.listed_anew_on(day) | loaded.added_unlisted_on(day),
        last_player=max([inputs.last_player, *(player.pk for player, _row in loaded.added)]),
    )
    opening = Computed(month, inputs, MonthResult(standings), {}, standings)
    return [*drops, write, _plan_edition(by, rating_list, opening, imported, is_anew=bool(drops))]


def _plan_dropping(rating_list: RatingList, old_month: date, month: date, imported: Imported) -> Write:
    editions = Edition.with_withdrawn.filter(period__rating_list=rating_list).count()
    text = _("This replaces the opening list of %(month)s. Editions of it that are deleted: %(count)s.")
    imported.lines.append(text % {"month": label(old_month), "count": editions})
    if lost := [label(each.month) for each in rating_list.past_lists.filter(month__gte=month)]:
        imported.lines.append(_("Earlier lists that are deleted: %(months)s.") % {"months": ", ".join(lost)})
    following = add_months(month, 1)
    if held := rating_list.periods.filter(run=None, on_hold=True).first():
        text = _("The next list, that of %(month)s, stays on hold.")
        imported.lines.append(text % {"month": label(following)})

    def write() -> None:
        rating_list.periods.all().delete()
        rating_list.corrections.update(pending=False)  # They corrected the list that is gone.
        if held:
            rating_list.periods.create(month=following, on_hold=True, hold_cause=held.hold_cause)

    return write


def _plan_edition(
    by: Actor, rating_list: RatingList, opening: Computed, imported: Imported, *, is_anew: bool
) -> Write:
    rows = list(opening.rows())
    known = None if is_anew else rating_list.periods.filter(month=opening.month).first()
    old_rows = stored_rows(known.edition) if known and known.edition else None
    moves = None if old_rows is None or old_rows == rows else moves_between(old_rows, rows)
    if known and moves is not None:
        text = _("The opening list gets a new edition, number %(number)s.")
        imported.lines.append(text % {"number": next_edition_number(known)})

    def write() -> None:
        period = period_of(rating_list, opening.month)
        run = store_run(period, opening, [])
        rating_list.periods.filter(run=None).update(draft=None, drafted_at=None)
        if old_rows is None:
            store_edition(by, period, run, opening, rows)
        elif moves is not None:
            corrections = [
                Correction.objects.create(
                    rating_list=rating_list,
                    month=opening.month,
                    kind=kind,
                    reason=_("Register imported"),
                    by=account_of(by),
                    pending=False,
                )
                for kind in _kinds_of_correction(moves)
            ]
            store_revision(by, period, run, opening, rows, moves, corrections)

    return write


def _kinds_of_correction(moves: list[Move]) -> list[str]:
    """What the public is told of the new edition."""
    kinds: list[str] = []
    if any(move.before and move.after for move in moves):
        kinds.append(Correction.Kind.OPENING)
    if any(not move.before for move in moves):
        kinds.append(Correction.Kind.ADDED)
    return kinds or [Correction.Kind.IMPORT]
