"""The network's limits, and its search by particle swarm."""

import numpy as np
import pytest
from joblib import parallel_config
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from pyport.estimators import PRBFNNClassifier
from pyport.estimators.folds import held_out_masks

IRIS, SPECIES = load_iris(return_X_y=True)
SHORT_SEARCH = {"pso": True, "n_particles": 4, "n_iterations": 3, "n_epochs": 30}


def fold_of_each_row(X, codes, groups=None):
    masks = np.array(held_out_masks(X, codes, groups, 3, np.random.default_rng(0)))
    assert_array_equal(masks.sum(axis=0), 1)
    return masks.argmax(axis=0)


def test_the_search_rescues_a_useless_learning_rate():
    network = PRBFNNClassifier(learning_rate=1e-8, **SHORT_SEARCH).fit(IRIS, SPECIES)
    assert 0.01 < network.learning_rate_ <= 0.9
    assert 1e-8 <= network.momentum_ <= 0.9
    assert 1 < network.fuzzifier_ <= 3
    assert network.n_distinct_rules_ == network.n_rules_
    assert len(network.pso_history_) == 3
    assert network.score(IRIS, SPECIES) > 0.93


def test_the_number_of_jobs_changes_nothing():
    serial = PRBFNNClassifier(**SHORT_SEARCH).fit(IRIS, SPECIES)
    with parallel_config(backend="threading"):
        parallel = PRBFNNClassifier(n_jobs=2, **SHORT_SEARCH).fit(IRIS, SPECIES)
    assert_array_equal(parallel.decision_function(IRIS), serial.decision_function(IRIS))


def test_copies_stay_in_one_fold_and_every_class_is_spread():
    folds = fold_of_each_row(np.tile(IRIS, (2, 1)), np.tile(SPECIES, 2))
    assert_array_equal(folds[:150], folds[150:])
    assert all(np.bincount(folds[:150][j == SPECIES]).min() >= 16 for j in range(3))


def test_a_group_stays_in_one_fold():
    groups = np.array([f"flower {i // 5}" for i in range(150)])
    assert_array_equal(np.ptp(fold_of_each_row(IRIS, SPECIES, groups).reshape(30, 5), axis=1), 0)


@pytest.mark.parametrize(("groups", "message"), [(SPECIES, "too few distinct"), ([1, 2], "2 entries for 150")])
def test_groups_that_allow_no_folds_are_refused(groups, message):
    with pytest.raises(ValueError, match=message):
        PRBFNNClassifier(**SHORT_SEARCH).fit(IRIS, SPECIES, groups)


def test_a_network_past_the_memory_limit_is_refused():
    with pytest.raises(ValueError, match=r"needs 6\.0 GiB.*limit is 4 GiB"):
        PRBFNNClassifier().fit(np.zeros((20_000, 100)), np.arange(20_000) % 2)


def test_probabilities_sum_to_one_and_name_the_same_class_far_from_the_data():
    network = PRBFNNClassifier().fit(IRIS, SPECIES)
    X = np.vstack([IRIS, IRIS * 1e6])
    probabilities = network.predict_proba(X)
    assert probabilities.min() > 0
    assert_allclose(probabilities.sum(axis=1), 1)
    assert_array_equal(probabilities.argmax(axis=1), network.predict(X))
