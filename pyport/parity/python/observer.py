"""What the instrumented port reports to."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyport.parity.trace import SCRIPT, Site
from pyport.parity.values import Differently


class Halt(BaseException):
    """Ends the port's run. It is no Exception, so that the port's own handlers let it pass."""


@dataclass(slots=True)
class Output:
    """One thing that the port printed (its text) or drew (MATLAB's name for the call, then the arguments)."""

    site: Site
    values: list[Any]


def for_python(value: Any) -> Any:
    return copy.deepcopy(value.python if isinstance(value, Differently) else value)


class Observer:
    """The hooks of a port that runs by itself: they keep its variables and output, and change only the inputs.

    For a function, `is_started` is False while its module is being imported.
    """

    def __init__(self, sites: list[Site], inputs: Mapping[str, Any], entry: str) -> None:
        self.sites = sites
        self.inputs_left = dict(inputs)
        self.own_scopes = {SCRIPT, "main", entry}
        self.latest: dict[int, Any] = {}
        self.printed: list[Output] = []
        self.plotted: list[Output] = []
        self.replacement: Any = None
        self.is_started = not entry
        self.namespace: dict[str, Any] = {}
        self.failed_on_other_arguments = ""

    def variables(self) -> dict[str, Any]:
        """The last value of each name that the script, or the function being checked, assigned."""
        own = [(self.sites[id], value) for id, value in self.latest.items()]
        return {
            site.variable: value
            for site, value in own
            if site.scope in self.own_scopes and site.file == self.sites[0].file and site.kind == "assign"
        }

    def step(self, site: int, value: Any) -> bool:
        """Called after each assignment. True asks the port to bind the name to what `take` gives."""
        self.keep(site, value)
        return False

    def keep(self, site: int, value: Any) -> None:
        """`latest` stays in the order of assignment."""
        self.latest.pop(site, None)
        self.latest[site] = value

    def take(self) -> Any:
        return self.replacement

    def input(self, name: str, value: Any) -> Any:
        return for_python(self.inputs_left.pop(name)) if name in self.inputs_left else value

    def give(self, site: int, value: Any) -> Any:
        """Called with each returned value."""
        return value

    def test(self, site: int, outcome: Any) -> Any:
        """Called with the outcome of each condition."""
        return outcome

    def new_pass(self, loop: int) -> None:
        """Called at the start of each pass of a loop."""

    def enter(self, site: int, *arguments: Any) -> Sequence[Any]:
        """Called at the start of each call of one of the port's functions; returns the arguments to go on with."""
        return arguments

    def leave(self, site: int) -> None:
        """Called at its end."""

    def stand_in(self, site: Site, function: Any) -> Any:
        """What to call in place of a library function that makes a free choice."""
        return function
