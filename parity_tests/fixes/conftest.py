from functools import partial

import pytest

from parity_tests.parity.pairs import Pair


class PairWithFixes(Pair):
    def check(self, *args, **options):
        return super().check(*args, **{"fixes": True} | options)


@pytest.fixture
def pair(tmp_path):
    return partial(PairWithFixes, tmp_path)
