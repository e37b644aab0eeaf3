from datetime import date

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _


class Club(models.Model):
    name = models.CharField(_("name"), max_length=120, unique=True)
    city = models.CharField(_("town"), max_length=80, blank=True)
    email = models.EmailField(_("e-mail address"), blank=True)

    PERSONAL = ("email",)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class PlayerQuerySet(models.QuerySet["Player"]):
    def unlisted_on(self, day: date) -> "PlayerQuerySet":
        """Players left off the lists: non-members unless admitted, and the excluded (S1.4, F13).

        Erased, dead and merged players are left off too.
        """
        is_member = Exists(Membership.objects.on(day).filter(player=OuterRef("pk")))
        gone = self.filter(
            Q(excluded=True) | Q(erased=True) | Q(died_on__lte=day) | Q(merged_into__isnull=False)
        )
        # Two plain scans: as one condition this takes twice as long on a large register.
        return self.filter(
            pk__in=gone.values("pk").union(self.filter(~is_member, admitted=False).values("pk"))
        )

    def never_members(self) -> "PlayerQuerySet":
        """Players who were never members and are not admitted. They play as guests (S5.1.1)."""
        return self.filter(~Exists(Membership.objects.filter(player=OuterRef("pk"))), admitted=False)

    def only_in_past_lists(self) -> "PlayerQuerySet":
        return self.never_members().filter(from_past_list=True)

    def born_after(self, day: date, year: int) -> "PlayerQuerySet":
        return self.filter(Q(birth_date__gt=day) | Q(birth_date=None, birth_year__gt=year))


class Player(models.Model):
    ERASED = "…"  # in place of a name
    SEXES = [("m", _("male")), ("f", _("female"))]
    PERSONAL = (
        "fide_id",
        "last_name",
        "first_name",
        "latin_name",
        "search_name",
        "sex",
        "birth_date",
        "birth_year",
        "email",
        "died_on",
        "ruling",
    )

    national_id = models.CharField(_("id"), max_length=20, unique=True)  # permanent (S3.1)
    fide_id = models.CharField(_("FIDE id"), max_length=12, blank=True, db_index=True)
    last_name = models.CharField(_("surname"), max_length=80)
    first_name = models.CharField(_("first name"), max_length=80, blank=True)
    latin_name = models.CharField(
        _("name in Latin letters"), max_length=160, blank=True, db_default="", default=""
    )
    search_name = models.CharField(max_length=400, db_index=True, editable=False)  # fold(self.name)
    sex = models.CharField(_("sex"), max_length=1, choices=SEXES, blank=True)
    birth_date = models.DateField(_("date of birth"), null=True, blank=True)
    birth_year = models.PositiveSmallIntegerField(_("year of birth"), null=True, blank=True)
    # Tells stored results that depend on age, such as a list's leaders, which players to check again.
    birth_year_changed_at = models.DateTimeField(null=True, editable=False)
    title = models.CharField(_("title"), max_length=4, blank=True)
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    email = models.EmailField(_("e-mail address"), blank=True)
    excluded = models.BooleanField(_("excluded from the lists"), default=False)
    admitted = models.BooleanField(_("listed though not a member"), default=False)
    died_on = models.DateField(_("date of death"), null=True, blank=True)
    # The reason for the last exclusion or admission.
    ruling = models.TextField(_("reason"), blank=True, default="", db_default="")
    withheld = models.BooleanField(_("withheld from publication"), default=False, db_default=False)
    erased = models.BooleanField(_("erased"), default=False, db_default=False)
    from_past_list = models.BooleanField(default=False, db_default=False, editable=False)  # added by one
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["id"],
                condition=Q(excluded=True)
                | Q(erased=True)
                | Q(died_on__isnull=False)
                | Q(merged_into__isnull=False),
                name="players_gone",
            ),
            models.Index(fields=["title", "withheld", "id"], condition=~Q(title=""), name="titled_players"),
            models.Index(fields=["id"], condition=Q(withheld=True), name="withheld_players"),
            models.Index(fields=["birth_year"], name="players_by_birth_year"),
            models.Index(
                fields=["birth_year_changed_at"],
                condition=Q(birth_year_changed_at__isnull=False),
                name="changed_birth_years",
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(erased=False) | Q(withheld=True), name="erased_is_withheld"),
            models.CheckConstraint(
                condition=Q(birth_date=None) | Q(birth_year__isnull=False), name="birth_date_has_its_year"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}" if self.first_name else self.last_name

    def is_born_after(self, day: date, year: int) -> bool:
        """As `PlayerQuerySet.born_after`, for a player who is not saved yet."""
        return self.birth_date > day if self.birth_date else (self.birth_year or 0) > year

    def is_gone_on(self, day: date) -> bool:
        """Whether `PlayerQuerySet.unlisted_on` has the player, even as a member."""
        has_died = self.died_on is not None and self.died_on <= day
        return self.excluded or self.erased or has_died or self.merged_into_id is not None

    @property
    def names(self) -> list[str]:
        return [self.name, self.latin_name] if self.latin_name else [self.name]


class MembershipQuerySet(models.QuerySet["Membership"]):
    def on(self, day: date) -> "MembershipQuerySet":
        return self.filter(Q(first_day=None) | Q(first_day__lte=day), Q(last_day=None) | Q(last_day__gte=day))


class Membership(models.Model):
    """A player's time in one club or, with no club, in the federation directly."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="memberships")
    first_day = models.DateField(_("from"), null=True, blank=True)  # unknown for an imported member
    last_day = models.DateField(_("until"), null=True, blank=True)
    # When an import added it to a register that had members. Fees and statistics go by it, lists do not.
    imported_on = models.DateField(null=True, editable=False)

    JOINED = Coalesce("first_day", "imported_on")  # None for the members with whom the office began

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(last_day=None), name="one_open_membership"
            ),
            models.CheckConstraint(condition=Q(first_day__lte=F("last_day")), name="membership_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.player} ({self.club or '–'})"
