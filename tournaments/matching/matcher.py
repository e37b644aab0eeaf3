"""Who in the register a report's players are. docs/arbiter/identity.md gives the rules in words."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _
from rapidfuzz.distance import OSA

from federation.background.progress import advancing
from federation.database.bulk import among, in_batches
from players.models import Player, Spelling, Standing
from players.privacy.publication import stand_in_names
from players.search.comparing import SIMILAR, Birth
from players.search.crowds import MOST_COMPARED
from players.search.finding import holders_of, only_in_past_lists, plain_id, shortlists
from players.search.names import fold, without_titles
from tournaments.matching.evidence import (
    FAR_RATING_GAP,
    VERY_FAR_RATING_GAP,
    Candidate,
    Entry,
    expected_namesakes,
    ids_of,
)
from tournaments.matching.namesakes import Namesakes
from tournaments.models import Participant, Report

Identity = Participant.Identity
SIMILAR_NAMES_COMPARED, CANDIDATES_OFFERED = 16, 8
MAX_POSITION_DIGITS = 3  # A number this short may be a position in a list rather than an id.
ACTIVITY_WINDOW = timedelta(days=730)
MAX_EXPECTED_NAMESAKES = 0.3  # after weighting by the line's details


class Identification(NamedTuple):
    identity: str
    player: Player | None = None
    doubt: str = ""
    candidates: Sequence[Candidate] = ()  # the likeliest first


def match_players(
    entries: Sequence[Entry], *, search_all: bool = False, is_past: bool = False
) -> list[Identification]:
    """Identify each entry.

    Similar names are searched only for entries that an id with the exact name does not settle, unless
    `search_all` is set. `is_past` says that the event is history.
    """
    names = [spelling_of(entry.name) for entry in entries]
    holders = holders_of(key for entry in entries for key in ids_of(entry))
    held = [{player.pk for key in ids_of(entry) for player in holders.get(key, ())} for entry in entries]
    namesakes, spellings = defaultdict(set), defaultdict(set)
    for batch in in_batches(set(names) - {""}):
        for name, pk in Player.objects.filter(search_name__in=batch).values_list("search_name", "pk"):
            namesakes[name].add(pk)
        for name, pk in Spelling.objects.filter(folded__in=batch).values_list("folded", "player"):
            spellings[name].add(pk)
    keys = [held[n] | spellings[name] for n, name in enumerate(names)]
    unsettled = [n for n, name in enumerate(names) if search_all or not held[n] & namesakes[name]]
    sought = [(entries[n].name, entries[n].birth_year) for n in unsettled]
    for n, similar in zip(unsettled, shortlists(sought, SIMILAR_NAMES_COMPARED), strict=True):
        keys[n].update(similar)
    players, ratings, last_active = _load(set().union(*keys, *namesakes.values()))
    crowds = {
        name: Namesakes([players[pk] for pk in sorted(pks & players.keys())], ratings, last_active)
        for name, pks in namesakes.items()
        if len(pks) > MOST_COMPARED
    }
    matches, gone = [], only_in_past_lists(players.values())
    for entry, name, own, pks in zip(advancing(entries, 20), names, held, keys, strict=True):
        pks |= crowds[name].likeliest(entry) if name in crowds else namesakes[name]
        played = {pk: last_active[pk] for pk in pks & last_active.keys()}
        latest = max(played.values(), default=date.min)
        active = {pk for pk, month in played.items() if latest - month <= ACTIVITY_WINDOW}
        found = [
            Candidate(
                entry=entry,
                player=players[pk],
                ratings=ratings[pk],
                holds_id=pk in own,
                is_remembered=pk in spellings[name],
                is_active=pk in active,
            )
            for pk in pks & players.keys()
        ]
        found = [each for each in found if each.holds_id or each.is_remembered or each.likeness >= 0.45]
        found.sort(key=lambda each: (-each.score, each.player.pk))
        decided = _decide([each for each in found if each.player.pk not in gone])
        past = [each for each in found if each.player.pk in gone and _fits_clearly(each, is_past)]
        matches.append(_with_people_of_the_past(decided, past, found, is_past)._replace(candidates=found))
    matches = _doubt_common_names(entries, _doubt_repeated_players(entries, matches))
    return [match._replace(candidates=match.candidates[:CANDIDATES_OFFERED]) for match in matches]


def spelling_of(name: str) -> str:
    return fold(without_titles(name))[:400]


def remember_spellings(report: Report) -> None:
    """On approval, remember how the report spelled the players whom the arbiter chose by hand."""
    chosen = report.participants.filter(identity=Identity.CHOSEN).select_related("player")
    spellings = [
        Spelling(player=entry.player, folded=folded)
        for entry in chosen
        if entry.player and (folded := spelling_of(entry.name)) not in ("", entry.player.search_name)
        if folded != fold(entry.player.last_name) and entry.name not in stand_in_names()
    ]
    Spelling.objects.bulk_create(spellings, ignore_conflicts=True)


def forget_spellings(replaced: Report, report: Report) -> None:
    """A version that takes back a choice also takes back the spelling that was remembered from it."""
    still = {(entry.player_id, spelling_of(entry.name)) for entry in report.participants.all()}
    for entry in replaced.participants.filter(identity=Identity.CHOSEN).exclude(player=None):
        if (entry.player_id, folded := spelling_of(entry.name)) not in still:
            Spelling.objects.filter(
                player=entry.merged_from_id or entry.player_id or 0, folded=folded
            ).delete()


def _load(keys: set[int]) -> tuple[dict[int, Player], dict[int, list[int]], dict[int, date]]:
    players, ratings = {}, defaultdict(list)
    last_active: dict[int, date] = {}
    players.update(
        {player.pk: player for player in Player.objects.filter(among("pk", keys), merged_into=None)}
    )
    current = Standing.objects.filter(among("player", keys), until=None)
    for pk, rating, month in current.values_list("player", "rating", "last_active"):
        if rating:
            ratings[pk].append(rating)
        if month:
            last_active[pk] = max(month, last_active.get(pk, month))
    return players, ratings, last_active


def _fits_clearly(past: Candidate, is_past: bool) -> bool:
    """Decades of lists hold a namesake for many. In today's events, the name alone does not mean them."""
    by_id = past.holds_id and past.likeness >= SIMILAR
    by_name = past.has_the_name and (is_past or past.is_remembered or past.birth >= Birth.SAME_YEAR)
    return past.is_reachable and past.birth != Birth.DIFFERS and (by_id or by_name)


