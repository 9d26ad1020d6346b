"""The bug regressions as one HTML page."""

from markupsafe import Markup

from pyport.report.bugs import wording
from pyport.report.bugs.pictures import before_and_after
from pyport.report.html import render
from pyport.suite.bugs.findings import Findings


def as_html(findings: Findings, command: str) -> str:
    return render(
        "bugs/page.html", findings=findings, command=command, say=wording, prose=_prose, picture_of=before_and_after
    )


def _prose(text: str) -> Markup:
    """Escaped text, with what stands between backticks as code."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if position % 2 else part for position, part in parts)
