"""What every page shares: one file that needs no network, with all text escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pyport.report import wording
from pyport.report.characters import printable
from pyport.report.highlighting import highlight


def render(template: str, /, **context: Any) -> str:
    """Fill a template, named by its path under pyport/report, that extends "templates/base.html"."""
    return printable(_environment().get_template(template).render(context))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pyport.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        error=wording.error, counted=wording.count, place=wording.place, iteration=wording.iteration
    )
    environment.filters["highlight"] = highlight
    return environment
