"""Under --strict, account for all that the comparison of namesakes leaves open. It may be wrong and reach no result.

Only a guess pairs these things, so each difference is a doubt and never a mistake.
"""

from __future__ import annotations

from pyport.parity.experiments.session import Run
from pyport.parity.result import Doubt, Setting
from pyport.parity.verdict.strict import calls, paths, sharing, untraced, values
from pyport.parity.verdict.strict.sides import Sides


def doubts_about_steps(run: Run) -> list[Doubt]:
    """For a run in which every result and every pair of namesakes agrees. One doubt for each setting."""
    sides, by_setting = Sides(run), dict[Setting | None, Doubt]()
    for part in (calls, paths, values, sharing):
        for doubt in part.doubts(sides):
            by_setting.setdefault(doubt.setting, doubt)
    for doubt in untraced.doubts(run.session.trace):
        by_setting.setdefault(doubt.setting, doubt)
    ignored = [Setting("ignore", name) for name in run.session.options.ignore]
    return [doubt for setting, doubt in by_setting.items() if setting not in ignored]
