"""The inputs that the search makes, and what the shrinker makes of them. No check is run."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from pyport.audit.config import Config
from pyport.audit.result import Example
from pyport.audit.search.distribution import widest_gap
from pyport.audit.search.domain import Domain
from pyport.audit.search.shrinking import shrunk
from pyport.audit.search.sizes import cut_down, free_sizes
from pyport.audit.search.strategies import drawer, planned
from pyport.audit.toolboxes.pairing import pair_up
from pyport.audit.toolboxes.port import read_package
from pyport.audit.toolboxes.reference import read_toolbox
from pyport.audit.values import decoded, digest, encoded, matlab_form

TURN = np.array([[0, -1, 0, 2], [1, 0, 0, 3], [0, 0, 1, 0.5], [0, 0, 0, 1]])


@pytest.fixture
def domain_of(project):
    def make(parameters, body, *examples, accepts=lambda arguments: True):
        root = project({"f.m": f"function y = f({parameters})\n{body}\nend", "p.py": "def f(*args): ..."})
        (pair,) = pair_up(read_toolbox(root / "matlab"), read_package(root / "port", []), Config())
        forms = [
            tuple(matlab_form(each if isinstance(each, str) else np.array(each)) for each in one) for one in examples
        ]
        return Domain(pair, forms, free_sizes(forms, pair.function, accepts)), [
            Example(each, "a test") for each in forms
        ]

    return make


def inputs_of(domain, bases, count=120):
    draw = drawer(domain, bases, "seed")
    every = [*planned(domain, bases, np.random.default_rng(0)), *filter(None, (draw() for _ in range(count)))]
    return list({digest(each.arguments): each.arguments for each in every if domain.allows(each.arguments)}.values())


def test_what_the_examples_share_is_kept(domain_of):
    example = ([[0, 2.5, 1], [2.5, 0, 3], [1, 3, 0]], [0.5, 1.5, 4], [3, 0, 7])
    inputs = inputs_of(*domain_of("W, t, n", "y = W * t + n;", example))
    assert len(inputs) > 60 and len({len(W) for W, _, _ in inputs}) > 5
    for W, t, n in inputs:
        assert (W == W.T).all() and (W >= 0).all() and not W.diagonal().any()
        assert len(W) == len(t) == len(n) and (np.diff(t.ravel()) > 0).all() and (n % 1 == 0).all()


def test_what_the_source_handles_is_tried(domain_of):
    inputs = inputs_of(*domain_of("x", "y = round(sort(x));\nif numel(x) > 20, y = 0; end", ([1, 2, 3, 4],)))
    values = [x.ravel() for (x,) in inputs]
    assert any((x % 1 == 0.5).any() for x in values) and any((x < 0).any() for x in values)
    assert any((np.diff(x) < 0).any() for x in values) and any(len(set(x)) < len(x) for x in values)
    assert {20, 21} <= {len(x) for x in values}
    assert all(np.isfinite(x).all() and x.size for x in values)


def test_nan_and_empty_are_tried_where_the_reference_asks_about_them(domain_of):
    body = "if isempty(x), y = 0; else y = sum(x(~isnan(x))); end"
    values = [x for (x,) in inputs_of(*domain_of("x", body, ([1.5, -2, 3],)))]
    assert any(np.isnan(x).any() for x in values) and any(not x.size for x in values)
    assert not any(np.isinf(x).any() for x in values)


def test_a_matrix_that_is_compared_with_zero_is_no_option(domain_of):
    assert len(inputs_of(*domain_of("A", "y = double(A ~= 0);", ([[0, 1.5], [2.5, 0]],)))) > 30


def test_every_option_and_omission_is_tried(domain_of):
    body = "if nargin < 2, how = 'sum'; end\nswitch how\ncase 'sum', y = 1;\ncase {'min', 'max'}, y = 2;\nend"
    inputs = inputs_of(*domain_of("x, how", body, (1.5, "sum")), count=0)
    assert {each[1:] for each in inputs} == {(), ("sum",), ("min",), ("max",)}


def test_the_else_of_an_option_is_tried(domain_of):
    inputs = inputs_of(*domain_of("order", "if order == 3, y = 1; else y = 2; end", (3.0,)), count=0)
    assert {order.item() for (order,) in inputs} == {3, 4}


def test_a_count_stays_whole_and_a_share_below_one(domain_of):
    values = {keep.item() for (keep,) in inputs_of(*domain_of("keep", "y = keep * (keep < 1);", (0.8,), (2.0,)))}
    assert any(0 < each < 1 for each in values) and all(each < 1 or each.is_integer() for each in values)


def test_pages_on_the_fourth_axis_are_resized_as_those_on_the_third(domain_of):
    pages = np.random.default_rng(0).normal(size=(2, 2, 5))
    inputs = inputs_of(*domain_of("T", "y = T(:, :, end);", (pages,), (pages[:, :, None],)))
    assert {T.shape[2] for (T,) in inputs if T.ndim == 4} == {1} and len({T.shape[-1] for (T,) in inputs}) > 3


def test_a_rigid_motion_stays_one_and_meets_its_special_cases(domain_of):
    inputs = [T for (T,) in inputs_of(*domain_of("T", "y = T * T;", (TURN,)))]
    for T in inputs:
        assert np.allclose(T[:3, :3].T @ T[:3, :3], np.eye(3)) and np.linalg.det(T) > 0 and list(T[3]) == [0, 0, 0, 1]
    assert {3, -1} < {np.trace(T[:3, :3]) for T in inputs}


def test_the_reference_tells_which_sizes_go_together(domain_of):
    def accepts(arguments):
        angles, gravity, edges = arguments
        return len(gravity) == 3 and len(edges) > len(angles)

    example = ([0.1, -0.2, 0.3], [0, 0.5, -9.8], [1.5, -2, 3, 4])
    inputs = inputs_of(*domain_of("a, g, e", "y = 1;", example, accepts=accepts))
    assert len({len(a) for a, _, _ in inputs}) > 5
    assert all(len(g) == 3 and len(e) == len(a) + 1 for a, g, e in inputs)


def test_the_same_inputs_are_drawn_every_time(domain_of):
    domain, bases = domain_of("x", "y = x;", ([1.5, -2, 3],))
    assert digest(inputs_of(domain, bases)) == digest(inputs_of(domain, bases))


def test_shrinking_keeps_the_traits_and_the_difference(domain_of):
    W = np.random.default_rng(0).uniform(1, 2, (9, 9))
    W = W + W.T
    W[2, 6] = W[6, 2] = 17.123
    domain, (base,) = domain_of("W, w", "y = W * w;", (W, np.linspace(-1.1, 2.3, 9) ** 3 % 1.7))
    small, w = shrunk(base.arguments, domain, lambda arguments: arguments[0].max() > 10)
    assert small.shape == (2, 2) and len(w) == 2 and small[0, 1] == small[1, 0] == 18


def test_a_large_example_is_cut_down_along_the_sizes_that_go_together(domain_of):
    domain, (base,) = domain_of("X, y, n", "y = zeros(n) + X;", (np.ones((100, 3)), np.arange(100.0), 100.0))
    X, y, n = cut_down(base.arguments, domain.function)
    assert (X.shape, y.shape, n.item()) == ((8, 3), (8, 1), 8)


@given(
    arrays.arrays(
        arrays.scalar_dtypes().filter(lambda kind: kind.kind in "biufc" and kind.isnative),
        arrays.array_shapes(min_dims=2, min_side=0),
    )
)
def test_an_input_is_stored_exactly(array):
    (again,) = decoded(json.loads(json.dumps(encoded([{"a": array}]), allow_nan=False)))
    assert again["a"].dtype == array.dtype and np.array_equal(again["a"], array, equal_nan=True)


def test_distributions_are_told_apart_only_where_they_differ():
    rng = np.random.default_rng(0)

    def runs(draw):
        return [draw() for _ in range(100)]

    def gap(reference, port, is_index=False):
        return widest_gap("x", runs(reference), runs(port), is_index, share=1)

    assert not any(gap(lambda: rng.normal(size=5), lambda: rng.normal(size=5)) for _ in range(10))
    assert not gap(lambda: np.array(0.1 + 0.2), lambda: np.array(0.3))
    assert gap(lambda: rng.normal(size=20), lambda: 1.3 * rng.normal(size=20))
    assert gap(lambda: rng.integers(1, 7, 10), lambda: rng.integers(0, 6, 10))
    assert not gap(lambda: rng.permutation(6) + 1, lambda: rng.permutation(6), is_index=True)
