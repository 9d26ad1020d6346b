"""A port that deals out its draws in another way may be right in distribution, so it is never called diverged."""

import pytest

pytestmark = pytest.mark.octave

PAIRS_OF_DRAWS = "s = 0;\nfor k = 1:20\n  s = s + f(rand, rand);\nend\nfunction y = f(a, b)\ny = a - 2 * b;\nend"

RIGHT = {
    "each argument drawn beforehand": (
        PAIRS_OF_DRAWS,
        """
        def f(a, b):
            y = a - 2 * b
            return y
        A, B = np.random.rand(20), np.random.rand(20)
        s = 0
        for k in range(20):
            s = s + f(A[k], B[k])
        """,
    ),
    "one block cut in two": (
        "A = randn(4, 3);\nx = randn(3, 1);\ny = norm(A * x);",
        "Z = np.random.randn(5, 3)\nA = Z[1:]\nx = Z[0]\ny = np.linalg.norm(A @ x)",
    ),
    "a coin made otherwise, as an argument": (
        "x = 0;\nfor k = 1:40\n  x = step(x, rand, randn);\nend\n"
        "function x = step(x, u, z)\nif u < 0.5\n  x = x + z;\nend\nend",
        """
        def step(x, u, z):
            if u < 0.5:
                x = x + z
            return x
        rng = np.random.default_rng(1)
        x = 0
        for k in range(40):
            x = step(x, float(rng.binomial(1, 0.5)), rng.normal())
        """,
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_it_is_a_doubt(pair, name):
    result = pair(*RIGHT[name]).check()
    assert (result.verdict, result.doubts[0].rule) == ("inconclusive", "other-draws")


def test_a_wrong_formula_on_the_same_draws_is_still_a_mistake(pair):
    python = """
        def f(a, b):
            y = a - <<2|3>> * b
            return y
        s = 0
        for k in range(20):
            s = s + f(np.random.rand(), np.random.rand())
    """
    pair(PAIRS_OF_DRAWS, python).proves()


def test_a_function_whose_every_output_rests_on_draws_is_sent_to_the_audit(pair):
    both = pair(
        "function n = model()\nn = sum(rand(1, 50) < 0.3) / 7;",
        "def model():\n    return np.random.binomial(50, 0.3) / 7",
    )
    [doubt] = both.check().doubts
    assert doubt.setting is None
    assert 'same = "distribution"' in doubt.reason
