"""Which of the reference's variables each of the port's names stands for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from pyport.parity.compare import spelling
from pyport.parity.pairing.likeness import share
from pyport.parity.pairing.outline import Placed
from pyport.parity.trace import Site, root_name

_GUESS_FROM = 0.5
_MAKES_STRUCT = re.compile(r"= *(\{|dict\(|[A-Z]\w*\(|\w*Namespace\()")
_NUMBER = re.compile(r"(?<![\w.])\d+\.?\d*(?:e[-+]?\d+)?")


class Names:
    """Names pair when they are equal, are given in `rename`, or differ only in case and underscores.

    Any other pairing is a guess, which counts only where the values bear it out.
    `guessed` has them by port site, and `reads` each port site's operands under the reference's names.
    """

    def __init__(self, variables: set[str], theirs: list[Site], ours: list[Placed], rename: Mapping[str, str]) -> None:
        self.variables, self.rename = variables, dict(rename)
        self.own = {each.site.variable for each in ours if each.site.kind == "assign" and each.depth < 100}
        known = variables | {name for site in theirs for name in (*site.parameters, *site.reads)}
        known |= {site.variable for site in theirs if site.kind == "loop"}
        self.known = known | set(map(root_name, known))
        self.free = self.known - self.own - set(self.rename.values())
        self._cache: dict[str, tuple[str, bool] | None] = {}
        self.guessed: dict[int, str] = {}
        self.reads: dict[int, set[str]] = {}
        self._guess([site for site in theirs if site.kind == "assign"], ours)

    def resolve(self, path: str) -> tuple[str, bool] | None:
        """The reference's name for a dotted path of the port, and whether that is a guess."""
        if path not in self._cache:
            self._cache[path] = self._resolve(path)
        return self._cache[path]

    def _resolve(self, path: str) -> tuple[str, bool] | None:
        root, dot, fields = path.partition(".")
        if path in self.rename:
            return self.rename[path], False
        path = self.rename.get(root, root) + dot + fields
        if path in self.known and (root in self.rename or root not in self.rename.values()):
            return path, False
        if found := _only(name for name in self.free if spelling(name) == spelling(path)):
            return found, False
        # A struct may have been flattened, or loose variables gathered into one.
        for key in (lambda name: name.replace(".", ""), lambda name: name.rpartition(".")[2]):
            if found := _only(
                name for name in self.free & self.variables if spelling(key(name)) == spelling(key(path))
            ):
                return found, True
        return None

    def variable_at(self, site: Site) -> tuple[str, bool] | None:
        return (self.guessed[site.id], True) if site.id in self.guessed else self.resolve(site.variable)

    def _guess(self, theirs: list[Site], ours: list[Placed]) -> None:
        """Pair a name that one side lacks, or a name that the port uses again, by what its statement reads."""
        ours = [each for each in ours if each.depth < 100]
        assigned = [each for each in ours if each.site.kind == "assign" and "loop end" not in each.site.flags]
        their_counts = Counter(site.variable for site in theirs)
        our_counts = Counter(found[0] for each in assigned if (found := self.resolve(each.site.variable)))
        spare = [site for site in theirs if our_counts[site.variable] < their_counts[site.variable]]
        spare = [site for site in spare if site.variable in self.variables and "part" not in site.flags]
        meaning: dict[str, str] = {}
        for placed in ours:
            site = placed.site
            reads = self.reads[site.id] = {self._meaning(name, meaning) for name in site.reads} & self.known
            if site.kind != "assign" or placed.is_generic or _MAKES_STRUCT.search(site.text):
                continue
            found = self.resolve(site.variable)
            if site.variable in meaning and (not found or site.flags & {"loop end", "part"}):
                self.guessed[site.id] = meaning[site.variable]
                continue
            if "loop end" in site.flags or (found and our_counts[found[0]] <= their_counts[found[0]]):
                continue
            meaning.pop(site.variable, None)
            # A name that the reference has too keeps its meaning unless another fits better.
            kept = [_likeness(each, site, reads) for each in theirs if found and each.variable == found[0]]
            bar = max(1.0, *kept) if kept else _GUESS_FROM
            choices = [each for each in spare if "guest" not in site.flags or "copies" in each.flags]
            best = max(choices, key=lambda each: _likeness(each, site, reads), default=None)
            if best and _likeness(best, site, reads) > max(bar, 1.0 if our_counts[best.variable] else 0):
                meaning[site.variable] = self.guessed[site.id] = best.variable
                spare = [each for each in spare if each is not best]

    def _meaning(self, path: str, guesses: dict[str, str]) -> str:
        while True:
            found = self.resolve(path)
            if path in guesses or found or "." not in path:
                return guesses.get(path) or (found[0] if found else path)
            path = path.rpartition(".")[0]


def _only(names: Iterable[str]) -> str | None:
    found = list(names)
    return found[0] if len(found) == 1 else None


def _likeness(theirs: Site, ours: Site, reads: set[str]) -> float:
    numbers = [
        set(map(str, map(float, _NUMBER.findall(site.text.partition("%")[0].partition("#")[0]))))
        for site in (theirs, ours)
    ]
    if not theirs.reads and not reads:
        return 0.0 if "blank" in theirs.flags else share(*numbers)
    extras = share(*numbers) + share(theirs.calls, ours.calls) + (theirs.output == ours.output)
    return share(theirs.reads, reads) + 0.05 * extras
