"""Packages, classes, notebooks, other interpreters, and ports that end badly or compute elsewhere."""

import json
import os
import subprocess
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest

from parity_tests.parity.pairs import write
from pyport.parity import check
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

X = np.array([1.5, 2.25, 4.75, 8.5])
DATA = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
TWICE = DATA[0] + "y = x * 2;\n"


@pytest.mark.parametrize("leaving", ["os._exit(0)", "sys.exit(0)"])
def test_a_wrong_port_that_leaves_with_status_zero_is_still_wrong(pair, leaving):
    pair(TWICE, DATA[1] + f"import os, sys\ny = x * <<2|3>>\n{leaving}").proves()


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("ctypes.string_at(0)", "SIGSEGV"),
        ("ctypes.CDLL(None)._exit(0)", "_exit(0)"),
        ("os._exit(7)", "7"),
    ],
    ids=["segfault", "exit from C", "status 7"],
)
def test_a_port_that_takes_its_process_down_is_an_error(pair, ending, words):
    result = pair(TWICE, DATA[1] + f"import ctypes, os\ny = x * 2\n{ending}").check()
    assert (result.verdict, words in result.summary) == ("error", True), as_text(result)


def test_the_timeout_stops_a_long_call_into_c(pair):
    result = pair(TWICE, DATA[1] + "import ctypes\ny = x * 2\nctypes.PyDLL(None).sleep(600)").check(timeout=2)
    assert (result.verdict, "--timeout" in result.summary) == ("error", True), as_text(result)


SPREAD = "function s = spread(x)\nc = x - mean(x);\ns = sqrt(sum(c .^ 2) / (numel(x) - 1));\nend\n"
PACKAGE = {
    "kit/__init__.py": "from .stats import *\nfrom .stats.moments import spread as deviation\n",
    "kit/util.py": "def centre(x):\n    return x - x.mean()\n",
    "kit/stats/__init__.py": "from .moments import spread\n",
    "kit/stats/moments.py": """
        import numpy as np
        from ..util import centre
        def spread(x):
            c = centre(x)
            return np.sqrt(np.sum(c**2) / (len(x)<< - 1|>>))
    """,
    "kit/api.py": """
        import functools
        from kit.stats import moments
        def forwarded(*args, **options):
            return moments.spread(*args, **options)
        def logged(function):
            @functools.wraps(function)
            def call(*args):
                return function(*args)
            return call
        decorated = logged(moments.spread)
        class Sample:
            def __init__(self, x):
                self.x = x
            def spread(self):
                return moments.spread(self.x)
        class Tools:
            def spread(self, x):
                return moments.spread(x)
            @staticmethod
            def of(x):
                return moments.spread(x)
    """,
}


@pytest.mark.parametrize(
    "port",
    [
        "kit/stats/moments.py",
        "kit.stats.moments:spread",
        "kit:spread",
        "kit:deviation",
        "kit.api:forwarded",
        "kit.api:decorated",
        "kit.api:Sample.spread",
        "kit/api.py:Tools.spread",
        "kit.api:Tools.of",
    ],
)
def test_however_a_function_is_reached_the_code_that_computes_is_blamed(pair, tmp_path, monkeypatch, port):
    monkeypatch.chdir(tmp_path)
    both = pair(SPREAD, "", PACKAGE, name="spread")
    both.port = port
    assert both.proves(X)[1].matlab.line == 3


@pytest.mark.parametrize(
    ("port", "words"),
    [("kit.absent:spread", "kit.absent"), ("kit.api:absent", "absent"), ("kit.api:Sample.absent", "Sample.absent")],
)
def test_a_name_that_the_package_lacks(pair, tmp_path, monkeypatch, port, words):
    monkeypatch.chdir(tmp_path)
    result = check(pair(SPREAD, "", PACKAGE, name="spread").ref, port, X)
    assert (result.verdict, words in result.summary) == ("error", True), as_text(result)


def notebook(path, *cells):
    """Each code cell follows one of text, which is not counted."""
    text = {"cell_type": "markdown", "metadata": {}, "source": ["y = 0"]}
    code = ({"cell_type": "code", "metadata": {}, "outputs": [], "source": each.splitlines(True)} for each in cells)
    return write(path, json.dumps({"nbformat": 4, "cells": [cell for each in code for cell in (text, each)]}))


