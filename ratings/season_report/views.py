"""The season's report as a page, a PDF and a workbook."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.background.pages import computed
from federation.files.documents import WORKBOOK, Cell, Document, as_workbook
from federation.office.current import today
from federation.rulebooks.months import add_months, label
from federation.web.pages import download, for_staff
from ratings.season_report import jobs
from ratings.season_report.forms import SpanForm


@for_staff
def season_report(request: HttpRequest) -> HttpResponse:
    year = {"first": add_months(today(), -12), "last": add_months(today(), -1)}
    form = SpanForm(request.GET if "first" in request.GET else None, initial=year)
    context: dict[str, object] = {"title": _("The season's report"), "form": form}
    if form.is_valid():
        result = computed(request, jobs.count(**form.cleaned_data))
        # A kept result may name a player who has been withheld since.
        if result.get("job", {}).get("is_outdated"):
            result = computed(request, jobs.count(**form.cleaned_data), afresh=True)
        document, given = jobs.document_in(result), form.cleaned_data
        name = f"season-{label(given['first'])}-{label(given['last'])}"
        if request.GET.get("file") == "pdf":
            return download(f"{name}.pdf", document.as_pdf(today()), "application/pdf")
        if request.GET.get("file") == "xlsx":
            return download(f"{name}.xlsx", as_workbook(name, _rows(document)), WORKBOOK)
        context["document"] = document
    return render(request, "ratings/season_report/report.html", context)


def _rows(document: Document) -> list[Sequence[Cell]]:
    rows: list[Sequence[Cell]] = [[line] for line in (document.title, *document.lines)]
    for section in document.sections:
        rows += [
            [],
            [section.title],
            section.headings,
            *section.rows,
            *([[section.note]] if section.note else []),
        ]
    return rows
