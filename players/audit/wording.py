from django.utils.translation import gettext_lazy as _

from federation.audit.wording import NOT_SHOWN, Detail, describe, month_words
from federation.models import Office, RatingList
from players.models import Adoption, Club, Player, RecognisedList, Reset, Season, Suspension, TakeIn
from players.models.recognised import SPEEDS


def _player_and_list(grant: Adoption | Reset) -> str:
    return f"{grant.player} ({grant.rating_list})"


def _speed_words(speeds: list[str], _row: object) -> str:
    return ", ".join(str(SPEEDS[speed]) for speed in speeds)


describe(
    Player,
    merged_into=_("Merged into"),
    rating=_("Opening rating"),
    total_games=_("Total of games"),
    peak=_("Peak"),
    chosen=_("Lines and titles ticked"),
    club=Detail(keys_of=Club),
    search_name=NOT_SHOWN,
    birth_year_changed_at=NOT_SHOWN,
)
describe(Club, rating_list=Detail(_("Rating list"), keys_of=RatingList))
describe(Office, rating_list=Detail(_("Rating list"), keys_of=RatingList))
describe(Suspension, player=NOT_SHOWN)
describe(
    Season,
    club=Detail(_("Club"), keys_of=Club),
    renewed=_("Renewed"),
    declined=_("Not renewed"),
    lapsed=_("Lapsed"),
)
describe(TakeIn, on=_("Day"))
describe(RecognisedList, speeds=Detail(_("Ratings in use"), _speed_words))
describe(
    Adoption,
    _("Adopted rating"),
    _player_and_list,
    rating=_("Rating"),
    asked_on=_("Asked for on"),
    month=Detail(_("Month"), month_words),
)
describe(
    Reset, _("Old low rating"), _player_and_list, rating=_("Rating"), month=Detail(_("Month"), month_words)
)
