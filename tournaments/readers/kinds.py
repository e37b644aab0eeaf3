"""The kind of an event, from a file alone."""

import re

from tournaments.readers.report import Report

_TEAM = re.compile(r"team|mannschaft|squadre|[ée]quip|تیمی")
_ROUND_ROBIN = re.compile(r"robin|berger|all.play.all|rundenturnier|vollrund|italiana|دوره.?ای")
_SWISS = re.compile(r"swiss|dutch|dubov|burstein|schweizer|svizzer|suisse|suizo|سوئیس")


def set_kind(report: Report, stated_type: str, has_teams: bool) -> None:
    stated_type = stated_type.lower()
    report.kind_stated = True
    if has_teams or _TEAM.search(stated_type):
        report.kind = "team"
    elif len(report.players) == 2:
        report.kind = "match"
    elif _ROUND_ROBIN.search(stated_type):
        report.kind = "round_robin"
    else:
        report.kind = "swiss"
        report.kind_stated = bool(_SWISS.search(stated_type))
