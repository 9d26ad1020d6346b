"""What every test may use: the shared files, the Hypothesis profiles and the markers."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pyport.parity.octave.locate import find_octave

# An example that starts Octave is slow once, which is no reason to fail it.
settings.register_profile(
    "seeded", max_examples=200, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=5000, derandomize=False)
settings.load_profile("seeded")

# What rests on Octave's parser, built-ins, messages or process. Single tests elsewhere carry the marker themselves.
DEPEND_ON_OCTAVES_VERSION = (
    "compat",
    "isolation/test_octave_view.py",
    "parity/test_engines_and_inputs.py",
    "parity/test_instrumenting_changes_nothing.py",
    "parity/test_matlab_meaning.py",
    "parity/test_octave_session.py",
    "parity/test_recording_steps.py",
    "parity/test_trace.py",
)

# The main job: the shipped pairs, their properties, and the published bugs.
SHIPPED = (
    "functions/test_against_matlab_originals.py",
    "parity/test_decompositions.py",
    "scripts",
    "suite/test_defects.py",
)


def pytest_addoption(parser):
    parser.addoption("--all-cases", action="store_true", help="respell all of parity_tests/cases, not a sample")


def pytest_configure(config):
    config.addinivalue_line("markers", "octave: runs Octave, and fails where there is none")
    config.addinivalue_line("markers", "both_octaves: depends on Octave's version, so CI runs it on the newest too")
    config.addinivalue_line("markers", "shipped: tests the main job, so CI runs it on both Octaves and BLAS kernels")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _is_in(SHIPPED, item):
            item.add_marker("shipped")
        if item.get_closest_marker("octave") and _is_in((*DEPEND_ON_OCTAVES_VERSION, *SHIPPED), item):
            item.add_marker("both_octaves")


def _is_in(places, item):
    return any(item.path.is_relative_to(Path(__file__).parent / place) for place in places)


def pytest_runtest_setup(item):
    if item.get_closest_marker("octave") and find_octave() is None:
        pytest.fail("This test needs GNU Octave, and none was found. `make setup` installs one.", pytrace=False)


@pytest.fixture(scope="session")
def shared():
    """The folder of data and published listings that are not ours to distribute."""
    folder = os.environ.get("PYPORT_SHARED")
    if not folder:
        pytest.skip("needs files that are not in the repository: set PYPORT_SHARED to their folder")
    return Path(folder).resolve(strict=True)


@pytest.fixture
def say(request):
    """Puts a line in the summary at the end of the run, from any xdist worker."""
    return lambda line: request.node.user_properties.append(("say", line))


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    lines = [
        f"{r.head_line}: {line}" for r in reports for key, line in getattr(r, "user_properties", ()) if key == "say"
    ]
    if lines:
        terminalreporter.section("measured")
        terminalreporter.line("\n".join(sorted(lines)))
