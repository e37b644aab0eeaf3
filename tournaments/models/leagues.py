"""A *fixture* is one match between two teams. A *card* is one version of its line-ups and results."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.models import User
from federation.rulebooks.results import RESULTS
from players.models import Club, Player
from tournaments.models.events import Event


class TieBreak(models.TextChoices):
    POINTS = "points", _("Board points, or match points if board points come first")
    DIRECT = "direct", _("The matches between the tied teams")
    SONNEBORN = "sonneborn", _("Sonneborn-Berger")
    WINS = "wins", _("Matches won")
    TOP_BOARDS = "top_boards", _("Points on the higher boards")


def usual_tie_breaks() -> list[str]:
    return [TieBreak.POINTS.value, TieBreak.DIRECT.value, TieBreak.SONNEBORN.value]


class League(models.Model):
    """The rules of a team event whose results come on cards."""

    class Colours(models.TextChoices):
        """The home team's colours from board 1, repeated."""

        ODD = "wb", _("The home team has White on the odd boards")
        EVEN = "bw", _("The home team has White on the even boards")
        OUTER = "wbbw", _("The home team has White on boards 1 and 4, 5 and 8")
        INNER = "bwwb", _("The home team has White on boards 2 and 3, 6 and 7")
        WHITE = "w", _("The home team has White on all boards")
        BLACK = "b", _("The home team has Black on all boards")
        UNKNOWN = "?", _("The colours are not recorded")

    class Scoring(models.TextChoices):
        TWO = "2-1-0", _("Match points: 2 for a win, 1 for a draw")
        THREE = "3-1-0", _("Match points: 3 for a win, 1 for a draw")
        BOARDS = "boards", _("Board points first")

    event = models.OneToOneField(Event, models.PROTECT, related_name="league", verbose_name=_("event"))
    # Without fixtures the organiser adds each match as it is typed, and nothing but the report is public.
    has_fixtures = models.BooleanField(default=True)
    season = models.CharField(_("season"), max_length=20, blank=True)
    boards = models.PositiveSmallIntegerField(_("boards"), default=4)
    colours = models.CharField(_("colours"), max_length=4, choices=Colours, default=Colours.ODD)
    scoring = models.CharField(_("the table goes by"), max_length=6, choices=Scoring, default=Scoring.TWO)
    tie_breaks = models.JSONField(_("tie-breaks"), default=usual_tie_breaks)
    most_higher = models.PositiveSmallIntegerField(
        _("matches that a player may play for a higher team"), default=3
    )
    answer_days = models.PositiveSmallIntegerField(_("days until an unanswered card counts"), default=3)

    class Meta:
        verbose_name = _("league")
        verbose_name_plural = _("leagues")

    def __str__(self) -> str:
        return self.event.name


class Division(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="divisions", verbose_name=_("league"))
    name = models.CharField(_("name"), max_length=60)
    is_double = models.BooleanField(_("the teams meet twice, at home and away"), default=False)

    PERSONAL = ("name",)

    class Meta:
        verbose_name = _("division")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    division = models.ForeignKey(Division, models.PROTECT, related_name="teams", verbose_name=_("division"))
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=50)
    rank = models.PositiveSmallIntegerField(_("place among the club's teams"), default=1)
    captain = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("captain"))
    withdrawn_on = models.DateField(_("withdrawn on"), null=True)
    results_stay = models.BooleanField(_("its results stay in the table"), default=True)

    PERSONAL = ("name",)

    class Meta:
        verbose_name = _("team")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class RosterLine(models.Model):
    """Like a seat, it keeps a merged duplicate's key, so that undoing the merge needs no step here."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="roster")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.team_id}: {self.position}"


class Fixture(models.Model):
    round = models.PositiveSmallIntegerField(_("round"))
    home = models.ForeignKey(Team, models.PROTECT, related_name="+", verbose_name=_("home team"))
    away = models.ForeignKey(Team, models.PROTECT, related_name="+", verbose_name=_("away team"))
    league = models.ForeignKey(League, models.CASCADE, related_name="fixtures", verbose_name=_("league"))
    day = models.DateField(_("day"))
    # The organiser's score, in half points. It moves the table, and no game.
    home_score = models.PositiveSmallIntegerField(_("score of the home team"), null=True)
    away_score = models.PositiveSmallIntegerField(_("score of the away team"), null=True)
    reason = models.TextField(_("reason"), blank=True)

    PERSONAL = ("reason",)

    class Meta:
        verbose_name = _("team match")
        ordering = ["round", "pk"]
        constraints = [models.CheckConstraint(condition=~Q(home=F("away")), name="two_teams")]

    def __str__(self) -> str:
        return f"{self.home} – {self.away}"


class CardLink(models.Model):
    """One captain's private link to one match."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="links", db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    token = models.CharField(max_length=43, unique=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "team"], name="one_link_a_side")]

    def __str__(self) -> str:
        return f"{self.fixture_id}: {self.team_id}"


