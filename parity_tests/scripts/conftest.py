from functools import cache

import pytest

from pyport.suite.script_pairs import SCRIPT_PAIRS


@pytest.fixture(scope="session")
def checked():
    """The check of a script on its own data, run once."""
    return cache(lambda name: SCRIPT_PAIRS[name].check())
