"""What benchmarks.harness times inside pytest. Each test leaves its figure in the JUnit file."""

import time

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.timing import alternate
from pyport.suite.script_pairs import LDA_THREE_CLASSES, PCA_STEPS

EXAMPLES = 100


def test_warm_check(parity, record_property):
    runs = alternate({"check": lambda: parity(LDA_THREE_CLASSES.reference, LDA_THREE_CLASSES.port)})
    record_property("check", runs["check"].seconds)


def test_examples(parity, record_property):
    @settings(max_examples=EXAMPLES, deadline=None, derandomize=True, database=None)
    @given(st.integers(3, 80), st.integers(0, 2**32 - 1))
    def agree(n, seed):
        x1, x2 = np.random.default_rng(seed).normal(size=(2, n))
        parity(PCA_STEPS.reference, PCA_STEPS.port, inputs={"x1": x1, "x2": x2}, paths=PCA_STEPS.paths)

    start = time.perf_counter()
    agree()
    record_property("example", (time.perf_counter() - start) / EXAMPLES)
