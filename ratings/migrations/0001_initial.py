import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import ratings.models.complaints


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0001_initial"),
        ("players", "0001_initial"),
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("inputs", models.TextField()),
                ("verified_at", models.DateTimeField(null=True)),
                ("differences", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="edition")),
                (
                    "released_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="released"),
                ),
                ("ranked", models.PositiveIntegerField(verbose_name="active players")),
                ("listed", models.PositiveIntegerField(verbose_name="rated players")),
                ("gains", models.JSONField(default=list, editable=False)),
                ("newcomers", models.JSONField(default=list, editable=False)),
                (
                    "released_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "titled_unrated",
                    models.ManyToManyField(editable=False, related_name="+", to="players.player"),
                ),
            ],
            options={
                "verbose_name": "edition",
                "verbose_name_plural": "editions",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("month", models.DateField(verbose_name="first list affected")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("report", "An event's report was corrected"),
                            ("withdrawal", "An event was withdrawn"),
                            ("missed", "An event was put into the month that it belonged to"),
                            ("opening", "An opening rating was corrected"),
                            ("merge", "Two entries of one player were merged"),
                            ("unmerge", "A merge of two players was undone"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("reason", models.TextField(verbose_name="reason")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("pending", models.BooleanField(default=True, verbose_name="pending")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="corrections",
                        to="tournaments.event",
                        verbose_name="event",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="corrections",
                        to="federation.ratinglist",
                        verbose_name="rating list",
                    ),
                ),
                ("editions", models.ManyToManyField(related_name="corrections", to="ratings.edition")),
            ],
            options={
                "verbose_name": "correction",
                "verbose_name_plural": "corrections",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Complaint",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("calculation", "Complaint about a calculation"),
                            ("decision", "Complaint about a decision"),
                            ("adoption", "Request to adopt a recognised rating"),
                            ("reset", "Request about an old low rating"),
                            ("withhold", "Request to be withheld from publication"),
                            ("erase", "Request to erase personal data"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "With the rating officer"),
                            ("upheld", "Upheld"),
                            ("rejected", "Rejected"),
                            ("appealed", "With the board"),
                            ("appeal_upheld", "Upheld by the board"),
                            ("appeal_rejected", "Rejected by the board"),
                            ("withdrawn", "Withdrawn"),
                            ("dismissed", "Dismissed as not genuine"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="state",
                    ),
                ),
                (
                    "sender",
                    models.CharField(
                        choices=[
                            ("player", "The player"),
                            ("parent", "A parent or guardian"),
                            ("club", "The player's club"),
                        ],
                        max_length=8,
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("language", models.CharField(max_length=8)),
                ("text", models.TextField(blank=True)),
                ("games", models.JSONField(default=list)),
                ("missing", models.TextField(blank=True)),
                ("rating", models.PositiveSmallIntegerField(null=True)),
                ("filed_on", models.DateField(verbose_name="filed")),
                ("last_day", models.DateField(null=True)),
                ("by_post", models.BooleanField(default=False)),
                (
                    "token",
                    models.CharField(default=ratings.models.complaints.new_token, max_length=43, unique=True),
                ),
                (
                    "mail_token",
                    models.CharField(default=ratings.models.complaints.new_token, max_length=43, unique=True),
                ),
                ("is_confirmed", models.BooleanField(default=False)),
                ("decided_on", models.DateField(null=True)),
                ("reasons", models.TextField(blank=True)),
                ("appeal", models.TextField(blank=True)),
                ("appealed_on", models.DateField(null=True)),
                ("board_decided_on", models.DateField(null=True)),
                ("board_reasons", models.TextField(blank=True)),
                ("drafts", models.JSONField(default=list)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="complaints",
                        to="players.player",
                        verbose_name="player",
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
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.edition",
                    ),
                ),
            ],
            options={
                "verbose_name": "complaint or request",
                "verbose_name_plural": "complaints and requests",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "edition", "position", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("position", models.IntegerField()),
                ("rank", models.IntegerField(null=True)),
                ("rating", models.SmallIntegerField()),
                ("change", models.SmallIntegerField(null=True)),
                ("games", models.SmallIntegerField()),
                ("k", models.SmallIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.club",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="ratings.edition",
                    ),
                ),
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
            ],
        ),
        migrations.CreateModel(
            name="Leaders",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("age_class", models.CharField(max_length=3)),
                ("positions", models.JSONField()),
                ("reach", models.PositiveIntegerField()),
                ("found_at", models.DateTimeField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leaders",
                        to="ratings.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("filled", models.JSONField(default=list)),
                ("memberships", models.JSONField(default=list)),
                ("swapped", models.JSONField(default=list)),
                (
                    "duplicate",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
                    ),
                ),
                (
                    "kept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merges",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("kind", models.CharField(max_length=10)),
                ("month", models.DateField(null=True)),
                ("data", models.BinaryField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="federation.ratinglist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Period",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("month", models.DateField(verbose_name="month")),
                ("on_hold", models.BooleanField(default=False, verbose_name="on hold")),
                ("drafted_at", models.DateTimeField(null=True)),
                ("draft", models.JSONField(null=True)),
                (
                    "edition",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.edition",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="periods",
                        to="federation.ratinglist",
                        verbose_name="rating list",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating period",
                "verbose_name_plural": "rating periods",
                "ordering": ["-month"],
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="period",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="editions",
                to="ratings.period",
                verbose_name="rating period",
            ),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("before", models.SmallIntegerField(null=True)),
                ("after", models.SmallIntegerField(null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="ratings.edition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Statistics",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="statistics",
                        serialize=False,
                        to="ratings.run",
                    ),
                ),
                ("figures", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="period",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="ratings.period"
            ),
        ),
        migrations.AddField(
            model_name="period",
            name="run",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="ratings.run"
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="run",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ratings.run"
            ),
        ),
        migrations.CreateModel(
            name="Calculation",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run",
                        "player",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.IntegerField()),
                ("rating", models.SmallIntegerField(null=True)),
                ("k", models.SmallIntegerField(null=True)),
                ("games", models.SmallIntegerField()),
                ("change", models.IntegerField()),
                ("lines", models.TextField()),
                ("notes", models.TextField(blank=True)),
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
                    "report",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.report",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calculations",
                        to="ratings.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scoresheet",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("suffix", models.CharField(max_length=4)),
                ("data", models.BinaryField()),
                (
                    "complaint",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ratings.complaint"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WhatIf",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("rulebook", models.CharField(max_length=30)),
                ("figures", models.JSONField(default=dict)),
                ("months", models.PositiveSmallIntegerField()),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("months_done", models.PositiveSmallIntegerField(default=0)),
                ("result", models.JSONField(null=True)),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="what_ifs",
                        to="federation.ratinglist",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="BroughtGame",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("entry", models.IntegerField()),
                ("month", models.DateField()),
                ("event", models.CharField(max_length=200)),
                ("opponent_rating", models.SmallIntegerField()),
                ("score", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="players.player"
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
            options={
                "ordering": ["-entry", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("entry__lt", 0), ("score__lte", 2)), name="brought_game_fits"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="complaint",
            constraint=models.CheckConstraint(
                condition=models.Q(("appealed_on", None), ("decided_on__isnull", False), _connector="OR"),
                name="appeal_follows_decision",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["edition", "player"], name="entry_of_player"),
        ),
        migrations.AddConstraint(
            model_name="leaders",
            constraint=models.UniqueConstraint(fields=("edition", "age_class"), name="leaders_once"),
        ),
        migrations.AddConstraint(
            model_name="period",
            constraint=models.UniqueConstraint(fields=("rating_list", "month"), name="one_period_a_month"),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(fields=("period", "number"), name="never_released_twice"),
        ),
    ]
