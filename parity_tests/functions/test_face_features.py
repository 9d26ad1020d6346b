"""Preparing images, and the eigenfaces."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyport.functions.edge_maps import edge_maps
from pyport.functions.eigenfaces_fit import eigenfaces_fit
from pyport.functions.face_features import face_features
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.resample_images import resample_images
from pyport.suite.faces import generated_faces

pytestmark = pytest.mark.filterwarnings("error")

FACES = generated_faces(people=3, per_person=2)[0].astype(float)
UNSHIFTED = np.zeros((1, 2))


def test_resampling_a_ramp_reads_it_at_the_shifted_cell_centres():
    ramp = np.add.outer(100 * (np.arange(80) + 0.5), np.arange(60) + 0.5)[None]
    small = resample_images(ramp, 20, 10, [0.05, -0.05])[0]
    centres = np.add.outer(100 * (4 * np.arange(20) + 2 + 4), 6 * np.arange(10) + 3 - 3)
    assert_allclose(small[5:-5, 3:-3], centres[5:-5, 3:-3], atol=1e-6)


@pytest.mark.parametrize(("down", "across", "direction"), [(0, 1, 0), (1, 0, 1), (1, 1, 2), (-1, 1, 3), (0, -1, 4)])
def test_a_slope_is_strongest_in_its_own_direction(down, across, direction):
    E = edge_maps(np.add.outer(down * np.arange(3.0), across * np.arange(3.0))[None]).ravel()
    assert E.argmax() == direction
    assert_allclose(E.max(), 2 * np.hypot(down, across))
    assert E[(direction + 4) % 8] == 0


def test_features_ignore_the_grey_range_and_the_other_images():
    S = face_features(FACES, UNSHIFTED)[0]
    assert_allclose(face_features(FACES[:1] / 255 - 3, UNSHIFTED)[0], S[:1], atol=1e-9)


def test_features_scale_with_the_image():
    S = face_features(FACES, UNSHIFTED)[0]
    enlarged = face_features(FACES.repeat(3, axis=1).repeat(3, axis=2), UNSHIFTED)[0]
    assert np.linalg.norm(enlarged - S) < 0.1 * np.linalg.norm(S)


def test_a_flat_image_has_no_features():
    assert_array_equal(face_features(np.full((1, 30, 20), 0.1), UNSHIFTED)[0], 0)
    assert_array_equal(normalize_faces(np.full((1, 7), 0.1)), 0)


def test_eigenfaces_are_the_leading_eigenvectors_of_the_pixel_covariance():
    S = FACES[:, ::8, ::8].reshape(len(FACES), -1)
    X = (S - S.mean(axis=1, keepdims=True)) / S.std(axis=1, keepdims=True)
    model, weights = eigenfaces_fit(S, 3)
    assert_allclose(model["lam"], np.linalg.eigvalsh(np.cov(X.T))[:-4:-1])
    assert_allclose(np.cov(X.T) @ model["W"], model["W"] * model["lam"], atol=1e-12)
    assert_allclose(weights, (X - X.mean(axis=0)) @ model["W"], atol=1e-12)
