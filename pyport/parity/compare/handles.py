"""What the reference's graphics handles stand for. A trace does not tell one from another, so their variables must.

h1 = plot(t, a);  h2 = plot(t, b);  legend([h2 h1], 'slow', 'fast');
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyport.parity.compare.drawings import Drawing
from pyport.parity.source import builtins
from pyport.parity.source.model import Site

Place = tuple[object, object]
"""A figure, and a subplot in it; None stands for its current one."""


class Handles:
    def __init__(self, sites: Iterable[Site]) -> None:
        assigning = [site for site in sites if site.kind == "assign" and not site.output]
        keeping = [site for site in assigning if site.calls & builtins.GRAPHICS and "part" not in site.flags]
        # Of a variable that any other statement writes, nothing is known.
        unknown = {(site.scope, site.variable) for site in set(assigning).difference(keeping)}
        self._keepers = {
            (site.file, site.line, site.expression): (site.scope, site.variable)
            for site in keeping
            if (site.scope, site.variable) not in unknown
        }
        self._kept: dict[tuple[str, str], Sequence[Drawing | Place]] = {}

    def keep(self, call: Site, meant: Sequence[Drawing | Place]) -> None:
        if variable := self._keepers.get((call.file, call.line, call.expression)):
            self._kept[variable] = meant

    def place_given_to(self, call: Site) -> Place | None:
        """The figure or the axes that a call has as its first argument."""
        meant = self._argument_of(call, 0)
        return meant[0] if len(meant) == 1 and isinstance(meant[0], tuple) else None

    def drawings_given_to(self, call: Site) -> list[Drawing]:
        meant = self._argument_of(call, 1 if self.place_given_to(call) else 0)
        return [each for each in meant if isinstance(each, Drawing)]

    def _argument_of(self, call: Site, position: int) -> list[Drawing | Place]:
        """Nothing, unless it is a known variable or a list of such."""
        if not self._kept or len(call.expression.children) <= position:
            return []
        names = [node for node in call.expression.children[position].walk() if node.kind != "list"]
        if not all(name.kind == "name" and (call.scope, name.text) in self._kept for name in names):
            return []
        return [each for name in names for each in self._kept[call.scope, name.text]]
