"""The bug regressions as one HTML page."""

from pyport.report.bugs import wording
from pyport.report.bugs.pictures import before_and_after
from pyport.report.html import render
from pyport.suite.bugs.findings import Findings


def as_html(findings: Findings, command: str) -> str:
    return render("bugs/page.html", findings=findings, command=command, say=wording, picture_of=before_and_after)