def test_a_notebook_with_magics_is_located_by_cell_and_line(tmp_path):
    ref = write(tmp_path / "model.m", DATA[0] + "r = mod(x, 2);\ns = std(r);\nz = r / s;")

    def checked(ddof):
        cells = (
            "%matplotlib inline\n!touch shell-ran\nimport numpy as np\nnp.std?",
            "%%bash\nexit 1",
            DATA[1] + "r = (x\n% 2)",
            f"%%time\nif True:\n    %time s = r.std(ddof={ddof})",
            "z = r / s\nz",
        )
        return check(ref, notebook(tmp_path / "model.ipynb", *cells), fixes=False)

    assert checked(1).verdict == "match"
    (wrong,) = checked(0).divergences
    assert (wrong.variable, str(wrong.python)) == ("s", "model.ipynb, cell 4, line 3")
    assert not (tmp_path / "shell-ran").exists()


def test_what_a_cell_shows_answers_for_a_print(tmp_path):
    ref = write(tmp_path / "model.m", DATA[0] + "disp(std(x))")
    ports = (notebook(tmp_path / "model.ipynb", "import numpy as np", DATA[1] + f"x.std(ddof={n})") for n in (1, 0))
    assert [check(ref, port, fixes=False).verdict for port in ports] == ["match", "inconclusive"]


@pytest.mark.parametrize("cell", ["y = 1\nz = y[3]", "y = 1\nz = (]"], ids=["exception", "syntax"])
def test_an_error_in_a_notebook_has_its_cell(tmp_path, cell):
    result = check(write(tmp_path / "model.m", "y = 1;"), notebook(tmp_path / "model.ipynb", "%pwd", cell))
    assert (result.verdict, result.failure.location.cell) == ("error", (2, 2)), as_text(result)


@pytest.mark.parametrize("text", ["", "[]", '{"worksheets": []}'])
def test_a_file_that_is_no_notebook(tmp_path, text):
    result = check(write(tmp_path / "model.m", "y = 1;"), write(tmp_path / "model.ipynb", text))
    assert (result.verdict, "model.ipynb" in result.summary) == ("error", True)


def environment(folder, *libraries):
    """A virtual environment that has only these of our libraries. Gives its interpreter and its site-packages."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    for each in (path for name in libraries for path in Path(np.__file__).parents[1].glob(f"{name}*")):
        (packages / each.name).symlink_to(each)
    return folder / "bin/python", packages


def test_a_port_runs_in_an_interpreter_that_has_its_libraries_and_no_pyport(pair, tmp_path_factory):
    python, packages = environment(tmp_path_factory.mktemp("environment"), "numpy")
    write(packages / "only_there.py", "GAIN = 2\n")
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    assert subprocess.run([python, "-c", "import pyport"], cwd=packages, env=bare, capture_output=True).returncode
    both = pair(
        DATA[0] + "y = x * 2 + randn(1, 4);",
        DATA[1] + "from only_there import GAIN\ny = x * GAIN <<+|*>> np.random.randn(4)",
    )
    assert "only_there" in both.check().summary
    assert both.proves(python=python)[0].options["python"] == str(python)
    assert "scipy" in pair(TWICE, "import scipy").check(python=python).summary


def test_an_interpreter_that_cannot_run_the_port_is_named(pair, tmp_path_factory):
    both, folder = pair(TWICE, DATA[1] + "y = x * 2"), tmp_path_factory.mktemp("environment")
    for python, words in ((folder / "absent", "absent"), (both.ref, "model.m"), (environment(folder)[0], "numpy")):
        result = both.check(python=python)
        assert (result.verdict, words in result.summary.lower()) == ("error", True), as_text(result)


def test_a_mistake_in_a_joblib_worker_is_named(pair):
    pair(
        DATA[0] + "y = zeros(1, 4);\nparfor i = 1:4\n t = x(i)^2 + rand;\n y(i) = t / 3;\nend",
        "from joblib import Parallel, delayed\n"
        "def one(v):\n    t = v ** <<2|3>> + np.random.rand()\n    return t / 3\n"
        + DATA[1]
        + "y = Parallel(n_jobs=2)(delayed(one)(v) for v in x)",
    ).proves()
