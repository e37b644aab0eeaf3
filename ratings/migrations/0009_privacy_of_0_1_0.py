"""What release 0.1.0 stored gets the links and questions that withholding and erasure now go by."""

import re

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q

WITHHELD, PUBLISHED, MERGED = "Withheld from publication", "Published again", "Merged into another player"


def hide_reasons(apps: Apps, schema_editor: object) -> None:
    """A withdrawal's reason, and that of `import_reports --correct`, stood as a note to the arbiter."""
    from_an_archive = Q(sent_on=None, upload__isnull=False) & ~Q(state="returned")
    reports = apps.get_model("tournaments", "Report").objects.exclude(note="")
    reports.filter(Q(state="withdrawn") | from_an_archive).update(reason=F("note"), note="")


def link_mail(apps: Apps, schema_editor: object) -> None:
    """Each mail ends in the address of the page that it is about."""
    mails, events = (
        apps.get_model("federation", "Mail").objects,
        apps.get_model("tournaments", "Event").objects,
    )
    complaints = apps.get_model("ratings", "Complaint").objects
    for pk, body in list(mails.values_list("pk", "body")):
        for page, key in re.findall(
            r"/(my-events|admin/events|elsewhere|complaints/mail)/([\w-]+)/$", body, re.M
        )[-1:]:
            if page == "complaints/mail":
                concerns = [f"complaint {each.pk}" for each in complaints.filter(mail_token=key)]
            elif page == "elsewhere":
                concerns = [f"event {each.pk}" for each in events.filter(token=key)]
            else:
                concerns = [f"event {key}"] if key.isdecimal() else []
            mails.filter(pk=pk).update(concerns="".join(concerns))


def note_who_was_withheld(apps: Apps, schema_editor: object) -> None:
    trail = apps.get_model("federation", "AuditEntry").objects.order_by("pk")
    for merge in apps.get_model("ratings", "Merge").objects.all():
        merged = trail.filter(act=MERGED, subject=f"player {merge.duplicate_id}").last()
        if merged is None:
            continue
        for key in (merge.kept_id, merge.duplicate_id):
            last = trail.filter(
                act__in=[WITHHELD, PUBLISHED], subject=f"player {key}", pk__lt=merged.pk
            ).last()
            merge.withheld += [key] if last and last.act == WITHHELD else []
        merge.save()


def ask_about_the_withheld(apps: Apps, schema_editor: object) -> None:
    """Their guest lines, titles and texts were never offered to the officer."""
    questions, traces = (apps.get_model("players", name).objects for name in ("PrivacyQuestion", "Trace"))
    for player in apps.get_model("players", "Player").objects.filter(withheld=True).order_by("pk"):
        if player.erased:
            traces.create(player=player, national_id=player.national_id, is_swept=False)
        if not player.merged_into_id:
            questions.create(player=player, kind="again" if player.erased else "check")


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0007_trace_key_of_0_1_0"),
        ("players", "0004_traces_and_take_ins"),
        ("tournaments", "0008_reasons_and_cleared_lines"),
        ("ratings", "0008_unpublished_players"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (hide_reasons, link_mail, note_who_was_withheld, ask_about_the_withheld)
    ]
