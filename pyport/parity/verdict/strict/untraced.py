"""A function of the user's that Octave found by itself shows only what it returns."""

from __future__ import annotations

from collections.abc import Iterator

from pyport.parity.compare.outcome import line_of
from pyport.parity.result import Doubt, Setting
from pyport.parity.source.matlab.program import users_folders
from pyport.parity.trace import Trace


def doubts(trace: Trace) -> Iterator[Doubt]:
    folders = users_folders(trace.findings)
    traced = {site.file.stem for site in trace.sites}
    for site in filter(trace.has_run, trace.sites if folders else ()):
        for name in sorted(site.calls - traced - trace.calls.keys()):
            if found := [str(folder) for folder in folders if (folder / f"{name}.m").is_file()]:
                reason = f"The steps of `{name}` were not compared. The reference may find it in {' or '.join(found)}."
                setting = Setting("ignore", line_of(site))
                yield Doubt(name, None, "helper-not-traced", reason, site.location, None, setting)
