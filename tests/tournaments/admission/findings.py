from federation.web.wording import say
from tournaments.admission.verdicts import judge_report
from tournaments.models import Report
from tournaments.reports.preview import Preview


def findings(report):
    """The findings that did not pass, by check."""
    verdicts = judge_report(Preview(Report.objects.get(pk=report.pk)))
    return {each.finding.check: each.finding for each in verdicts if each.outcome != "passed"}


def said(report, check):
    finding = findings(report)[check]
    return finding.outcome, say(finding.message), finding.remedy and say(finding.remedy)
