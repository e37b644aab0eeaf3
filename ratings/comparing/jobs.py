"""Comparing as a job. Its row keeps the result, for the page and the board's file."""

from django.core.files import File
from django.utils.translation import gettext_noop
from pydantic import TypeAdapter

from federation.acts import Actor
from federation.background.kinds import Values, long_work
from federation.files.zips import uploaded_file
from federation.models import RatingList
from ratings.comparing.old_lists import Trial, compare_files


@long_work(gettext_noop("Comparing the lists"))
def compare(by: Actor, rating_list: RatingList, file: "File[bytes]") -> Values:
    trial = compare_files(by, rating_list, [uploaded_file("lists.zip", file.size, file)])
    return {"trial": TypeAdapter(Trial).dump_python(trial, mode="json")}


def trial_in(result: Values) -> Trial:
    return TypeAdapter(Trial).validate_python(result["trial"])
