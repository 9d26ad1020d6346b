"""What the port calls each variable of the reference, as the links between the two runs show."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

import numpy as np

from pyport.parity.compare.measure import DIAGONAL, TRANSPOSED
from pyport.parity.experiments.links import Link
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.tracks import Track
from pyport.parity.fixes.statement import shifted
from pyport.parity.fixes.translation import SCALAR, Term, Translator
from pyport.parity.source.model import SCRIPT, Site, root_name, spelling
from pyport.parity.values import is_numeric, is_sparse

_DEEPEST = 4
"""How many temporaries in a row, of those that the port does not have, are written out in full."""


class Vocabulary:
    """The names that the port's statement `ours` can use."""

    def __init__(self, run: Run, ours: Site) -> None:
        self.run, self.ours, self.flow = run, ours, run.session.ending.flow
        self.tracks: dict[Site, list[Track]] = defaultdict(list)
        for track in run.marks.theirs:
            self.tracks[track.site].append(track)
        visible = (
            site
            for site in run.session.port.sites
            if site.file == ours.file
            and site.scope in (SCRIPT, ours.scope)
            and site.kind in ("assign", "loop", "function")
        )
        functions = (site.variable for site in run.session.port.sites if site.kind == "function")
        self.names = dict.fromkeys(
            [*(name for site in visible for name in (site.variable, *site.parameters)), *functions]
        )

    def translator(self, theirs: Site, depth: int = 0) -> Translator:
        return Translator(partial(self._term, theirs, depth))

    def _term(self, reader: Site, depth: int, name: str) -> Term | None:
        own = self._namesake(self.run.session.options.port_path(name))
        if name in self.flow.functions:
            return Term(own, is_function=True) if own else None
        writers = self._writers_of(reader, name)
        if own in self.ours.calls or any(each.expression.kind == "lambda" for each in writers):
            return Term(own, is_function=True) if own else None
        tracks = self._tracks_of(reader, name)
        like = _like(next((each for each in tracks if each.aspect != "part"), None))
        links = (link for track in tracks for link in self._links(track))
        if link := max(links, key=lambda each: each.are_namesakes, default=None):
            return like._replace(text=self._read(link))
        if own:
            is_position = any(each.kind == "loop" for each in writers) and self.flow.is_subscript(reader.scope, name)
            return like._replace(text=shifted(self._spelt(own), is_position))
        if len(writers) == 1 and writers[0].kind == "assign" and "part" not in writers[0].flags and depth < _DEEPEST:
            return like._replace(text=self.translator(writers[0], depth + 1).term(writers[0].expression).text)
        return None

    def _writers_of(self, reader: Site, name: str) -> list[Site]:
        return self.flow.definitions(reader, name) or self.flow.writers(reader.scope, name)

    def _tracks_of(self, reader: Site, name: str) -> list[Track]:
        sites = [*self._writers_of(reader, name), *filter(None, [self.flow.functions.get(reader.scope)])]
        return [each for site in sites for each in self.tracks[site] if each.name == name]

    def equals(self, reader: Site) -> list[tuple[Track, ...]]:
        """Where a value that the reference reads has no namesake, and several of the port's variables have it.

        [m, n] = size(A);        rows, cols = A.shape        for a square A
        """
        groups = []
        for track in (track for name, _ in self.flow.reads(reader) for track in self._tracks_of(reader, name)):
            links = [link for link in self.run.marks.links[track] if link.is_complete and link.is_exact]
            holders = (link.ours for link in links if link.ours.site.scope == self.ours.scope)
            by_name = {each.name: each for each in holders if each.name and each.site.kind != "return"}
            # `size = rows` is equal on any inputs.
            by_name = {name: each for name, each in by_name.items() if each.site.expression.text not in by_name}
            if len(by_name) > 1 and not self._namesake(self.run.session.options.port_path(track.name)):
                groups.append(tuple(by_name.values()))
        return groups

    def _namesake(self, name: str) -> str | None:
        return (
            name
            if name in self.names
            else next((each for each in self.names if spelling(each) == spelling(name)), None)
        )

    def _links(self, track: Track) -> list[Link]:
        given = self.run.given.get(track)
        links = [*(given.links if given else ()), self.run.marks.partners.get(track)]
        return [
            link
            for link in links
            if link
            and link.theirs is track
            and not link.regrouped
            and link.ours.name
            and link.ours.site.scope in (SCRIPT, self.ours.scope)
        ]

    def _read(self, link: Link) -> str:
        """The port's variable, with what makes it the reference's value."""
        name = self._spelt(link.ours.name)
        if link.theirs.aspect == "range":
            firsts = [np.ravel(each.value(0))[:1] for each in (link.theirs, link.ours)]
            is_counter = all(is_numeric(each) and each.size for each in firsts)
            return shifted(name, int((firsts[0] - firsts[1]).real[0])) if is_counter else name
        layouts = {TRANSPOSED: f"{name}.T", DIAGONAL: f"np.diag({name})"}
        return shifted(layouts.get(link.form.layout, name), link.form.zero_based)

    def _spelt(self, path: str) -> str:
        """A field is a key if the port ever writes it as one."""
        root, *fields = path.split(".")
        text = self.run.session.port.sources.text(self.ours.file)
        is_keyed = any(f"{root_name(path)}[{quote}" in text for quote in "'\"")
        return root + "".join(f'["{each}"]' for each in fields) if is_keyed else path


def _like(track: Track | None) -> Term:
    value = track.value(0) if track and not track.is_control else None
    if not is_numeric(value) and not is_sparse(value):
        return Term("", SCALAR)
    assert value is not None
    rows, *others = (1, 1, *value.shape)[-max(value.ndim, 2) :]
    return Term("", (rows > 1, max(others) > 1), value.dtype.kind == "b", value.dtype.kind == "c")
