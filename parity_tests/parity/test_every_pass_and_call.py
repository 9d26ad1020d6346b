"""Under --strict, no other pass or call covers for one that is wrong."""

import pytest

pytestmark = pytest.mark.octave

IN_A_HELPER = {
    "another order of elements": ("A(:)", "A.flatten(<<order='F'|>>)"),
    "a sort the other way": ("sort(A(:), 'descend')", "np.sort(A, axis=None)<<[::-1]|>>"),
    "the other sign, where the sum is zero": ("A - mean(A(:))", "<<A - A.mean()|A.mean() - A>>"),
    "transposed": ("A * 3", "A<<|.T>> * 3"),
    "NaN for Inf": ("[A(1), Inf]", "np.array([A[0, 0], np.<<inf|nan>>])"),
    "the values of other calls": ("sqrt(A(1))", "np.sqrt(<<A[0, 0]|4 / 7 - A[0, 0]>>)"),
}


@pytest.mark.parametrize(("matlab", "python"), IN_A_HELPER.values(), ids=IN_A_HELPER)
def test_a_slip_in_a_function_that_is_called_again(pair, matlab, python):
    pair(
        "t = 0;\nfor k = 1:3\n t = t + f([1 5; 2 9] * k / 7);\nend\n"
        f"function r = f(A)\nv = {matlab};\nr = numel(v) + 0.5;\nend",
        f"def f(A):\n    v = {python}\n    r = np.size(v) + 0.5\n    return r\n"
        "t = 0\nfor k in range(1, 4):\n    t = t + f(np.array([[1, 5], [2, 9]]) * k / 7)",
    ).proves(strict=True)


def test_calls_in_another_order_must_still_give_the_same_elements(pair):
    pair(
        "t = sum(sum(arrayfun(@f, [1 2; 3 4] / 7)));\nfunction r = f(x)\nv = sin((1:3) * x);\nr = numel(v) * x;\nend",
        "def f(x):\n    v = np.sin(np.arange(1, 4) * x)<<|[::-1]>>\n    r = np.size(v) * x\n    return r\n"
        "t = sum(f(x) for x in np.arange(1, 5) / 7)",
    ).rejects(strict=True)


IN_A_LOOP = {
    "after a huge value": (
        "best = realmax;\nfor k = 1:8\n previous = best;\n best = 1 / (k + 0.3);\nend",
        "best = np.finfo(float).max\nfor k in range(1, 9):\n    previous = best<<| * (1 + (k == 5))>>\n"
        "    best = 1 / (k + 0.3)",
    ),
    "beside a huge value that rounds in every pass": (
        "for k = 1:600\n v = [1e18 * exp(k / 7), sin(k)];\nend",
        "for k in range(1, 601):\n"
        "    v = np.array([1e18 * np.exp(1 / 7) * np.exp((k - 1) / 7), np.sin(k)<<| * (1 + (k == 550))>>])",
    ),
    "in integers past what a double holds": (
        "for k = 1:8\n v = int64(2) ^ 60 + int64(1:k + 1);\nend",
        "for k in range(1, 9):\n    v = 2**60 + np.arange(1, k + 2)<<| + 3 * (k == 3)>>",
    ),
    "in arrays that change their shape": (
        "for k = 1:6\n v = 1:mod(k, 3) + 1;\n w = sqrt(v) / k;\nend",
        "for k in range(1, 7):\n    v = np.arange(1, k % 3 + 2)\n"
        "    w = np.sqrt(v) / k<<| + 1e-9 * (k == 2) * (v == 3)>>",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), IN_A_LOOP.values(), ids=IN_A_LOOP)
def test_one_wrong_pass(pair, matlab, python):
    assert pair(matlab, python).rejects(strict=True).verdict == "diverged"


WITHOUT_A_PARTNER = {
    "a result that is not assigned": (
        "r = f([1.5 2.25 7.1]);\nfunction r = f(x)\nz = x - mean(x);\nz = z / std(z);\nr = sum(z > 0);\nend",
        "def f(x):\n    z = x - x.mean()\n    <<z = |>>z / z.std(ddof=1)\n    r = np.sum(z > 0)\n    return r\n"
        "r = f(np.array([1.5, 2.25, 7.1]))",
    ),
    "a counter outside its loop": (
        "r = f(7.3);\nfunction x = f(a)\nx = a;\nit = 0;\nwhile abs(x * x - a) > 1e-9 && it < 50\n"
        " x = (x + a / x) / 2;\n it = it + 1;\nend\nend",
        "def f(a):\n    x = a\n    it = 0\n    while abs(x * x - a) > 1e-9 and it < 50:\n        x = (x + a / x) / 2\n"
        "    <<    it|it>> = it + 1\n    return x\nr = f(7.3)",
    ),
    "an output that is returned at once": (
        "r = cost([1.5 2.2]) < cost([3 4.5]);\nfunction c = cost(x)\nc = sqrt(mean(x .^ 2));\nend",
        "def cost(x):\n    return np.sqrt(np.<<mean|sum>>(x**2))\n"
        "r = cost(np.array([1.5, 2.2])) < cost(np.array([3, 4.5]))",
    ),
    "texts of the other branch": (
        "r = f(2.5) + f(-1.25);\nfunction y = f(x)\nif x > 0\n tag = 'up';\nelse\n tag = 'down';\nend\ny = x ^ 2;\nend",
        "def f(x):\n    if <<x|-x>> > 0:\n        tag = 'up'\n    else:\n        tag = 'down'\n    y = x**2\n"
        "    return y\nr = f(2.5) + f(-1.25)",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), WITHOUT_A_PARTNER.values(), ids=WITHOUT_A_PARTNER)
def test_what_a_functions_variable_ends_with_must_agree(pair, matlab, python):
    pair(matlab, python).rejects(strict=True)
