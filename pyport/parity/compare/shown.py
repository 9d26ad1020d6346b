"""All that the two sides print, draw and save."""

from __future__ import annotations

from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.files import Files
from pyport.parity.compare.outcome import Options
from pyport.parity.compare.plots import Plots
from pyport.parity.compare.prints import Prints
from pyport.parity.compare.titles import compare_titles
from pyport.parity.source.model import spelling
from pyport.parity.values import numbers_in

_MOST_NUMBERS = 100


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

    def has_other_under(self, name: str, value: Any) -> bool:
        """Whether the port prints or saves numbers that answer for nothing and are not a variable's, under its name."""
        pool = self.prints.pool
        spare = (at for places in self.prints.spare.values() for at in places)
        named = (at for at in spare if spelling(pool.labels[at].replace(" ", "")) == spelling(name))
        if not all(pool.is_among(at, numbers_in(value)) for at in islice(named, _MOST_NUMBERS)):
            return True
        stems = (PurePosixPath(each).stem for each in self.files.spare)
        return spelling(name) in {spelling(each.replace(" ", "")) for each in stems}
