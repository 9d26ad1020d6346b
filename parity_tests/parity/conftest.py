from functools import partial

import pytest

from parity_tests.parity.pairs import Pair


@pytest.fixture
def pair(tmp_path):
    """pair(matlab, python, files=None, name="model") writes a Pair."""
    return partial(Pair, tmp_path)
