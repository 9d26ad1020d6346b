"""docs/rules.md, from the table of rules. `python -m parity_tests.verdicts.page` writes it anew."""

from itertools import groupby
from pathlib import Path

from pyport.parity.rules import RULES

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"

HEAD = """\
# The rules

Each result of a check is decided by one of these {count} rules, and `--explain` names it.
[How a verdict is reached](verdicts.md) explains the words. This page is written from `pyport/parity/rules.toml`,
and each example runs as a test. In the examples, `x` is `[1.5 2.25 4.75 8.5]` on both sides.

A rule marked *missing* gives a doubt too, but the search for a line may prove that doubt to be a mistake.
"""

EFFECTS = {"agrees": "agrees", "left out": "left out", "in doubt": "doubt", "missing": "missing", "differs": "mistake"}


def _code(text):
    return "<br>".join(f"`{line.strip()}`" for line in text.replace("|", "\\|").split("\n"))


def _row(rule):
    return f"| `{rule.name}` | {EFFECTS[rule.effect]} | {rule.reason} | {_code(rule.matlab)} | {_code(rule.python)} |\n"


def page():
    sections = [HEAD.format(count=len(RULES))]
    for topic, rules in groupby(RULES.values(), key=lambda rule: rule.topic):
        rows = map(_row, rules)
        sections.append(
            f"## {topic}\n\n| Rule | Gives | When | MATLAB | Python |\n|---|---|---|---|---|\n{''.join(rows)}"
        )
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
