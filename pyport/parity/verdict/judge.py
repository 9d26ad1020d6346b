"""From a reference and a port to a judgement: of the user's port, and of each edit that is tried."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyport.parity.compare.outcome import Options, line_of
from pyport.parity.errors import CannotRun
from pyport.parity.execution import Port, require_inputs
from pyport.parity.experiments.session import Session
from pyport.parity.reference import Reference
from pyport.parity.source.model import Site, root_name, spelling
from pyport.parity.trace import Trace
from pyport.parity.verdict.deciding import decide, decide_runaway
from pyport.parity.verdict.judgement import Judgement
from pyport.parity.verdict.replays import by_name, decompositions_of, draws_of
from pyport.parity.verdict.vectors import (
    has_its_shapes,
    in_doubt_of_vectors,
    port_arguments,
    vectors_to_try,
    with_note_on_vectors,
)
from pyport.parity.verdict.zeros import is_plainly_off


@dataclass
class Judge:
    """`entry` is the port's function, if the user named one. `references` are those judged so far, one a seed."""

    entry: str
    keywords: Mapping[str, Any]
    options: Options
    references: list[Reference] = field(default_factory=list)
    _last_edit: tuple[Reference, Port, Judgement] | None = None

    def judge(self, reference: Reference, port: Port, pictures: bool) -> Judgement:
        self.references.append(reference)
        judgement = self._with_signs_reversed(self._as_it_runs(reference, port, pictures))
        if judgement.verdict in ("diverged", "error") and not reference.trace.stopped:
            return self._with_vectors_in_two_dimensions(judgement, pictures)
        return judgement

    def judge_edit(self, reference: Reference, port: Port) -> Judgement:
        """With the signs that this reference has. The last is kept, since an edit that passes is asked about again."""
        if not self._last_edit or self._last_edit[:2] != (reference, port):
            self._last_edit = reference, port, self._as_it_runs(reference, port, pictures=False)
        return self._last_edit[2]

    def matches_each(self, port: Port) -> bool:
        """A whole new check of an edited port: on the seed that showed a mistake, and on those that had matched."""
        judgements = (self._with_signs_reversed(self.judge_edit(each, port)) for each in self.references[::-1])
        return all(judgement.verdict == "match" for judgement in judgements)

    def _as_it_runs(self, reference: Reference, port: Port, pictures: bool) -> Judgement:
        trace, options = reference.trace, self.options
        # A recording brings its own inputs.
        port = replace(port, inputs=frozenset(map(options.port_path, reference.setting.inputs)))
        _require_known(reference, port, options)
        session = self._session(reference, port, []).with_job(pictures=pictures)
        if port.compiled.has_jit and not trace.draws and not options.strict:
            compiled = session.with_job(compiles=True)
            if compiled.free.is_settled or (compiled.free.record.error and session.free.is_right):
                return replace(decide(compiled), has_lines=True)
        if runaway := decide_runaway(session):
            return runaway
        if not session.free.record.error and not trace.stopped:
            require_inputs(session.free.record, port.path)
        return decide(session)

    def _with_signs_reversed(self, judgement: Judgement) -> Judgement:
        """Replay would hide a sign convention that the port leaves out, wherever the signs happened to be right."""
        session = judgement.session
        has_signs = any("signs" in kinds for kinds in judgement.last.record.replayed.values())
        if judgement.verdict != "match" or not has_signs or not session.ending.flow.may_fix_signs:
            return judgement
        turned = self._session(session.reference.reversed(), session.port, session.log)
        second = decide(turned.with_job(replay=session.job.replay, is_experiment=True))
        if second.verdict == "match":
            return judgement
        session.log.append("Checked again with the signs of the vectors reversed [sign-rule-lacking].")
        note = "This shows only with the vectors' signs reversed on both sides: the port lacks a sign rule."
        return replace(second, notes=[note, *second.notes])

    def _with_vectors_in_two_dimensions(self, judgement: Judgement, pictures: bool) -> Judgement:
        """A doubt, if the port shows no mistake when it gets a row or a column in place of a 1-D array."""
        reference, port = judgement.session.reference, judgement.session.port
        fitting: list[str] = []
        for names in vectors_to_try(reference, self.options.keep_2d):
            options = replace(self.options, keep_2d=[*self.options.keep_2d, *names])
            other = Judge(self.entry, self.keywords, options)
            session = other._session(reference, port, []).with_job(pictures=pictures)
            if not fitting and has_its_shapes(session.free) and not has_its_shapes(judgement.session.free):
                fitting = names
            if session.free.record.error or any(map(is_plainly_off, session.free.failing_results)):
                continue
            second = other._with_signs_reversed(decide(session))
            if second.verdict in ("match", "inconclusive"):
                return in_doubt_of_vectors(second, names)
        return with_note_on_vectors(judgement, fitting) if fitting else judgement

    def _session(self, reference: Reference, port: Port, log: list[str]) -> Session:
        trace, setting, options = reference.trace, reference.setting, self.options
        job = port.job(
            entry=self.entry or _entry_of(port, trace, options),
            arguments=port_arguments(reference, options.keep_2d),
            keywords=self.keywords,
            inputs={options.port_path(name): value for name, value in setting.inputs.items()},
            draws=draws_of(trace),
            decompositions=decompositions_of(trace),
            replay=by_name(trace, port.sites),
            in_full=None if options.strict else frozenset(),
            timeout=setting.timeout,
        )
        return Session(reference, trace, port, job, options, log)


def _entry_of(port: Port, trace: Trace, options: Options) -> str:
    """The port's function for the reference's, or "" to run it as a script."""
    if not trace.entry:
        return ""
    name = options.port_path(trace.entry)
    functions = [
        site.scope
        for site in port.sites
        if site.kind == "function" and site.file == port.path and "." not in site.scope
    ]
    if alike := [each for each in (*functions, *port.program.imported) if spelling(each) == spelling(name)]:
        return name if name in alike else alike[0]
    # Old code often wraps a script in a function that takes and gives nothing.
    function = next(site for site in trace.sites if site.kind == "function")
    return "" if not function.parameters and not function.returns else functions[0] if len(functions) == 1 else name


def _require_known(reference: Reference, port: Port, options: Options) -> None:
    """A misspelt option would otherwise do nothing, silently."""
    trace = reference.trace
    theirs = {*_names_in(trace.sites), *trace.final, *port.program.imported}
    for name in (*options.rename, *options.same):
        if root_name(name) not in theirs and not name.startswith("varargout"):
            raise CannotRun(f"{reference.path.name} has no variable or function `{name}`.")
    ours = {*_names_in(port.sites), *trace.final, *port.program.imported} if options.rename else set()
    for name in options.rename.values():
        if root_name(name.partition("[")[0]) not in ours:
            raise CannotRun(f"{port.path.name} has no variable or function `{name}`.")
    lines = set(map(line_of, (*trace.sites, *port.sites))) if options.ignore else set()
    files = {name for file in (*trace.files, *trace.too_large) for name in (file, Path(file).name)}
    for name in options.ignore:
        is_known = root_name(name) in theirs or name in lines or name in files or name.startswith("varargout")
        if not is_known and not os.path.exists(port.path.parent / name):
            what = "no statement at" if ":" in name else "no variable or function"
            raise CannotRun(f"{reference.path.name} has {what} `{name}`.")


def _names_in(sites: Sequence[Site]) -> set[str]:
    return {root_name(name) for site in sites for name in (site.variable, *site.parameters, *site.returns)}
