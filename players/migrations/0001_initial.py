import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(max_length=120, unique=True, verbose_name="name")),
                ("city", models.CharField(blank=True, max_length=80, verbose_name="town")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail address")),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="RecognisedList",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("fide", "FIDE"), ("fsi", "FSI")], max_length=4, verbose_name="source"
                    ),
                ),
                ("month", models.DateField(verbose_name="month")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("loading", "being loaded"),
                            ("ready", "in use"),
                            ("failed", "could not be read"),
                            ("replaced", "replaced"),
                            ("deleted", "deleted"),
                        ],
                        default="loading",
                        max_length=8,
                        verbose_name="state",
                    ),
                ),
                ("file_name", models.CharField(max_length=200, verbose_name="file")),
                ("spool", models.CharField(max_length=32)),
                ("speed", models.CharField(max_length=8)),
                ("speeds", models.JSONField(default=list)),
                ("players", models.PositiveIntegerField(default=0, verbose_name="players")),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True, verbose_name="error")),
            ],
            options={
                "verbose_name": "recognised list",
                "verbose_name_plural": "recognised lists",
                "ordering": ["-month", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Official",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="officials",
                        to="players.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "official",
                "verbose_name_plural": "officials",
                "ordering": ["user__name"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("national_id", models.CharField(max_length=20, unique=True, verbose_name="id")),
                (
                    "fide_id",
                    models.CharField(blank=True, db_index=True, max_length=12, verbose_name="FIDE id"),
                ),
                ("last_name", models.CharField(max_length=80, verbose_name="surname")),
                ("first_name", models.CharField(blank=True, max_length=80, verbose_name="first name")),
                (
                    "latin_name",
                    models.CharField(
                        blank=True,
                        db_default="",
                        default="",
                        max_length=160,
                        verbose_name="name in Latin letters",
                    ),
                ),
                ("search_name", models.CharField(db_index=True, editable=False, max_length=400)),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("m", "male"), ("f", "female")], max_length=1, verbose_name="sex"
                    ),
                ),
                ("birth_date", models.DateField(blank=True, null=True, verbose_name="date of birth")),
                (
                    "birth_year",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="year of birth"),
                ),
                ("birth_year_changed_at", models.DateTimeField(editable=False, null=True)),
                ("title", models.CharField(blank=True, max_length=4, verbose_name="title")),
                ("federation", models.CharField(blank=True, max_length=3, verbose_name="federation")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail address")),
                ("excluded", models.BooleanField(default=False, verbose_name="excluded from the lists")),
                ("admitted", models.BooleanField(default=False, verbose_name="listed though not a member")),
                ("died_on", models.DateField(blank=True, null=True, verbose_name="date of death")),
                ("ruling", models.TextField(blank=True, db_default="", default="", verbose_name="reason")),
                (
                    "withheld",
                    models.BooleanField(
                        db_default=False, default=False, verbose_name="withheld from publication"
                    ),
                ),
                ("erased", models.BooleanField(db_default=False, default=False, verbose_name="erased")),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("first_day", models.DateField(blank=True, null=True, verbose_name="from")),
                ("last_day", models.DateField(blank=True, null=True, verbose_name="until")),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="players.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "membership",
                "verbose_name_plural": "memberships",
            },
        ),
        migrations.CreateModel(
            name="Adoption",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("rating", models.PositiveSmallIntegerField()),
                ("asked_on", models.DateField()),
                ("month", models.DateField()),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="federation.ratinglist",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adoptions",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecognisedEntry",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("fide_id", models.BigIntegerField(null=True)),
                ("name", models.CharField(max_length=120)),
                ("name_key", models.IntegerField()),
                ("birth_year", models.SmallIntegerField(null=True)),
                ("standard", models.SmallIntegerField(null=True)),
                ("rapid", models.SmallIntegerField(null=True)),
                ("blitz", models.SmallIntegerField(null=True)),
                (
                    "listed_in",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="entries",
                        to="players.recognisedlist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reset",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("rating", models.PositiveSmallIntegerField(null=True)),
                ("month", models.DateField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="resets",
                        to="players.player",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="federation.ratinglist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Spelling",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("folded", models.CharField(db_index=True, max_length=400)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "rating_list",
                        "since",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("since", models.DateField()),
                ("until", models.DateField(null=True)),
                ("rating", models.SmallIntegerField(null=True)),
                ("k", models.SmallIntegerField(null=True)),
                ("total_games", models.IntegerField()),
                ("peak", models.SmallIntegerField(null=True)),
                ("last_active", models.DateField(null=True)),
                ("pool", models.TextField(blank=True)),
                ("has_adopted", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="federation.ratinglist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Licence",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("title", models.CharField(max_length=60, verbose_name="title")),
                ("number", models.CharField(blank=True, max_length=30, verbose_name="number")),
                ("first_day", models.DateField(verbose_name="first day")),
                ("last_day", models.DateField(blank=True, null=True, verbose_name="last day")),
                (
                    "official",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="licences",
                        to="players.official",
                        verbose_name="official",
                    ),
                ),
            ],
            options={
                "verbose_name": "licence",
                "verbose_name_plural": "licences",
                "ordering": ["first_day", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("last_day", None), ("last_day__gte", models.F("first_day")), _connector="OR"
                        ),
                        name="licence_days_in_order",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    ("excluded", True),
                    ("erased", True),
                    ("died_on__isnull", False),
                    ("merged_into__isnull", False),
                    _connector="OR",
                ),
                fields=["id"],
                name="players_gone",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("title", ""), _negated=True),
                fields=["title", "withheld", "id"],
                name="titled_players",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["birth_year"], name="players_by_birth_year"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("birth_year_changed_at__isnull", False)),
                fields=["birth_year_changed_at"],
                name="changed_birth_years",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("erased", False), ("withheld", True), _connector="OR"),
                name="erased_is_withheld",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("birth_date", None), ("birth_year__isnull", False), _connector="OR"),
                name="birth_date_has_its_year",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("last_day", None)), fields=("player",), name="one_open_membership"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_day__lte", models.F("last_day"))), name="membership_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="adoption",
            constraint=models.UniqueConstraint(fields=("player", "rating_list"), name="adopted_once"),
        ),
        migrations.AddIndex(
            model_name="recognisedentry",
            index=models.Index(fields=["listed_in", "fide_id"], name="recognised_by_id"),
        ),
        migrations.AddIndex(
            model_name="recognisedentry",
            index=models.Index(fields=["listed_in", "name_key"], name="recognised_by_name"),
        ),
        migrations.AddConstraint(
            model_name="reset",
            constraint=models.UniqueConstraint(fields=("player", "rating_list"), name="reset_once"),
        ),
        migrations.AddConstraint(
            model_name="spelling",
            constraint=models.UniqueConstraint(fields=("player", "folded"), name="each_spelling_once"),
        ),
    ]
