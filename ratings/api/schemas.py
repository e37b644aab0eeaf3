"""The answers. Nothing leaves the API but through these fields."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

Month = Annotated[str, Field(description="A list's month, as `YYYY-MM`.")]
Code = Annotated[str, Field(description="The list's code.")]
Imported = Annotated[bool, Field(description="A past list, which the office took over and did not compute.")]
Exact = Annotated[str, Field(description="An exact decimal number, such as `-3.40`.")]
Next = Annotated[str | None, Field(description="The next page's address. Null on the last page.")]
EventState = Literal[
    "registered", "submitted", "returned", "approved", "rated", "refused", "withdrawn", "history"
]


class Error(BaseModel):
    error: Literal["bad_request", "not_found", "method_not_allowed"]
    message: str = Field(description="The cause, for people to read.")


class RatingList(BaseModel):
    code: Code
    name: str
    rulebook: str = Field(description="The key of the rulebook, such as `fsaa`.")
    opening_month: Month | None
    latest_month: Month | None


class Edition(BaseModel):
    code: Code
    month: Month
    imported: Imported
    number: int | None = Field(description="1, or higher after a correction. Null only if imported.")
    released_at: datetime | None = Field(description="Null only if imported.")
    ranked: int = Field(description="How many players are active. An imported list ranks everybody.")
    listed: int = Field(description="How many players are rated.")


class Club(BaseModel):
    id: int
    name: str
    city: str


class Clubs(BaseModel):
    clubs: list[Club]
    next: Next


class Player(BaseModel):
    id: str = Field(description="The permanent national id.")
    fide_id: str | None
    name: str = Field(description="Surname, first name.")
    title: str | None
    sex: str | None = Field(description="`m` or `f`.")
    federation: str | None
    age_class: str | None = Field(description="The narrowest that fits: in a list's year, or else this year.")


class ListedRating(BaseModel):
    rank: int | None = Field(description="Shared by equal ratings. Null for an inactive player.")
    rating: int
    change: int | None = Field(
        description="Since the list before. Null for a first rating or, if imported, for anybody not on that."
    )
    games: int | None = Field(description="Rated in this month. Null only if an imported list has none.")
    k: int | None = Field(description="Null only if an imported list has none.")
    club: Club | None = Field(description="If imported, today's club of that name.")
    club_name: str | None = Field(description="If imported, as that list has it. The club may be gone.")


class Entry(ListedRating):
    position: int = Field(description="The row's place in the whole edition. There can be gaps.")
    player: Player
    birth_year: int | None = Field(description="Null unless the list's rulebook prints it.")
    place: int | None = Field(description="1, 2, 3 among those who fit the filter. Without one, the rank.")
    half_year_change: int | None = Field(
        description="Since the half-yearly ranking before. Null unless the player is on both rankings."
    )


class Entries(BaseModel):
    edition: Edition
    entries: list[Entry]
    next: Next


class Rating(ListedRating):
    month: Month
    imported: Imported
    edition: int | None = Field(description="Null only if imported.")


class FideRating(BaseModel):
    rating: int | None = Field(description="Null if FIDE lists the player as unrated.")
    month: Month


class RatedPlayer(Player):
    only_in_past_lists: bool = Field(description="Not a member, and known only from imported lists.")
    ratings: dict[str, Rating | None] = Field(
        description="The latest of every released list, by its code. Null where the player is not on it."
    )
    fide_ratings: dict[str, FideRating] = Field(
        description="By `standard`, `rapid` and `blitz`, from the newest FIDE list of each that the office "
        "has loaded. A key is missing if there is no such list, or the player is not on it."
    )


class Match(BaseModel):
    asked: str
    players: list[RatedPlayer] = Field(description="Empty if nobody public has this id.")


class Person(BaseModel):
    id: str | None = Field(description="Null for a guest, and where the name is withheld.")
    name: str | None = Field(description="Null where it is withheld.")


class Remark(BaseModel):
    text: str = Field(description="In the language of `Accept-Language`.")
    article: str = Field(description="Of the regulations.")


class LeftOut(Remark):
    reason: str = Field(description="The rulebook's key, the same in every language.")


class Line(BaseModel):
    round: int | None
    opponent: Person | None
    opponent_rating: int | None = Field(description="The value used in the calculation.")
    colour: str | None
    score: Exact
    expected: Exact | None
    change: Exact | None
    left_out: LeftOut | None = Field(description="Null if the game counted.")


class EventCalculation(BaseModel):
    event: int = Field(description="The event's id.")
    name: str
    rating: int | None = Field(description="At the start. Null if the games go towards a first rating.")
    k: int | None
    change: Exact
    article: str
    lines: list[Line]
    remarks: list[Remark]


class BroughtGame(BaseModel):
    month: Month
    event: str
    opponent_rating: int
    score: Exact


class Calculation(BaseModel):
    player: Person
    code: Code
    month: Month
    edition: int
    before: int | None
    after: int | None
    change: Exact = Field(description="The sum of the events' changes, before rounding. An exact decimal.")
    events: list[EventCalculation]
    remarks: list[Remark]
    earlier: list[EventCalculation] = Field(description="Games from earlier lists behind a first rating.")
    brought: list[BroughtGame] = Field(description="Likewise, from before the opening list.")


class Event(BaseModel):
    id: int
    name: str
    code: Code
    state: EventState = Field(description="That of the last report sent in, if there is one.")
    first_day: date
    last_day: date
    kind: str = Field(description="Swiss, round robin, match or team event, as a key.")
    rounds: int
    city: str
    club: Club | None
    elsewhere: bool = Field(description="Played outside the federation.")


class Events(BaseModel):
    events: list[Event]
    next: Next


class Participant(Person):
    number: int = Field(description="By which the report's games name them.")
    rating_in_file: int | None = Field(description="Only in history: the rating that the event's file gives.")


class Game(BaseModel):
    round: int | None
    white: int = Field(description="A participant's number.")
    black: int | None = Field(description="Null in a round without an opponent.")
    result: str = Field(description="Such as `1-0`, `1/2-1/2`, `+-` (a forfeit) or `bye-1`.")
    colours_known: bool
    left_out: bool = Field(description="By the rating officer. Calculations give the other reasons.")


class Report(BaseModel):
    part: int = Field(description="0 for the whole event.")
    month: Month | None = Field(description="The list that rated it, as `YYYY-MM`. Null until then.")
    history: bool = Field(description="The old system rated it, so no list of this office does.")
    participants: list[Participant]
    games: list[Game]


class EventResults(Event):
    reports: list[Report] = Field(description="The approved ones, and those kept as history.")
    refusal_reason: str | None = Field(description="Why it was refused, without the players' names.")
