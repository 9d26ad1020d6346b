"""Other inputs keep the structure that the code may rely on."""

import numpy as np
import pytest

from pyport.parity import Differently
from pyport.parity.fixes import perturbations
from pyport.parity.fixes.perturbations import perturbed

WAYS = [perturbations.moved, perturbations.raised, perturbations.shortened, perturbations.negated]
WEIGHTS = np.array([[0, 0.5, 0.25, 0.7], [0.5, 0, 0.9, 0], [0.25, 0.9, 0, 0.5], [0.7, 0, 0.5, 0]])


@pytest.mark.parametrize("way", WAYS)
def test_a_symmetric_matrix_changes_but_keeps_its_symmetry_and_its_empty_diagonal(way):
    other = perturbed(WEIGHTS, way)
    assert not np.array_equal(other, WEIGHTS)
    assert np.array_equal(other, other.T)
    assert not np.diag(other).any()
    assert np.abs(other).max() <= 1


@pytest.mark.parametrize("way", WAYS)
def test_each_sides_own_form_changes_alike(way):
    other = perturbed(Differently(WEIGHTS[:3], WEIGHTS[:3].T), way)
    assert np.array_equal(other.matlab, other.python.T)


@pytest.mark.parametrize("way", WAYS[:3])
def test_a_sorted_vector_stays_sorted(way):
    assert (np.diff(perturbed(np.array([-2.5, -0.1, 0.3, 0.31, 7.0]), way)) > 0).all()


def test_whole_numbers_stay_whole_and_keep_their_type():
    other = perturbed({"n": 4, "m": 4.0, "flag": True, "none": 0, "name": "a"}, perturbations.raised)
    assert other == {"n": 5, "m": 5.0, "flag": True, "none": 0, "name": "a"}
    assert [type(each) for each in other.values()] == [int, float, bool, int, str]


def test_a_length_still_fits_its_array():
    assert len(perturbed(np.arange(6.0), perturbations.shortened)) == perturbed(6, perturbations.shortened) == 5


def test_a_long_run_is_cut_short():
    assert perturbed(100_001, perturbations.cut_short(perturbations.moved)) == 101
