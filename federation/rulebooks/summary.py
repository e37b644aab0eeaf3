"""The part of the rules page that most rulebooks share. A rulebook's `describe` adds its own rules."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

if TYPE_CHECKING:
    from federation.rulebooks.base import Rulebook

CHANGE, GAMES, FIRST_RATING = _("How a rating changes"), _("Which games count"), _("A first rating")
HEADINGS = (CHANGE, GAMES, FIRST_RATING)


class Rule(NamedTuple):
    heading: str
    message: Message
    article: str


Summary = Iterator[Rule]

# For each heading, the texts by article key. A rulebook that lacks the article skips the text.
COMMON = {
    CHANGE: {
        "start_rating": _("An event is rated with the ratings of the list in force on its first day."),
        "change": _(
            "Each game changes your rating by K times the difference between your score and your expected "
            "score."
        ),
        "largest_difference": _(
            "A difference of over %(largest_difference)s points counts as %(largest_difference)s."
        ),
        "winner": _("A winner of an event loses no points in it."),
        "raised_to_floor": _("No rating falls below %(floor)s."),
        "below_floor": _("Whoever falls below %(floor)s is unrated, and starts afresh."),
        "forfeit_activity": _("A forfeit win in a team event keeps the player active."),
    },
    GAMES: {
        "forfeit": _("Only games that were played count: no forfeits, and no byes."),
        "unrated_opponent": _("As a rule, a game counts for you only if your opponent has a rating."),
        "temporary": _("In a complete round robin, unrated players get a temporary rating."),
        "unrated_match": _("A match is rated only if both players have a rating."),
        "match_decided": _("Games played after a match is decided do not count."),
        "least_minutes": _("Each player needs at least %(least_minutes)s minutes for 60 moves."),
    },
    FIRST_RATING: {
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


def common_rules(rulebook: "Rulebook") -> Summary:
    # A rulebook can inherit an article and still switch off what it says.
    applies = {
        "winner": rulebook.protects_winners,
        "raised_to_floor": rulebook.raises_to_floor,
        "below_floor": not rulebook.raises_to_floor,
        "first_below_floor": not rulebook.raises_to_floor,
        "forfeit_activity": rulebook.team_play_is_activity and rulebook.team_forfeit_is_activity,
        "temporary": rulebook.has_round_robin_method,
        "scoreless": rulebook.drops_scoreless_events,
        "adopted": rulebook.adopts_on_request,
    }
    for heading, texts in COMMON.items():
        for key, text in texts.items():
            if key in rulebook.articles and applies.get(key, True):
                yield rulebook.rule(heading, key, text)