class Penalty(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="penalties", verbose_name=_("team"))
    match_points = models.PositiveSmallIntegerField(_("match points to take off"), default=0)
    half_points = models.PositiveSmallIntegerField(_("board points to take off"), default=0)
    reason = models.TextField(_("reason"))
    lifted_on = models.DateField(_("lifted on"), null=True)

    PERSONAL = ("reason",)

    class Meta:
        verbose_name = _("penalty")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.team)


class Card(models.Model):
    """Its line-ups and results never change. A card without results strikes out the ones before it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Not confirmed")
        DISPUTED = "disputed", _("Disputed")
        CONFIRMED = "confirmed", _("Confirmed")
        UNANSWERED = "unanswered", _("Counted without an answer")
        REJECTED = "rejected", _("Not accepted")  # a change to a card that counts

    fixture = models.ForeignKey(Fixture, models.PROTECT, related_name="cards", db_index=False)
    version = models.PositiveSmallIntegerField(_("version"))
    day = models.DateField(_("day"))
    results = models.JSONField(default=list)  # for each board, from the home team's side
    colours = models.CharField(max_length=4)  # as the league had them
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    counts = models.BooleanField(default=False)  # for the table and the rating
    # Each pair says who it was: the team, or None for the organiser, and the account, or None for a link.
    entered_for = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+", db_index=False)
    entered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    entered_at = models.DateTimeField(default=timezone.now)
    answered_for = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+", db_index=False)
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    answered_at = models.DateTimeField(null=True)
    objection = models.TextField(_("what is wrong"), blank=True)

    PERSONAL = ("objection",)

    class Meta:
        verbose_name = _("match card")
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["fixture", "version"], name="one_card_a_version"),
            models.UniqueConstraint(fields=["fixture"], condition=Q(counts=True), name="one_card_counts"),
        ]

    def __str__(self) -> str:
        return f"{self.fixture} ({self.version})"

    @property
    def half_points(self) -> tuple[int, int]:
        results = [RESULTS[each] for each in self.results]
        return sum(each.white for each in results), sum(each.black for each in results)

    def home_colour(self, board: int) -> str:
        return self.colours[(board - 1) % len(self.colours)]


class Seat(models.Model):
    """Who sat at a board: a player of the register, or a typed name that the report identifies."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="seats")
    board = models.PositiveSmallIntegerField()
    is_home = models.BooleanField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=120, blank=True)
    national_id = models.CharField(max_length=20, blank=True)
    rating = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["board", "-is_home"]

    def __str__(self) -> str:
        return f"{self.card_id}: {self.board}"

    @property
    def person(self) -> Player | None:
        return self.player and (self.player.merged_into or self.player)

    @property
    def as_entered(self) -> tuple[object, ...]:
        return self.player_id, self.name, self.national_id, self.rating
