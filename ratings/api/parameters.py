"""The API's parameters. Their bounds reject values that the database cannot take."""

from datetime import date
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Path, Schema
from pydantic import Field

from federation.web.ids import LARGEST_ID
from players.privacy.publication import AGE_CLASSES
from players.search.finding import LONGEST_TEXT

MOST_ROWS, MOST_IDS, MOST_FOUND = 1000, 200, 50
CODE = r"^[-\w]{1,30}$"
NO_NUL = r"^[^\x00]*$"

Key = Annotated[int, Path(ge=1, le=LARGEST_ID, description="The `id` that the API gave it.")]
Code = Annotated[str, Path(pattern=CODE, description="A list's code, such as `standard`.")]
NationalId = Annotated[str, Path(max_length=20, pattern=NO_NUL, description="The player's national id.")]
Month = Annotated[
    str, Path(pattern="^(latest|[12][0-9]{3}-(0[1-9]|1[0-2]))$", description="`YYYY-MM`, or `latest`.")
]


class WhichEdition(Schema):
    edition: int | None = Field(None, ge=1, le=32767, description="By default the newest.")


class Page(Schema):
    after: int = Field(
        0, ge=0, le=LARGEST_ID, description="Where the last page ended. Follow `next` instead."
    )
    limit: int = Field(100, ge=1, le=MOST_ROWS, description=f"Rows on a page, at most {MOST_ROWS}.")


class Rows(Page):
    sex: Literal["", "m", "f"] = Field("", description="By default both.")
    age_class: str = Field("", pattern=f"^({'|'.join(AGE_CLASSES)})?$", description=", ".join(AGE_CLASSES))
    title: str = Field("", max_length=4, pattern=NO_NUL, description="Such as `GM`.")
    inactive: bool = Field(False, description="Whether inactive players follow the ranked ones.")


class ListRows(Rows, WhichEdition):
    club: int | None = Field(None, ge=1, le=LARGEST_ID, description="A club's id.")


class Search(Schema):
    q: str = Field(min_length=1, max_length=LONGEST_TEXT, pattern=NO_NUL, description="A name or an id.")
    limit: int = Field(20, ge=1, le=MOST_FOUND, description=f"At most {MOST_FOUND}.")


class Ids(Schema):
    ids: str = Field(
        max_length=MOST_IDS * 22, pattern=NO_NUL, description=f"At most {MOST_IDS}, with commas between them."
    )
    by: Literal["national_id", "fide_id"] = Field("national_id", description="`national_id` or `fide_id`.")


class WhichEvents(Page):
    code: str | None = Field(None, pattern=CODE, description="Only this list's events.")
    club: int | None = Field(None, ge=1, le=LARGEST_ID, description="Only this club's events.")
    since: date | None = Field(None, description="Events that end on or after this day.")
    until: date | None = Field(None, description="Events that begin on or before this day.")


def next_page(request: HttpRequest, page: Page, keys: list[int], path: str = "", **pinned: int) -> str | None:
    """The next page's address, or None.

    `keys` are those of the fetched rows. There is one more than the limit if a next page exists.
    """
    if len(keys) <= page.limit:
        return None
    query = request.GET.copy()
    for name, value in (pinned | {"after": keys[page.limit - 1]}).items():
        query[name] = str(value)
    return request.build_absolute_uri(f"{path or request.path}?{query.urlencode()}")
