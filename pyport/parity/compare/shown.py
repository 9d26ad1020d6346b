"""All that the two sides print, draw and save."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Any

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.files import Files
from pyport.parity.compare.outcome import Options
from pyport.parity.compare.plots import Plots
from pyport.parity.compare.prints import Prints
from pyport.parity.compare.titles import compare_titles
from pyport.parity.source.model import spelling


class Shown:
    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options) -> None:
        self.prints, self.plots = Prints(reference, port, options), Plots(reference, port, options)
        self.files = Files(reference, port, options)
        self.outcomes = [
            *self.prints.compare(),
            *self.plots.compare(),
            *compare_titles(reference, port, options),
            *self.files.compare(),
        ]

    def has(self, value: Any) -> bool:
        """Whether the port shows or saves a value."""
        return any(part.shows(value) for part in (self.prints, self.plots, self.files))

    def has_other_under(self, name: str) -> bool:
        """Whether the port prints or saves numbers that answer for nothing, with a variable's name for their label."""
        labels = (self.prints.pool.labels[at] for places in self.prints.spare.values() for at in places)
        stems = (PurePosixPath(each).stem for each in self.files.spare)
        return spelling(name) in {spelling(each.replace(" ", "")) for each in (*labels, *stems)}
