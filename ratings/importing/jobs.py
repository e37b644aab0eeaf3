"""An import's preview, and the import."""

from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from ratings.importing.acts import pending
from ratings.importing.summary import ROWS_SHOWN_PER_GROUP, Imported

LAST_PAGES = {
    "history": "past_lists",
    "clubs": "admin:players_club_changelist",
    "officials": "invite_imported",
}


@long_work(gettext_noop("Preview of the import"))
def preview(by: Actor, pk: int, answers: list[str]) -> Values:
    """The `answers` so far only tell this job from the preview before them."""
    outcome = pending.preview_import(by, pk)
    if isinstance(outcome, Imported):
        groups = [group.shown for group in outcome.groups]
        return {
            "warnings": outcome.warnings,
            "lines": outcome.lines,
            "groups": groups,
            "fingerprint": outcome.fingerprint(),
        }
    questions = [
        {"line": each.row.line, "title": each.title, "options": list(each.options.items())}
        for each in outcome[:ROWS_SHOWN_PER_GROUP]
    ]
    return {"questions": questions, "count": len(outcome), "rest": outcome[0].answer_for_the_rest}


@long_work(gettext_noop("Importing the file"))
def confirm(by: Actor, pk: int, fingerprint: str) -> Values:
    then = LAST_PAGES.get(pending.waiting_import(by, pk).kind, "admin:index")
    return done(reverse(then), " ".join(pending.confirm_import(by, pk, fingerprint).lines))
