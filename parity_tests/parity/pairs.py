"""Small pairs, written to a temporary folder, and what the tests demand of them."""

import re
from textwrap import dedent

import numpy as np

from pyport.parity import check
from pyport.parity.values import AsUsual, as_port_takes
from pyport.report.terminal import as_text

_CHOICE = re.compile(r"<<(.*?)\|(.*?)>>(?!>)")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n").rstrip(" "), encoding="utf-8")
    return path


def from_file(rows):
    """An argument as `--input` gives it."""
    matrix = np.array(rows, float)
    return AsUsual(matrix, as_port_takes(matrix))


def places(result):
    """Each mistake as (variable, MATLAB line, Python line)."""
    return [(each.variable, each.matlab.line, each.python.line) for each in result.divergences]


def within_tolerance(result):
    """The divergences that blame a value whose error is no more than its tolerance. There must never be one."""
    measured = (each for each in result.divergences if each.element_values or each.error or each.tolerance)
    return [f"{each.path}: {each.error} <= {each.tolerance}" for each in measured if each.error <= each.tolerance]


def as_advised(result):
    """The keywords of `check` that settle each doubt of a result."""
    settings = [doubt.setting for doubt in result.doubts]
    assert settings and all(settings), as_text(result)
    return {
        "ignore": [each.value for each in settings if each.option == "ignore"],
        "rename": dict(each.value.split("=") for each in settings if each.option == "map"),
        "same": dict(each.value.split("=") for each in settings if each.option == "same"),
        "keep_2d": [each.value for each in settings if each.option == "keep-2d"],
        "outputs": next((int(each.value) for each in settings if each.option == "outputs"), None),
    }


def allowed(result, variable):
    return " ".join(each.reason for each in result.allowances if each.variable == variable)


def left_out(result):
    return {each.variable: each.reason for each in result.uncompared}


class Pair:
    """A reference and its port. The port's first line is `import numpy as np`, so its own text starts on line 2.

    One place in the Python text may read <<right|wrong>>. The file gets the right text, and `proves` tries both.
    """

    def __init__(self, folder, matlab, python, files=None, name="model"):
        self.ref, self.port = folder / f"{name}.m", folder / f"{name}.py"
        texts = {self.ref: matlab, self.port: "import numpy as np\n" + dedent(python).lstrip("\n")}
        for path, text in (texts | {folder / file: text for file, text in (files or {}).items()}).items():
            marked = write(path, text).read_text(encoding="utf-8")
            if choice := _CHOICE.search(marked):
                write(path, _CHOICE.sub(r"\1", marked))
                self.mistake = {path: _CHOICE.sub(r"\2", marked)}
                self.wrong_line = path.name, marked[: choice.start()].count("\n") + 1

    def check(self, *args, **options):
        result = check(self.ref, self.port, *args, **{"timeout": 60, "fixes": False} | options)
        assert not within_tolerance(result), as_text(result)
        return result

    def matches(self, *args, **options):
        result = self.check(*args, **options)
        assert result.verdict == "match", as_text(result)
        return result

    def matches_as_advised(self, *args, **options):
        """The right port is in doubt, and matches once the advice is taken. Gives what was in doubt."""
        doubted = self.check(*args, **options)
        assert doubted.verdict == "inconclusive", as_text(doubted)
        self.matches(*args, **options | as_advised(doubted))
        return [doubt.subject for doubt in doubted.doubts]

    def doubts(self, *args, **options):
        """The right port matches, and the wrong one is in doubt. Gives the rule and subject of each doubt."""
        self.matches(*args, **options)
        result = self.wrong(*args, **options)
        assert result.verdict == "inconclusive", f"The wrong port: {as_text(result)}"
        return [(doubt.rule, doubt.subject) for doubt in result.doubts]

    def wrong(self, *args, **options):
        return self.check(*args, edits=self.mistake, **options)

    def catches(self, *args, **options):
        """The wrong line is named, and nothing else is."""
        result = self.wrong(*args, **options)
        named = [(each.python.file.name, each.python.line) for each in result.divergences]
        assert (result.verdict, named) == ("diverged", [self.wrong_line]), f"The wrong port: {as_text(result)}"
        return result.divergences[0]

    def proves(self, *args, **options):
        """The right port's result, and the wrong port's one divergence."""
        return self.matches(*args, **options), self.catches(*args, **options)

    def rejects(self, *args, **options):
        """For a mistake that leaves no one line to name."""
        self.matches(*args, **options)
        result = self.wrong(*args, **options)
        assert result.verdict in ("diverged", "inconclusive"), f"The wrong port: {as_text(result)}"
        return result
