"""Merging two entries of one person, as a correction that can be undone."""

from collections.abc import Iterator
from datetime import date
from itertools import combinations, product
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rapidfuzz import process
from rapidfuzz.distance import OSA

from federation.acts import ActError, Actor, lock_and_invalidate_all, locked, require_officer
from federation.models import RatingList
from federation.web.wording import say
from players.models import Membership, PastEntry, Player, PrivacyQuestion, Standing
from players.privacy.publication import is_public
from players.register.writing import write_player
from players.search.comparing import SIMILAR, Birth, Comparison, compare_births
from players.search.finding import plain_id
from players.standings import standings_on, swap_standings
from ratings.corrections.acts.corrections import record_correction
from ratings.history.storing import reports_from_before_opening
from ratings.importing.pools import brought_by, refill_pool
from ratings.importing.stated import swap_stated
from ratings.models import Correction, Merge
from ratings.privacy.acts.withholding import withhold_player
from tournaments.admission.plausibility import may_share_a_day
from tournaments.admission.split_players import ONE_LINE
from tournaments.models import Entrant, Game, Kind, Participant, Report

# Details that the kept player takes from the duplicate, by group, if the group's first field is blank.
FILLED_GROUPS = [
    ("fide_id",),
    ("sex",),
    ("birth_year", "birth_date"),
    ("title",),
    ("federation",),
    ("email",),
]
LIVE_STATES = (Report.State.SUBMITTED, *Report.PUBLISHED)
NEWEST_PLAYERS_COMPARED = 300


class Pair(NamedTuple):
    older: Player
    newer: Player


def obstacle(kept: Player, duplicate: Player) -> str:
    """Why these two players cannot be merged, or "" if they can."""
    if kept == duplicate or kept.merged_into_id or duplicate.merged_into_id:
        return _("Choose two different players. Neither may have been merged into another player already.")
    if kept.erased or duplicate.erased:
        return _("This player's data has been erased.")
    if duplicate.merges.exists() or duplicate.adoptions.exists() or duplicate.resets.exists():
        return _(
            "The duplicate has a granted request or an earlier merge, so it cannot be merged into another "
            "entry. Keep it, and merge the other."
        )
    for report in Report.objects.filter(state__in=LIVE_STATES, participants__player=kept).filter(
        participants__player=duplicate
    ):
        numbers = report.participants.filter(player__in=[kept, duplicate]).values("number")
        if Game.objects.filter(report=report, white__in=numbers, black__in=numbers).exists():
            return _("These two played each other in “%(name)s”, so they are two people.") % {
                "name": report.name
            }
        if report.kind != Kind.TEAM:
            text = _("Both took part in “%(name)s”. If they are one person, correct that report first.")
            return f"{text % {'name': report.name}} {say(ONE_LINE)}"
    return ""


def doubts(kept: Player, duplicate: Player) -> Iterator[str]:
    """What speaks against merging these two, without ruling it out."""
    compared = Comparison(duplicate, kept)
    if compared.birth == Birth.DIFFERS or compared.other_sex:
        yield _("They differ in date of birth or sex, so they may be two people.")
    elif compared.likeness < SIMILAR:
        yield _("Their names differ, so they may be two people.")
    if kept.fide_id and duplicate.fide_id and kept.fide_id != duplicate.fide_id:
        yield _("They have two FIDE ids, so they may be two people.")
    own, others = (
        list(Report.objects.filter(state__in=LIVE_STATES, participants__player=each))
        for each in (kept, duplicate)
    )
    for one, other in product(own, others):
        if one.event_id != other.event_id and may_share_a_day(one, other):
            text = _(
                "They played “%(one)s” and “%(other)s” on the same days. "
                "They are two people, or the games are there twice."
            )
            yield text % {"one": one.name, "other": other.name}


