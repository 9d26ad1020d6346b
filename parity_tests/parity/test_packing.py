"""What is packed for another process arrives as it was."""

import pickle

import numpy as np
import pytest

from pyport.parity.packing import Packable, Rows
from pyport.parity.values import UNWRITTEN
from pyport.parity.worker.job import Printed

GRID = np.arange(6.0).reshape(2, 3)
FLOATS = [GRID, GRID.T, np.zeros((0, 4)), np.array(2.5), np.full(2, UNWRITTEN.view(np.float64))]


@pytest.mark.parametrize("arrays", [FLOATS, [*FLOATS, GRID > 2], [np.array([2**62 + 1])] * 4, FLOATS[:2], []])
def test_arrays_keep_their_shape_type_and_bits(arrays):
    def described(values):
        return [(array.shape, array.dtype, array.tobytes()) for array in values]

    assert described(pickle.loads(pickle.dumps(Packable(arrays)))) == described(arrays)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_rows_keep_their_kind(count):
    rows = [Printed(("port.py", line), f"{line}\n", line > 1) for line in range(count)]
    assert repr(pickle.loads(pickle.dumps(Rows(rows)))) == repr(rows)
