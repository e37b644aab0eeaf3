import django.core.serializers.json
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0001_initial"),
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(max_length=200)),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("data", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(max_length=160, verbose_name="name")),
                ("first_day", models.DateField(verbose_name="first day")),
                ("last_day", models.DateField(verbose_name="last day")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("match", "Match"),
                            ("team", "Team event"),
                        ],
                        max_length=12,
                        verbose_name="kind of event",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(verbose_name="rounds")),
                ("clock", models.CharField(blank=True, max_length=120, verbose_name="clock")),
                ("round_days", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("registered", "Registered"),
                            ("cancelled", "Cancelled"),
                            ("refused", "Refused"),
                        ],
                        default="registered",
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                ("city", models.CharField(blank=True, max_length=80, verbose_name="town")),
                ("festival", models.CharField(blank=True, max_length=160, verbose_name="festival")),
                ("category", models.CharField(default="ordinary", max_length=30)),
                ("is_norm", models.BooleanField(default=False)),
                ("is_league", models.BooleanField(default=False)),
                ("expected_top_rating", models.PositiveSmallIntegerField(null=True)),
                ("other_arbiters", models.CharField(blank=True, max_length=300)),
                ("registered_on", models.DateField(null=True, verbose_name="registered on")),
                ("entry_list_on", models.DateField(null=True)),
                ("elsewhere", models.BooleanField(default=False, verbose_name="played elsewhere")),
                ("token", models.CharField(blank=True, db_index=True, max_length=43)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("language", models.CharField(blank=True, max_length=8)),
                (
                    "chief",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.official",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="players.club",
                        verbose_name="club",
                    ),
                ),
                ("deputies", models.ManyToManyField(related_name="+", to="players.official")),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="federation.ratinglist",
                        verbose_name="rating list",
                    ),
                ),
                (
                    "registered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
                "ordering": ["-first_day", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(blank=True, max_length=120)),
                ("rating", models.PositiveSmallIntegerField(null=True)),
                (
                    "merged_from",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="GrantedException",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("check_name", models.CharField(max_length=30)),
                ("reason", models.TextField(verbose_name="reason")),
                ("by_board", models.BooleanField(default=False, verbose_name="decided by the board")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="exceptions",
                        to="tournaments.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Refused",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("reason", models.TextField()),
                ("on", models.DateField()),
                ("appeal", models.TextField(blank=True)),
                ("appealed_on", models.DateField(null=True)),
                ("upheld", models.BooleanField(null=True)),
                ("decision", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="refused",
                        to="tournaments.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(max_length=160, verbose_name="name")),
                ("first_day", models.DateField(verbose_name="first day")),
                ("last_day", models.DateField(verbose_name="last day")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("match", "Match"),
                            ("team", "Team event"),
                        ],
                        max_length=12,
                        verbose_name="kind of event",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(verbose_name="rounds")),
                ("clock", models.CharField(blank=True, max_length=120, verbose_name="clock")),
                ("round_days", models.JSONField(default=dict)),
                ("version", models.PositiveSmallIntegerField(verbose_name="version")),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("whole", "The whole event"),
                            ("part", "A part, to be rated now"),
                            ("activity", "Games so far, for activity only"),
                        ],
                        default="whole",
                        max_length=10,
                        verbose_name="covers",
                    ),
                ),
                ("part", models.PositiveSmallIntegerField(default=0)),
                ("ends_event", models.BooleanField(default=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("submitted", "Waiting"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("refused", "Refused"),
                            ("replaced", "Replaced"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                (
                    "stated",
                    models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder),
                ),
                ("warnings", models.JSONField(default=list)),
                ("winners_named", models.BooleanField(default=False)),
                ("late_games_count", models.BooleanField(default=False)),
                ("sent_on", models.DateField(null=True, verbose_name="sent on")),
                ("note", models.TextField(blank=True, verbose_name="note")),
                ("forwarded_on", models.DateField(null=True)),
                ("month", models.DateField(db_index=True, null=True, verbose_name="list")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="tournaments.event",
                        verbose_name="event",
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="sent by",
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="tournaments.upload",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("rating", models.PositiveSmallIntegerField(null=True)),
                ("federation", models.CharField(blank=True, max_length=10)),
                ("fide_id", models.CharField(blank=True, max_length=20)),
                ("national_id", models.CharField(blank=True, max_length=20)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("title", models.CharField(blank=True, max_length=6)),
                ("birth_year", models.PositiveSmallIntegerField(null=True)),
                ("birth_date", models.DateField(null=True)),
                ("half_points", models.PositiveSmallIntegerField(null=True)),
                ("teams", models.JSONField(default=list)),
                (
                    "identity",
                    models.CharField(
                        choices=[
                            ("id", "by id"),
                            ("name", "by name"),
                            ("chosen", "chosen by hand"),
                            ("new", "new member"),
                            ("guest", "guest"),
                            ("doubtful", "doubtful"),
                            ("unknown", "not in the register"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "new_member",
                    models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
                ),
                ("is_guest", models.BooleanField(default=False)),
                ("guest_rating", models.PositiveSmallIntegerField(null=True)),
                ("recognised", models.JSONField(default=list)),
                ("is_bystander", models.BooleanField(default=False)),
                ("is_winner", models.BooleanField(default=False)),
                (
                    "merged_from",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participations",
                        to="players.player",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="tournaments.report",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("round", models.PositiveSmallIntegerField(null=True)),
                ("white", models.PositiveIntegerField()),
                ("black", models.PositiveIntegerField(null=True)),
                ("result", models.CharField(max_length=7)),
                ("colours_known", models.BooleanField(default=True)),
                ("left_out", models.BooleanField(default=False)),
                ("in_other_part", models.BooleanField(db_default=False, default=False)),
                ("result_in_file", models.CharField(blank=True, db_default="", default="", max_length=7)),
                ("fixture", models.CharField(blank=True, db_default="", default="", max_length=110)),
                ("second_named_white", models.BooleanField(db_default=False, default=False)),
                (
                    "report",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="tournaments.report",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sanction",
            fields=[
                (
                    "id",
                    models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("board_consulted_on", models.DateField(verbose_name="board consulted on")),
                ("text", models.TextField(blank=True, verbose_name="sanction")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sanctions",
                        to="tournaments.event",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["first_day"], name="events_by_day"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["last_day", "id"], name="events_by_last_day"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_day__lte", models.F("last_day"))), name="event_days_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                models.F("first_day"),
                models.F("rating_list"),
                condition=models.Q(models.Q(("state", "cancelled"), _negated=True), ("elsewhere", False)),
                name="one_event_of_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="grantedexception",
            constraint=models.UniqueConstraint(fields=("event", "check_name"), name="one_exception_a_check"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("report", "number"), name="one_participant_a_number"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["report", "round", "id"], name="games_in_order"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "result__in",
                        [
                            "*",
                            "+",
                            "+-",
                            "-",
                            "-+",
                            "--",
                            "0-0",
                            "0-1",
                            "0-1/2",
                            "1-0",
                            "1/2-0",
                            "1/2-1/2",
                            "D-D",
                            "D-L",
                            "L-D",
                            "L-L",
                            "L-W",
                            "W-L",
                            "bye-0",
                            "bye-1",
                            "bye-1/2",
                        ],
                    )
                ),
                name="known_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("black", None), models.Q(("white", models.F("black")), _negated=True), _connector="OR"
                ),
                name="two_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_day__lte", models.F("last_day"))), name="report_days_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("event", "version"), name="one_report_a_version"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "draft")), fields=("event",), name="one_draft"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["submitted", "approved"])),
                fields=("event", "part", "state"),
                name="one_live_report",
            ),
        ),
    ]
