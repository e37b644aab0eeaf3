"""Past lists for the cast's office, whose opening list is that of January 2025."""

from datetime import date

from federation.acts import SYSTEM
from federation.background.plans import plan_and_store
from federation.files.zips import file_of
from players.importing.questions import Answers
from ratings.history.acts import take_back_past_lists
from ratings.history.loading import plan_history
from tests.cast import standard

JULY, DECEMBER = date(2024, 7, 1), date(2024, 12, 1)
HEADINGS = "month,id,name,birth_year,rating\n"


def load(rows, headings=HEADINGS, answer=""):
    files = [file_of("lists.csv", (headings + rows).encode())]
    return plan_and_store(lambda: plan_history(SYSTEM, standard(), files, Answers(for_all=answer)).store)


def take_back(first=date.min, last=date.max):
    return take_back_past_lists(SYSTEM, standard(), first, last)


def stored():
    """By month, each row's id and rating, in the list's order."""
    return {
        f"{each.month:%Y-%m}": list(
            each.entries.order_by("position").values_list("player__national_id", "rating")
        )
        for each in standard().past_lists.all()
    }
