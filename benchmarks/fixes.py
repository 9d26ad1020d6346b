"""How many wrong ports get a proved fix: `python benchmarks/fixes.py parity_tests/cases`.

Each folder of cases has a `script.m` and a `bad.py`. A port counts if it matches once the offered edits are made.
"""

import sys
from collections import Counter
from pathlib import Path

from pyport.parity import check
from pyport.parity.fixes.files import Rewrite
from pyport.report.patch import fixes_of


def outcome_of(case: Path) -> str:
    pair = case / "script.m", case / "bad.py"
    result = check(*pair)
    fixes = fixes_of([result])
    if not fixes:
        return "no fix" if result.divergences else "no line"
    texts = dict(result.port.sources)
    for fix in sorted(set(fixes), key=lambda each: -each.location.line):
        file = fix.location.file
        texts[file] = Rewrite(file, fix.location.line, fix.before, fix.after).applied(texts[file])
    verdict = check(*pair, edits=texts, fixes=False).verdict
    return "fixed" if verdict == "match" else f"{verdict} after the fix"


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        outcomes = Counter[str]()
        for port in sorted(folder.glob("*/bad.py")):
            outcomes[outcome := outcome_of(port.parent)] += 1
            if outcome != "fixed":
                print(f"  {port.parent.name}: {outcome}", flush=True)
        print(f"{folder}: {dict(outcomes)}", flush=True)
