"""One run of the port against one trace, from start to end."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyport.parity.following.branches import compare_branches
from pyport.parity.following.ending import Ending
from pyport.parity.following.findings import Ledger, Plan
from pyport.parity.following.follower import Follower
from pyport.parity.following.plotted import compare_plotted
from pyport.parity.following.printed import Printed
from pyport.parity.pairing.functions import Pairing
from pyport.parity.python.runner import Invocation, run_python
from pyport.parity.result import Failure


@dataclass
class Run:
    """`ending` and `printed` are None if the port did not finish."""

    follower: Follower
    failure: Failure | None = None
    ending: Ending | None = None
    printed: Printed | None = None

    @property
    def ledger(self) -> Ledger:
        return self.follower.ledger

    @property
    def is_clean(self) -> bool:
        return not self.failure and not self.ledger.firm


@dataclass
class Course:
    """Everything that stays the same when the port is run again against the same trace."""

    invocation: Invocation
    pairing: Pairing
    inputs: Mapping[str, Any]
    rtol: float | None
    timeout: float
    other_way: bool = False
    is_rerun: bool = False
    first_seconds: float | None = field(default=None, init=False)

    def run(self, plan: Plan | None = None) -> Run:
        """The free run, or with a plan a run in lockstep."""
        port, entry = self.invocation.port, self.invocation.entry
        run = Run(Follower(port.sites, self.inputs, entry, self.pairing, plan, self.rtol, self.other_way))

        def finish(returned: Any) -> None:
            if run.follower.root:
                run.ending = Ending(run.follower, run.follower.root)
                run.ending.compare(returned)
            run.printed = Printed(self.pairing, run.follower.printed, run.ledger, self.rtol)
            run.printed.compare()
            compare_plotted(self.pairing, run.follower.plotted, run.ledger, self.rtol)
            if all(finding.is_near for finding in run.ledger.firm):
                compare_branches(run.follower)

        # A value put into the port can make its loop endless; that must not cost the whole time limit again.
        limit = self.timeout if self.first_seconds is None else min(self.timeout, 20 + 30 * self.first_seconds)
        start = time.perf_counter()
        run.failure = run_python(self.invocation, run.follower, limit, is_rerun=self.is_rerun, finish=finish)
        if self.first_seconds is None:
            self.first_seconds, self.is_rerun = time.perf_counter() - start, True
        return run