def _with_people_of_the_past(
    decided: Identification, past: list[Candidate], found: list[Candidate], is_past: bool
) -> Identification:
    """`decided` is among the other players. `past` are those who are only in past lists, and fit clearly."""
    if not past or decided.identity == Identity.ID:
        return decided
    best, *others = past
    namesakes = [
        each for each in found if each not in past and each.has_the_name and each.birth != Birth.DIFFERS
    ]
    if decided.identity != Identity.UNKNOWN and namesakes:
        if is_past or best.holds_id or best.birth > max(each.birth for each in namesakes):
            return Identification(Identity.DOUBTFUL, doubt=_("Several players have this name."))
        return decided
    if best.holds_id:
        return Identification(Identity.ID, best.player)
    if decided.identity != Identity.UNKNOWN:
        return decided
    if any(each.birth >= best.birth for each in others):
        return Identification(Identity.DOUBTFUL, doubt=_("Several players have this name."))
    return Identification(Identity.NAME, best.player)


def _decide(found: list[Candidate]) -> Identification:
    reachable = [each for each in found if each.is_reachable]
    holders = [each for each in reachable if each.holds_id]
    if fitting := [
        each for each in holders if each.likeness >= SIMILAR or each.is_remembered or each.is_surname_alone
    ]:
        best, identity = fitting[0], Identity.ID
        doubt = _doubt_of_id(best, [each for each in found if each is not best])
    elif named := [each for each in reachable if each.has_the_name]:
        best, identity = named[0], Identity.NAME
        doubt = _doubt_of_name(best, [each for each in found if each is not best])
    elif holders:
        return Identification(Identity.DOUBTFUL, doubt=_("The id belongs to somebody with another name."))
    elif any(each.likeness >= SIMILAR and each.birth != Birth.DIFFERS for each in reachable):
        return Identification(
            Identity.DOUBTFUL, doubt=_("Nobody has exactly this name, but there are similar ones.")
        )
    else:
        return Identification(Identity.UNKNOWN)
    return Identification(Identity.DOUBTFUL, doubt=doubt) if doubt else Identification(identity, best.player)


