"""One defect put back into its script: whether it is caught, where, and what it does."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity import CannotRun
from pyport.parity.result import Divergence, Result, Side
from pyport.suite.bugs.witnesses import ROUNDING, WITNESSES, Invariant, Witness
from pyport.suite.defects import Defect, as_published
from pyport.suite.invariants import relative_error
from pyport.suite.plain_octave import octave_error


@dataclass(frozen=True)
class Evidence:
    claim: str
    passed: bool
    detail: str


@dataclass
class Regression:
    """`fixed` is the check of the shipped pair on the witness's data. The other checks run when first asked for."""

    defect: Defect
    witness: Witness
    inputs: dict[str, Any]
    fixed: Result

    @cached_property
    def against_fixed_port(self) -> Result:
        reference = self.defect.pair.reference
        edits = {reference: as_published([self.defect])[reference]}
        # The defect is the reference's, so no edit of the port would be a fix.
        pair, has_line_to_find = self.defect.pair.given(**self.inputs), self.defect.kind != "stops"
        return pair.check(edits=edits, fixes=False, locate=has_line_to_find, before_an_error=has_line_to_find)

    @cached_property
    def against_defective_port(self) -> Result:
        return self.defect.pair.given(**self.inputs).check(edits=as_published([self.defect]))

    @property
    def sides(self) -> tuple[Side, Side] | None:
        """The run as published and as fixed, if both reach their end."""
        if self.defect.kind == "stops" or self.fixed.failure or self.against_defective_port.failure:
            return None
        return getattr(self.against_defective_port, self.witness.side), getattr(self.fixed, self.witness.side)

    @property
    def first_step(self) -> Divergence | None:
        return next(iter(self.against_fixed_port.divergences), None) if self.defect.kind == "wrong value" else None

    @cached_property
    def error(self) -> str:
        """Octave's own words, for a script that stops or that breaks the code after it."""
        if self.defect.kind != "stops" and not self.witness.then:
            return ""
        pair = self.defect.pair
        published = as_published([self.defect])[pair.reference]
        if not self.inputs:
            return octave_error(pair.name, published + self.witness.then)
        try:
            pair.given(**self.inputs).run_reference(edits={pair.reference: published})
        except CannotRun as stop:
            return stop.failure.message
        return ""

    @property
    def changed(self) -> list[str]:
        """The numeric variables whose last value the defect changes."""
        if not self.sides:
            return []
        published, fixed = (side.variables for side in self.sides)
        numeric = [name for name in fixed if name in published and isinstance(fixed[name], np.ndarray)]
        return [name for name in numeric if relative_error(1.0 * published[name], 1.0 * fixed[name]) > ROUNDING]

    @cached_property
    def measures(self) -> dict[str, tuple[Any, Any]]:
        """Each as published, then as fixed."""
        if not (sides := self.sides):
            return {}
        return {label: (measure(sides[0]), measure(sides[1])) for label, measure in self.witness.measures.items()}

    @cached_property
    def evidence(self) -> list[Evidence]:
        match self.defect.kind, self.witness.invariant:
            case "wrong value", Invariant() as invariant:
                of_defect = [self.is_located(), self.is_reproduced(), self.breaks(invariant)]
            case "stops", _:
                of_defect = [self.stops()]
            case "misleads", _:
                of_defect = [self.changes_nothing(), self.is_reproduced()]
            case _:
                raise LookupError(f"The defect {self.defect.id} changes a value and has no invariant.")
        return [*of_defect, _matches("The fixed reference matches the fixed port", self.fixed)]

    def run_checks(self) -> None:
        """Run now all that would run when first asked for."""
        _ = self.evidence, self.error, self.measures

    @property
    def passed(self) -> bool:
        return all(evidence.passed for evidence in self.evidence)

    def is_located(self) -> Evidence:
        claim = "The defective reference diverges from the fixed port at that line"
        if not (step := self.first_step):
            return Evidence(claim, False, self.against_fixed_port.summary)
        # Where the fix adds a statement, only the port has a line to name.
        pair = self.defect.pair
        changed = {(pair.reference, line) for line in self.defect.change_in(pair.reference).published}
        changed |= {(pair.port, line) for line in self.defect.change_in(pair.port).fixed}
        named = [place for place in (step.matlab, step.python) if (place.file, place.line) in changed]
        place = named[0] if named else step.matlab
        return Evidence(claim, bool(named), f"`{step.path}` at {place.file.name}:{place.line}")

    def is_reproduced(self) -> Evidence:
        return _matches("The defective reference matches the defective port", self.against_defective_port)

    def breaks(self, invariant: Invariant) -> Evidence:
        claim = f"With the fix, and not with the defect, {invariant.statement}"
        if not self.sides:
            return Evidence(claim, False, "the script did not run")
        published, fixed = map(invariant.residual, self.sides)
        detail = f"residual {published:.2g} as published, {fixed:.2g} fixed"
        return Evidence(claim, fixed <= ROUNDING < published, detail)

    def stops(self) -> Evidence:
        check = self.against_fixed_port
        where = check.failure and check.failure.location
        detail = f"the check stops at {where.file.name}:{where.line}" if where else check.summary
        is_noticed = check.verdict == "error"
        return Evidence("Octave refuses the defective reference", bool(self.error) and is_noticed, detail)

    def changes_nothing(self) -> Evidence:
        detail = f"{', '.join(self.changed)} changed" if self.changed else "every variable in common is equal"
        return Evidence("The defect changes no value", bool(self.sides) and not self.changed, detail)


def _matches(claim: str, result: Result) -> Evidence:
    matched = result.verdict == "match"
    return Evidence(claim, matched, f"{result.steps_compared:,} steps" if matched else result.summary)


class Regressions:
    """Makes regressions, checking each fixed script on its own data only once. `scratch` takes witnesses' files."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._on_own_data: dict[str, Result] = {}

    def of(self, defect: Defect) -> Regression:
        witness = WITNESSES.get(defect.id, Witness())
        inputs = dict(witness.inputs(self._scratch / defect.id))
        if inputs:
            return Regression(defect, witness, inputs, defect.pair.given(**inputs).check())
        if defect.pair.name not in self._on_own_data:
            self._on_own_data[defect.pair.name] = defect.pair.check()
        return Regression(defect, witness, inputs, self._on_own_data[defect.pair.name])
