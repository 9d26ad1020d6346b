"""Formats of fprintf that only show numbers, as loops print them. Python fills them in just as MATLAB does.

    fprintf('%d %.6f\\n', k, s)

So a copy records only the numbers, in a third of the time. That holds for finite ones, and under `%d` for whole ones.
"""

from __future__ import annotations

import re
from functools import lru_cache

_CONVERSION = re.compile(r"%%|%[-+ 0]?\d*(?:d|(?:\.\d+)?[feg])")
_ESCAPE = re.compile(r"\\[nt]")


def conversions_in(template: str) -> list[str]:
    """The letter of each, or none if the format has anything else to fill in or to escape."""
    rest = _ESCAPE.sub("", _CONVERSION.sub(" ", template))
    if "%" in rest or "\\" in rest or not template.isascii():
        return []
    return [conversion[-1] for conversion in _CONVERSION.findall(template) if conversion != "%%"]


@lru_cache(maxsize=256)
def as_python(template: str) -> str:
    """For the % operator."""
    return template.replace("\\n", "\n").replace("\\t", "\t")
