"""Doubts that a member's rating or birth in the file raises about the register, or about who they are."""

from collections import defaultdict
from collections.abc import Iterator

from federation.database.bulk import in_batches
from federation.rulebooks.findings import Finding
from federation.rulebooks.terms import UNRATED
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players.models import Player
from players.privacy.publication import is_public, public_players
from players.search.comparing import Birth, compare_births
from players.standings import standings_on
from tournaments.admission.listing import if_any
from tournaments.matching.evidence import CLOSE_RATING_GAP
from tournaments.matching.matcher import is_id_one_typo_away
from tournaments.models import Participant
from tournaments.reports.preview import Preview

FEWEST_AGREEING = 2
FIGURES_FOR_UNRATED = (999, 1000, 1399)  # as programs and the FSI write them


def warnings(preview: Preview) -> Iterator[Finding]:
    members = {each: each.player for each in preview.participants if each.player and not each.is_guest}
    text = _("The file has this list's ratings for most players, but not for these (file / list): %(names)s.")
    remedy = Message(_("The list's rating is used. Check the person, and their rating in the register."))
    yield from if_any("member_rating", text, remedy, names=_other_ratings(preview, members))
    text = _("Only the id tells these players from a namesake, whose id is one slip away: %(names)s.")
    remedy = Message(_("Check the id. A year of birth in the report would settle it."))
    yield from if_any("namesake_id", text, remedy, names=_with_close_namesakes(preview, members))
    text = _(
        "The file and the register disagree on whether these players are juniors, which decides K: %(names)s."
    )
    remedy = Message(_("The register's birth is used. If it is wrong or missing, have it corrected."))
    yield from if_any("junior_in_file", text, remedy, names=_of_another_age(preview, members))


def _of_another_age(preview: Preview, members: dict[Participant, Player]) -> Iterator[Participant]:
    rating_list = preview.report.event.rating_list
    month = rating_list.rules.month_in_force(preview.report.first_day)
    if born_after := rating_list.rules.of_list(month).juniors_born_after(month):
        _day, year = born_after
        for line, player in members.items():
            differs = line.birth_year and line.birth_year != player.birth_year and not player.erased
            if differs and ((line.birth_year or 0) > year) != ((player.birth_year or 0) > year):
                yield line


def _other_ratings(preview: Preview, members: dict[Participant, Player]) -> Iterator[str]:
    """A file with FIDE's ratings, or with old ones, says nothing about ours."""
    start = preview.start_ratings
    gaps = {
        line: abs(line.rating - start.get(player.pk, 0)) for line, player in members.items() if line.rating
    }
    agreeing = sum(gap == 0 for gap in gaps.values())
    if agreeing >= FEWEST_AGREEING and 2 * agreeing > len(gaps):
        for line, gap in gaps.items():
            player = members[line]
            is_placeholder = not preview.had_rating(player.pk) and line.rating in FIGURES_FOR_UNRATED
            if gap > CLOSE_RATING_GAP and not is_placeholder and line.identity != Participant.Identity.NEW:
                figures = f" ({line.rating} / {start.get(player.pk, '–')})" if is_public(player) else ""
                yield line.name + figures


def _with_close_namesakes(preview: Preview, members: dict[Participant, Player]) -> Iterator[str]:
    """A father and son often have neighbouring ids."""
    by_id = {
        line: player
        for line, player in members.items()
        if line.identity == Participant.Identity.ID and is_public(player)
    }
    namesakes: dict[str, list[Player]] = defaultdict(list)
    seated = {player.pk for player in members.values()}
    for batch in in_batches({player.search_name for player in by_id.values()}):
        for other in public_players().filter(search_name__in=batch, died_on=None):
            namesakes[other.search_name] += [] if other.pk in seated else [other]
    pairs = [
        (line, player, other)
        for line, player in by_id.items()
        for other in namesakes[player.search_name]
        if is_id_one_typo_away(line, other)
        and Birth.DIFFERS < compare_births(line, other) >= compare_births(line, player)
    ]
    if not pairs:
        return
    rating_list = preview.report.event.rating_list
    month = rating_list.rules.month_in_force(preview.report.first_day)
    theirs = standings_on(rating_list, month, [other.pk for _line, _player, other in pairs])
    for line, player, other in pairs:
        own, others = preview.start_ratings.get(player.pk), theirs.get(other.pk, UNRATED).rating
        gaps = [abs((line.rating or 0) - (rating or 0)) for rating in (own, others)]
        if not line.rating or gaps[1] <= gaps[0]:
            yield f"{line.name} ({player.national_id} / {other.national_id})"
