"""Why a game was left out, and what else moved a rating. Each rulebook supplies the articles."""

from federation.rulebooks.text import gettext_noop as _

LEFT_OUT = {
    "forfeit": _("A forfeit is not rated."),
    "bye": _("A bye is not rated."),
    "no_move": _("A game without a move is not rated."),
    "unfinished": _("The game was not finished."),
    "officer": _("The rating officer left this game out."),
    "unrated_opponent": _("The opponent had no rating when the event began."),
    "unrated_match": _("A match is rated only if both players have a rating."),
    "match_decided": _("The match was already decided."),
    "struck_out": _("A newcomer who scores nothing in a round robin is struck out, with all their games."),
    "scoreless": _("A newcomer's event without a point is dropped until they have scored."),
    "waiting": _("These games wait until the newcomer scores in this event."),
    "activity_only": _("Reported for activity only. The game is rated when the league ends."),
    "short_clock": _("The clock gave too little time for players with these ratings."),
    "wrong_clock": _("The clock was too fast or too slow for this list."),
    "unequal_clocks": _("The two players did not have the same time."),
    "far_apart": _("The ratings differ by 600 or more, and one of them is above 2600."),
}

NOTES = {
    "winner": _("A winner of the event loses no points: the change of %(change)s becomes 0."),
    "current_rating": _("No rating when the event began, so the current rating and K are used."),
    "adopted": _("The recognised rating %(rating)s was adopted."),
    "entry_rating": _("No rating on this list yet, so this event is rated from %(rating)s."),
    "temporary": _(
        "Temporary rating in this round robin: %(temporary)s, from the event's average of %(average)s, "
        "adjusted to %(adjusted)s, and %(offset)s for the score."
    ),
    "forfeit_activity": _("A forfeit win in a team event keeps the player active."),
    "k_limited": _("With %(games)s games in the month, K is limited to %(k)s."),
    "first_rating": _(
        "First rating: %(points)s points from %(games)s games against an average of %(mean)s, "
        "and %(offset)s for that score, give %(rating)s."
    ),
    "first_with_draws": _(
        "First rating: %(points)s points from %(games)s games, with two draws against %(opponent)s added. "
        "The opponents then average %(mean)s, and %(offset)s for that score gives %(rating)s."
    ),
    "first_at_most": _(
        "First rating: %(points)s points from %(games)s games, with two draws against %(opponent)s added. "
        "The opponents then average %(mean)s, and %(offset)s for that score gives %(reached)s. "
        "A first rating is at most %(rating)s."
    ),
    "raised_once": _(
        "With the move to FIDE's rules of 2024, ratings below 2000 were raised once, by 40%% of the gap: "
        "%(before)s gained %(gain)s and became %(rating)s."
    ),
    "first_from_round_robin": _("First rating: the temporary rating %(rating)s from the round robin."),
    "first_below_floor": _("That is below %(floor)s, so it is not published. The games are kept."),
    "raised_to_floor": _("%(rating)s is below the floor and is raised to %(floor)s."),
    "below_floor": _("%(rating)s is below %(floor)s, so the player is unrated and starts afresh."),
    "reset": _("On request, the old rating %(before)s was set to %(rating)s."),
    "reset_unrated": _("On request, the old rating %(before)s was given up."),
}