@transaction.atomic
def merge_players(by: Actor, kept: Player, duplicate: Player, reason: str) -> list[Player]:
    """The duplicate's games go to the kept player, whose own opening rating stays if they have one."""
    require_officer(by)
    lock_and_invalidate_all()
    lists = list(RatingList.objects.all())
    kept, duplicate = locked(kept), locked(duplicate)
    if cause := obstacle(kept, duplicate):
        raise ActError(cause)
    merge = Merge(
        kept=kept,
        duplicate=duplicate,
        withheld=[each.pk for each in (kept, duplicate) if not is_public(each)],
    )
    for rating_list in lists:
        months = (
            _first_month(rating_list, duplicate),
            _first_month_by_past_lists(rating_list, kept, duplicate),
        )
        if first := min(filter(None, months), default=None):
            record_correction(by, rating_list, first, Correction.Kind.MERGE, reason)
        if rating_list.opening_month and _takes_opening_standing(
            rating_list, rating_list.opening_month, kept, duplicate
        ):
            _swap_opening(rating_list, rating_list.opening_month, kept, duplicate)
            merge.swapped.append(rating_list.pk)
    duplicate.participations.update(player=kept, merged_from=duplicate)
    Entrant.objects.filter(player=duplicate).update(player=kept, merged_from=duplicate)
    if not kept.memberships.filter(last_day=None).exists():
        merge.memberships = list(duplicate.memberships.filter(last_day=None).values_list("pk", flat=True))
        Membership.objects.filter(pk__in=merge.memberships).update(player=kept)
    blank = [group for group in FILLED_GROUPS if not getattr(kept, group[0]) and getattr(duplicate, group[0])]
    merge.filled = [name for group in blank for name in group]
    write_player(by, gettext_noop("Merged into another player"), duplicate, merged_into=kept)
    taken = {name: getattr(duplicate, name) for name in merge.filled}
    write_player(by, gettext_noop("Details taken from a duplicate"), kept, **taken)
    merge.save()
    _refill_pools(lists, kept, duplicate)
    if merge.withheld:  # Old editions name both entries.
        PrivacyQuestion.objects.filter(player=duplicate, other=kept).delete()
        withhold_player(by, kept)
    return [kept, duplicate]


@transaction.atomic
def undo_merge(by: Actor, duplicate: Player, reason: str) -> list[Player]:
    """The duplicate gets back their games, and those reported since under their id. The others stay."""
    require_officer(by)
    lock_and_invalidate_all()
    lists = list(RatingList.objects.all())
    merge = Merge.objects.filter(duplicate=duplicate).first()
    if merge is None:
        raise ActError(_("This player has not been merged."))
    kept, duplicate = merge.kept, merge.duplicate
    if kept.erased:
        raise ActError(_("This player's data has been erased."))
    if kept.merges.filter(pk__gt=merge.pk).exists():
        raise ActError(_("Another duplicate was merged into the same player later. Undo that first."))
    Participant.objects.filter(pk__in=_reported_since_as(duplicate, kept)).update(merged_from=duplicate)
    for model in (Participant, Entrant):
        model.objects.filter(merged_from=duplicate, player=kept).update(player=duplicate, merged_from=None)
    Membership.objects.filter(pk__in=merge.memberships).update(player=duplicate)
    untouched = [name for name in merge.filled if getattr(kept, name) == getattr(duplicate, name)]
    groups = [group for group in FILLED_GROUPS if set(group) <= set(untouched)]
    blank = {name: getattr(Player(), name) for group in groups for name in group}
    write_player(by, gettext_noop("Details given back to a duplicate"), kept, **blank)
    write_player(by, gettext_noop("Merge undone"), duplicate, merged_into=None)
    for rating_list in lists:
        if rating_list.pk in merge.swapped and rating_list.opening_month:
            _swap_opening(rating_list, rating_list.opening_month, kept, duplicate)
        if first := _first_month(rating_list, kept, duplicate):
            record_correction(by, rating_list, first, Correction.Kind.UNMERGE, reason)
    _refill_pools(lists, kept, duplicate)
    for entry in (kept, duplicate):  # Whoever was withheld before the merge stays withheld.
        if entry.pk in merge.withheld:
            withhold_player(by, entry)
    merge.delete()
    return [kept, duplicate]


def _swap_opening(rating_list: RatingList, month: date, kept: Player, duplicate: Player) -> None:
    swap_standings(rating_list, month, kept.pk, duplicate.pk)
    swap_stated(rating_list, kept.pk, duplicate.pk)


def _reported_since_as(duplicate: Player, kept: Player) -> list[int]:
    """The kept player's lines that give the duplicate's id, or repeat a line that came with the merge."""
    lines = list(kept.participations.select_related("report"))
    came = {(line.report.event_id, line.as_written) for line in lines if line.merged_from_id == duplicate.pk}
    is_own_fide_id = (
        kept.fide_id != duplicate.fide_id or "fide_id" in kept.merges.get(duplicate=duplicate).filled
    )
    ids = {plain_id(duplicate.national_id), plain_id(duplicate.fide_id) if is_own_fide_id else ""}

    def gives_id(line: Participant) -> bool:
        given = {plain_id(line.national_id), plain_id(line.fide_id)} - {""}
        by_id = line.identity == Participant.Identity.ID
        return by_id and bool(given & ids) and plain_id(kept.national_id) not in given

    return [
        line.pk
        for line in lines
        if not line.merged_from_id and (gives_id(line) or (line.report.event_id, line.as_written) in came)
    ]


