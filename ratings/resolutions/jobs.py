from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from federation.models import RatingList
from ratings.resolutions.acts import ask_what_if


@long_work(gettext_noop("What if?"))
def what_if(by: Actor, rating_list: RatingList, years: int, rulebook: str, figures: dict[str, int]) -> Values:
    return done(reverse("what_if", args=[ask_what_if(by, rating_list, years, rulebook, figures).pk]))