def _contradiction(best: Candidate, widest_gap: int) -> str:
    if best.birth == Birth.DIFFERS:
        return _("The date or year of birth in the report differs from the register's.")
    if best.player.died_on:
        return _("The register says that this player has died.")
    if best.other_sex and not (best.holds_id and best.likeness == 1):
        return _("The sex in the report differs from the register's.")
    if (best.gap or 0) > widest_gap and best.birth < (Birth.SAME_YEAR if best.holds_id else Birth.SAME_DAY):
        return _("The rating in the report is far from the register's.")
    return ""


def _doubt_of_id(best: Candidate, others: list[Candidate]) -> str:
    if doubt := _contradiction(best, VERY_FAR_RATING_GAP):
        return doubt
    for other in others:
        if other.birth == Birth.DIFFERS or other.likeness < SIMILAR:
            continue
        fits_better = other.likeness > best.likeness or (
            other.likeness == best.likeness and best.support < 0 and other.support >= best.support + 3
        )
        fits_too = other.likeness >= best.likeness - 0.1 * (best.likeness < 1) and other.birth >= best.birth
        is_slip = is_id_one_typo_away(other.entry, other.player, only_swaps=best.likeness == 1)
        if fits_better or (fits_too and (other.holds_id or is_slip)):
            return _("The id may be mistyped: another player fits as well.")
    return ""


def is_id_one_typo_away(entry: Entry, player: Player, *, only_swaps: bool = False) -> bool:
    """With `only_swaps`, the typo must be two neighbouring characters that are swapped."""
    return any(
        OSA.distance(written, known) == 1 and (not only_swaps or sorted(written) == sorted(known))
        for written in ids_of(entry)
        for known in (plain_id(player.national_id), plain_id(player.fide_id))
    )


def _doubt_of_name(best: Candidate, others: list[Candidate]) -> str:
    entry = best.entry
    if any(
        other.has_the_name or other.likeness >= min(0.98, max(best.likeness, SIMILAR)) for other in others
    ):
        return _("Several players have this name.")
    if doubt := _contradiction(best, FAR_RATING_GAP * (1 + best.birth)):
        return doubt
    has_id = plain_id(entry.fide_id) or len(plain_id(entry.national_id)) > MAX_POSITION_DIGITS
    is_swapped = is_id_one_typo_away(entry, best.player, only_swaps=True) and (
        best.birth >= Birth.SAME_YEAR or best.has_close_rating
    )
    if has_id and best.birth < Birth.SAME_DAY and not is_swapped:
        return _("The name is in the register, but not with this id.")
    if best.likeness == 1 and sum(len(word) > 1 for word in spelling_of(entry.name).split()) < 2:
        return _("The report gives only part of the name.")
    if entry.rating and not best.ratings and best.birth < Birth.SAME_YEAR:
        return _("The report gives a rating, but this player has none.")
    close = [other for other in others if other.birth != Birth.DIFFERS and other.is_one_typo_away]
    if any(
        other.support > best.support - 1 or other.birth >= best.birth >= Birth.SAME_YEAR for other in close
    ):
        return _("Another player has nearly the same name.")
    return ""


def _doubt_common_names(entries: Sequence[Entry], matches: list[Identification]) -> list[Identification]:
    """The only member of a common name may have a namesake outside the register."""
    named = {
        n: each
        for n, match in enumerate(matches)
        for each in match.candidates
        if match.identity == Identity.NAME and each.player == match.player and not each.is_remembered
    }
    namesakes = expected_namesakes([each.player for each in named.values()])
    has_ratings = any(entry.rating for entry in entries)
    for n, best in named.items():
        if namesakes[best.player.pk] * best.coincidence(has_ratings) > MAX_EXPECTED_NAMESAKES:
            doubt = _("This name is common, and nothing else shows clearly that it is the same person.")
            matches[n] = Identification(Identity.DOUBTFUL, None, doubt, matches[n].candidates)
    return matches


def _doubt_repeated_players(entries: Sequence[Entry], matches: list[Identification]) -> list[Identification]:
    """If two lines fit one player, doubt those matched by name. A reserve may appear in two teams."""
    lines = defaultdict(list)
    for n, match in enumerate(matches):
        if match.player:
            lines[match.player.pk].append(n)
    for same in lines.values():
        teams = {tuple(entries[n].teams) for n in same}
        if len(same) > 1 and (len(teams) < len(same) or () in teams):
            doubt = _("Another line of the report fits the same player.")
            for n in same:
                if matches[n].identity == Identity.NAME:
                    matches[n] = Identification(Identity.DOUBTFUL, None, doubt, matches[n].candidates)
    return matches
