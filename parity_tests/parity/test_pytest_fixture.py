"""The `parity` fixture, in a project that has none of this one's settings."""

import os
import subprocess
import sys

import pytest
from junitparser import JUnitXml

from parity_tests.parity.pairs import write

TESTS = """
    import numpy as np
    import pytest
    from hypothesis import given, settings, strategies as st

    @settings(max_examples=10, deadline=None, derandomize=True)
    @given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=9))
    def test_right(parity, values):
        assert parity("spread.m", "spread.py:right", np.array(values)).steps_compared

    @pytest.mark.parametrize("k", range(4))
    def test_own_result(parity, k):
        assert parity("spread.m", "spread.py:right", np.array([0.0, k, 2 * k])).reference.variables["s"] == k

    def test_wrong(parity):
        parity("spread.m", "spread.py:wrong", np.array([1.5, 4.0, 9.0]))

    def test_absent(parity):
        parity("absent.m", "spread.py")
"""


@pytest.mark.octave
def test_the_fixture_works_with_hypothesis_under_xdist(tmp_path):
    write(tmp_path / "spread.m", "function s = spread(x)\ns = std(x);\nend\n")
    write(
        tmp_path / "spread.py",
        "def right(x):\n    s = x.std(ddof=1)\n    return s\ndef wrong(x):\n    s = x.std()\n    return s\n",
    )
    write(tmp_path / "test_spread.py", TESTS)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-n", "2", "--junitxml=out.xml"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    cases = {case.name: case for suite in JUnitXml.fromfile(str(tmp_path / "out.xml")) for case in suite}
    failures = {name: case.result[0].text for name, case in cases.items() if not case.is_passed}
    assert (len(cases), set(failures)) == (7, {"test_wrong", "test_absent"}), run.stdout
    assert failures["test_wrong"].startswith("DIVERGED")
    assert all(words in failures["test_wrong"] for words in ("spread.m:2", "spread.py:5", "ddof=1"))
    assert failures["test_absent"].startswith("ERROR")


@pytest.mark.octave
def test_the_fixture_fails_on_an_inconclusive_check(parity, pair):
    both = pair("a = sqrt(2);", "b = 7")
    with pytest.raises(pytest.fail.Exception, match="INCONCLUSIVE"):
        parity(both.ref, both.port)


def test_the_plugin_loads_nothing_but_pytest():
    code = "import sys, pytest; old = set(sys.modules); import pyport.pytest_plugin; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pyport"}
