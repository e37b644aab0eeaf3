"""The officer's pages: choose the old system's lists, read the result, download it."""

from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from federation.acts import VISITOR
from federation.background.acts import jobs_of
from federation.background.pages import address_of, start
from federation.background.plans import change_counts
from federation.files.documents import WORKBOOK
from federation.files.zips import packed, unpacked
from federation.models import Job
from federation.office.current import the_office
from federation.web.pages import bind, download, for_officers, form_page, user_of
from ratings.comparing import jobs
from ratings.comparing.forms import OldListsForm
from ratings.comparing.printing import as_csv, as_workbook
from ratings.comparing.wording import Worded
from ratings.exports.formats import CSV
from ratings.history.list_files import LIMITS

FILES = {"csv": (as_csv, CSV), "xlsx": (as_workbook, WORKBOOK)}
CAUSES_SHOWN, PLAYERS_SHOWN = 30, 50


@for_officers
def compare_lists(request: HttpRequest) -> HttpResponse:
    def begin(form: OldListsForm) -> str:
        rating_list = form.cleaned_data["rating_list"]
        file = ContentFile(packed(unpacked(form.cleaned_data["lists"], LIMITS, the_office().code_page)))
        # A job however small the work, since the download needs the result again.
        work = jobs.compare(rating_list=rating_list, file=file)
        return address_of(start(request, work, str(rating_list), reverse("comparison")))

    intro = _(
        "Give the lists that the old system published for months that this office has released too. You will "
        "see what agrees, who differs, and the likely causes. Nothing is changed."
    )
    form, title = bind(request, OldListsForm), _("Compare with the old system")
    return form_page(request, form, begin, title=title, intro=intro, button=_("Compare the lists"))


@for_officers
@require_safe
def comparison(request: HttpRequest) -> HttpResponse:
    by = user_of(request)
    done = jobs_of(by).filter(kind=jobs.compare.name, state=Job.State.DONE)
    job = next((each for each in done if each.key == request.GET.get("job")), None)
    if job is None or not job.result:
        messages.info(request, _("This comparison is no longer kept. Compare the lists again."))
        return redirect("compare_lists")
    trial = jobs.trial_in(job.result)
    if (ending := request.GET.get("format", "")) in FILES:
        # A file is passed on, and outlives an erasure. So it names only those whom the public lists name.
        worded, (write, content_type) = Worded(trial, VISITOR), FILES[ending]
        return download(f"comparison-{worded.rating_list.code}.{ending}", write(worded), content_type)
    worded = Worded(trial, by)
    groups = worded.groups
    context = {
        "title": _("Comparison with the old system"),
        "worded": worded,
        "left_out": list(worded.left_out),
        "groups": [(group, group.rows[:PLAYERS_SHOWN]) for group in groups[:CAUSES_SHOWN]],
        "more_causes": len(groups[CAUSES_SHOWN:]),
        "job": job,
        "is_outdated": job.result["change_count"] != sum(change_counts().values()),
    }
    return render(request, "ratings/comparing/comparison.html", context)