def _refill_pools(lists: list[RatingList], kept: Player, duplicate: Player) -> None:
    """The games that a newcomer brought count for whoever now holds them."""
    for rating_list in lists:
        if (month := rating_list.opening_month) and _has_brought_games(rating_list, kept, duplicate):
            refill_pool(rating_list, month, kept)
            refill_pool(rating_list, month, duplicate)


def _has_brought_games(rating_list: RatingList, *players: Player) -> bool:
    return any(brought_by(rating_list, player).current().exists() for player in players)


def _first_month(rating_list: RatingList, *players: Player) -> date | None:
    """The month of the first released list in which any of the players has a standing or a report."""
    if _has_brought_games(rating_list, *players):
        return rating_list.opening_month
    standings = Standing.objects.filter(rating_list=rating_list, player__in=players)
    reports = Report.objects.approved().filter(
        event__rating_list=rating_list, participants__player__in=players
    )
    firsts = standings.aggregate(first=Min("since")), reports.aggregate(first=Min("month"))
    months = [each["first"] for each in firsts if each["first"]]
    return max(min(months), rating_list.opening_month or date.min) if months else None


def _first_month_by_past_lists(rating_list: RatingList, kept: Player, duplicate: Player) -> date | None:
    """The first list that rated an event in which the duplicate's past may give a start rating."""
    if not PastEntry.objects.filter(past_list__in=rating_list.past_lists.all(), player=duplicate).exists():
        return None
    reports = reports_from_before_opening(rating_list).filter(participants__player=kept)
    first: date | None = reports.aggregate(first=Min("month"))["first"]
    return first


def _takes_opening_standing(rating_list: RatingList, month: date, kept: Player, duplicate: Player) -> bool:
    standings = standings_on(rating_list, month, [kept.pk, duplicate.pk])
    own, other = standings.get(kept.pk), standings.get(duplicate.pk)
    return bool(other and not (own and (own.rating or not other.rating)))


def suggested_pairs(limit: int = 50) -> list[Pair]:
    """Likely duplicates, each pair with the older entry first.

    A pair shares a name or a FIDE id. The newest players are also paired by date of birth and a similar name,
    or without one by a name that differs in one letter.
    """
    pairs: dict[Pair, None] = {}
    for older, newer in _similar_pairs():
        if compare_births(older, newer) != Birth.DIFFERS and not (
            obstacle(older, newer) and obstacle(newer, older)
        ):
            pairs[Pair(older, newer)] = None
        if len(pairs) == limit:
            break
    return list(pairs)


def _similar_pairs() -> Iterator[tuple[Player, Player]]:
    players = Player.objects.filter(merged_into=None).exclude(search_name="").order_by("pk")
    for newer in players.exclude(birth_date=None).reverse()[:NEWEST_PLAYERS_COMPARED]:
        for older in players.filter(birth_date=newer.birth_date, pk__lt=newer.pk):
            if (compared := Comparison(newer, older)).likeness >= SIMILAR or compared.may_have_married:
                yield older, newer
    for name in ("fide_id", "search_name"):
        shared = players.exclude(**{name: ""}).values(name).annotate(times=Count("pk")).filter(times__gt=1)
        for value in shared.order_by(name).values_list(name, flat=True)[:2000]:
            yield from combinations(players.filter(**{name: value})[:20], 2)
    yield from _one_letter_apart(players)


def _one_letter_apart(players: QuerySet[Player]) -> Iterator[tuple[Player, Player]]:
    """A member who came with a report often has no date of birth to be known by."""
    newest = list(players.reverse()[:NEWEST_PLAYERS_COMPARED])
    undated = [each for each in newest if not each.birth_date]
    keys = dict(players.values_list("search_name", "pk").reverse()) if undated else {}
    names = list(keys)
    for newer in undated:
        for name, typos, _at in process.extract(
            newer.search_name, names, scorer=OSA.distance, score_cutoff=1
        ):
            if typos and keys[name] < newer.pk:
                older = players.get(pk=keys[name])
                if not Comparison(newer, older).other_sex:
                    yield older, newer
