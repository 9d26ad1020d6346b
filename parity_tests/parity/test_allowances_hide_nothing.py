"""For each thing that the harness forgives, a mistake that looks like it."""

import pytest

pytestmark = pytest.mark.octave

DATA = (
    "x = [1.5 2.25 4.75 8.5];\nA = [4.5 1.25 0.5; 2.5 3.75 1.5; 0.25 1.75 6.5];\nm = mean(x);\n",
    "import time\nimport matplotlib.pyplot as plt\nimport scipy.linalg as sl\nx = np.array([1.5, 2.25, 4.75, 8.5])\n"
    "A = np.array([[4.5, 1.25, 0.5], [2.5, 3.75, 1.5], [0.25, 1.75, 6.5]])\nm = x.mean()\n",
)

CLOCK = {
    "column beside a timing column": (
        "R = zeros(2, 2);\nfor i = 1:2\n tic;\n R(i, 1) = x(i)^2;\n R(i, 2) = toc;\nend",
        "R = np.zeros((2, 2))\nfor i in range(2):\n    t = time.time()\n    R[i, 0] = x[i] ** <<2|3>>\n"
        "    R[i, 1] = time.time() - t",
    ),
    "row of a result and a timing": (
        "tic;\nfor i = 1:2\n R(i, :) = [x(i)^2, toc];\nend",
        "t = time.time()\nR = np.zeros((2, 2))\nfor i in range(2):\n    R[i] = [x[i] ** <<2|3>>, time.time() - t]",
    ),
    "field beside a timing field": (
        "tic;\ns.v = sum(x);\ns.took = toc;\nr = s;\ny = r.v * 2;",
        "t = time.time()\ns = {}\ns['v'] = x.sum()\ns['took'] = time.time() - t\nr = s\ny = r['v'] * <<2|3>>",
    ),
    "field named like a timing field": (
        "tic;\nstats.t = toc;\nsim.t = x * 2;",
        "t0 = time.time()\nstats = {'t': time.time() - t0}\nsim = {'t': x * <<2|3>>}",
    ),
    "result of a function that also times": (
        "s = run_it(x);\ny = s.v * 2;\nfunction s = run_it(x)\ntic;\ns.v = sum(x);\ns.took = toc;\nend",
        "def run_it(x):\n    t = time.time()\n    return {'v': x.sum(), 'took': time.time() - t}\n"
        "s = run_it(x)\ny = s['v'] * <<2|3>>",
    ),
    "printed beside a timing": (
        "tic;\nfprintf('sum %.3f in %.3f s\\n', sum(x), toc);",
        "t = time.time()\nprint(f'sum {x.<<sum|max>>():.3f} in {time.time() - t:.3f} s')",
    ),
    "own function named time": ("y = time(x) * 2;\nfunction r = time(x)\nr = x / 3;\nend", "y = x / 3 * <<2|3>>"),
    "variable named time from eval": ("eval('time = x;');\ny = time(2) * 2;", "y = x[1] * <<2|3>>"),
    "seeded by the clock": ("rng(sum(100 * clock)); y = x * 2;", "y = x * <<2|3>>"),
    "read from a temporary file": (
        "f = [tempname '.mat'];\nsave(f, 'x');\nd = load(f);\ndelete(f);\ny = d.x * 2;",
        "y = x * <<2|3>>",
    ),
}
LAYOUT = {
    "nested list transposed": (
        "B = A * A;",
        "B = [[A[i] @ A[:, j] for <<j in range(3)] for i|i in range(3)] for j>> in range(3)]",
    ),
    "columns appended as rows": (
        "for i = 1:2\n B(:, i) = A(:, i) * 2;\nend\ny = B(1, 2);",
        "B = []\nfor i in range(2):\n    B.append(A[:, i] * 2)\ny = B<<[1][0]|[0][1]>>",
    ),
    "square result of a transposed operand": ("B = A * 2;\nC = B + 1;", "B = <<A|A.T>> * 2\nC = B + 1"),
    "transposed, and its trace right": (
        "B = A * A;\nt = trace(B);\ndisp(B)",
        "B = (A @ A)<<|.T>>\nt = np.trace(B)\nprint(B)",
    ),
    "another shape, its sum right": (
        "B = A * A;\nt = sum(B(:));\nsave('out.mat', 'B');",
        "B = <<A @ A|(A @ A).sum(0)>>\nt = B.sum()\nnp.save('out.npy', B)",
    ),
    "other values, its size right": ("y = x * 2;\nn = numel(y);", "y = x * <<2|3>>\nn = len(y)"),
    "None and its size from elsewhere": (
        "y = x * 2;\nn = numel(y);\ndisp(y)",
        "y = <<x * 2|None>>\nn = len(x)\nprint(y)",
    ),
    "name given another variable's value": ("y = x * 2;", "y = x * 2\n<<z|y>> = x"),
    "right value kept under another name": ("y = x * 2;", "y = x * <<2|3>>\nspare = x * 2"),
    "only the middle of a history wrong": (
        "for i = 1:4\n h(i) = x(i)^2;\nend\nlast = h(end);",
        "h = x**2<<| * [1, 2, 1, 1]>>\nlast = h[-1]",
    ),
    "earlier entry spoiled afterwards": (
        "h = zeros(1, 4);\nfor i = 1:4\n h(i) = x(i)^2;\nend\nlast = h(end);\ndisp(h)",
        "h = np.zeros(4)\nfor i in range(4):\n    h[i] = x[i] ** 2\nh[0] += <<0|1>>\nlast = h[-1]\nprint(h)",
    ),
    "caller's array changed by a function": (
        "y = f(x);\ndisp(x)\nfunction v = f(v)\nv(1) = 0;\nend",
        "def f(v):\n    v = v<<.copy()|>>\n    v[0] = 0\n    return v\ny = f(x)\nprint(x)",
    ),
    "struct shared by two names": (
        "a.k = sum(x);\nb = a;\nb.k = 0;\ndisp(a.k)",
        "a = {'k': x.sum()}\nb = <<dict(a)|a>>\nb['k'] = 0\nprint(a['k'])",
    ),
    "rows of one shared list": ("B = zeros(2);\nB(1, 1) = m;", "B = <<[[0, 0], [0, 0]]|[[0, 0]] * 2>>\nB[0][0] = m"),
    "text beside a byte that is not UTF-8": (
        "s = [char(200) sprintf('%d', numel(x))];\nb = double(s);",
        "b = [200, <<52|53>>]",
    ),
}
POSITIONS = {
    "value that equals a position": (
        "v = [3 1 2];\nfor i = 1:3\n if v(i) > 2\n  best = v(i);\n end\nend",
        "v = [3, 1, 2]\nfor i in range(3):\n    if v[i] > 2:\n        best = v[i]<<| - 1>>",
    ),
    "length found by find": (
        "n = find(x > 4, 1);\nfprintf('%d samples\\n', n);",
        "n = np.argmax(x > 4)<< + 1|>>\nprint(n, 'samples')",
    ),
    "combinations counted": ("n = nchoosek(numel(x), 2);", "n = <<6|5>>"),
    "values found by find": (
        "[i, j, v] = find([0 3; 4 0]);\ny = x(i) - x(j);",
        "i, j = [1, 0], [0, 1]\nv = <<[4, 3]|[3, 2]>>\ny = x[i] - x[j]",
    ),
    "a position that is never a subscript": ("k = find(x > 2, 1);", "k = np.argmax(x > 2)<< + 1|>>"),
    "how many are taken": (
        "k = find(cumsum(x) > 8, 1);\ntop = max(A(1, 1:k));",
        "k = np.argmax(np.cumsum(x) > 8)<< + 1|>>\ntop = A[0, :k].max()",
    ),
    "passes until a limit": (
        "for k = 1:4\n if x(k) > 4\n  needed = k;\n  break\n end\nend\nfprintf('%d\\n', needed);",
        "for k in range(4):\n    if x[k] > 4:\n        needed = k<< + 1|>>\n        break\nprint(needed)",
    ),
    "sorted whole numbers": ("v = [3 1 2];\ns = sort(v);", "v = np.array([3, 1, 2])\ns = np.sort(v)<<| - 1>>"),
    "positions in two bases": ("k = find(x > 2);\ny = x(k(1));", "k = <<[1, 2, 3]|[1, 2, 4]>>\ny = x[k[0]]"),
}
NOISE = {
    "small jump at a threshold": (
        "t = [0.1 0.7 0.9];\ny = 1000 + 0.1 * (t >= 0.7);",
        "t = np.array([0.1, 0.7, 0.9])\ny = 1000 + 0.1 * (t <<>=|> >> 0.7)",
    ),
    "rounded to cents the other way": (
        "p = [1000.1 2000.7];\ny = floor(p * 10) / 10;",
        "p = np.array([1000.1, 2000.7])\ny = np.floor(p * 10<<| - 0.5>>) / 10",
    ),
    "remainder at its edge, by less than its step": (
        "t = [0.3 0.6 0.75];\ny = 1e3 + mod(t, 0.3);",
        "t = np.array([0.3, 0.6, 0.75])\ny = 1e3 + np.mod(t, 0.3)<<| + [0.2, 0.2, 0]>>",
    ),
    "remainder at its edge": (
        "t = [0.3 0.6 0.75];\ny = 1e3 + mod(t, 0.3);",
        "t = np.array([0.3, 0.6, 0.75])\ny = 1e3 + np.mod(t, 0.3)<<| + [0.2, 0, 0]>>",
    ),
    "small column of std": (
        "B = [x' * 1e9, x' * 1e-9];\ns = std(B);",
        "B = np.c_[x * 1e9, x * 1e-9]\ns = B.std(0, ddof=1)<<| * [1, 2]>>",
    ),
    "tail of a curve over linspace": (
        "y = exp(-linspace(0, 50, 6));",
        "y = np.exp(-np.linspace(0, 50, 6))<<|.round(17)>>",
    ),
    "small end of logspace": ("y = logspace(-15, 3, 4);", "y = np.logspace(-15, 3, 4)<<| * [2, 1, 1, 1]>>"),
    "guard added to a divisor": ("y = x ./ sum(x);", "y = x / (x.sum()<<| + 1e-10>>)"),
    "small term beside a large offset": (
        "t = 1.7e9 + x / 7;\nd = t(2) - t(1);",
        "t = 1.7e9 + x / 7\nd = t[1] - t[0]<<| + 1e-2>>",
    ),
    "forward for central difference": (
        "h = 1e-5;\ng = (exp(m + h) - exp(m - h)) / (2 * h);",
        "h = 1e-5\ng = (np.exp(m + h) - np.exp(<<m - h)) / (2 * h)|m)) / h>>",
    ),
    "double for single is no licence": ("y = single(x) / 3;", "y = x.astype(np.float32) / <<3|3.0003>>"),
    "small drift in every pass": (
        "s = 1;\nfor i = 1:2000\n s = s + 1e-14 * m;\nend\ny = (s - 1) * 1e10;",
        "s = 1\nfor i in range(2000):\n    s = s <<+|->> 1e-14 * m\ny = (s - 1) * 1e10",
    ),
    "singular system": (
        "S = A(:, [1 2 2]);\nw = pinv(S) * x(1:3)';",
        "S = A[:, [0, 1, 1]]\nw = np.linalg.pinv(S) @ x[:3]<<| + [0, 1, -1]>>",
    ),
    "statement that also draws": ("y = x + 1e-3 * randn(1, 4);", "y = x + <<1e-3|1.001e-3>> * np.random.randn(4)"),
    "function that draws, not paired": (
        "y = f(x);\nfunction r = f(v)\nr = v + 1e-5 * randn(1, 4);\nend",
        "y = x + <<1e-5|2e-5>> * np.random.randn(4)",
    ),
}
REPLAY = {
    "draw hoisted out of its loop": (
        "for i = 1:4\n y(i) = x(i) + randn;\nend",
        "e = np.random.randn(<<4|1>>)\ny = x + e",
    ),
    "one noise for two": (
        "a = randn(1, 4);\nb = randn(1, 4);\ny = a + b;",
        "a = np.random.randn(4)\nb = <<np.random.randn(4)|a>>\ny = a + b",
    ),
    "vector for a square of draws": ("y = mean(mean(rand(3)));", "y = np.random.rand(<<3, 3|3>>).mean()"),
    "die from 0": ("k = randi(6, 1, 5);\ndisp(k)", "k = np.random.randint(<<1, 7|0, 6>>, 5)\nprint(k)"),
    "bits from 1": ("b = randi([0 1], 1, 9);", "b = np.random.randint(<<0, 2|1, 3>>, 9)"),
    "weights given to choice": (
        "k = randi(4, 1, 9);\ny = x(k);",
        "y = np.random.choice(x, 9<<|, p=[0.7, 0.1, 0.1, 0.1]>>)",
    ),
    "endpoint included": (
        "k = randi(3, 1, 9);\ny = x(k);",
        "k = np.random.default_rng().integers(3, size=9<<|, endpoint=True>>)\ny = x[k]",
    ),
    "rare event with another chance": (
        "n = 0;\nfor i = 1:5\n n = n + m * (rand < 0.5);\nend",
        "n = 0\nfor i in range(5):\n    n = n + m * (np.random.rand() <<<|> >> 0.5)",
    ),
    "two generators with one seed": (
        "a = randn(1, 4);\nb = randn(1, 4);\ny = a - b;",
        "a = np.random.default_rng(1).normal(size=4)\nb = np.random.default_rng(<<2|1>>).normal(size=4)\ny = a - b",
    ),
    "draws in single precision": (
        "y = rand(1, 4);\nz = y * 2;",
        "y = np.random.default_rng().random(4<<|, dtype=np.float32>>)\nz = y * 2",
    ),
    "left eigenvectors": ("[V, D] = eig(A);", "D, V = sl.eig(A<<|, left=True, right=False>>)"),
    "other triangle": ("C = A + A';\n[V, D] = eig(C);", "C = A + A.T\nD, V = np.linalg.eigh(<<C|np.triu(C)>>)"),
    "inverse generalised problem": ("[V, D] = eig(A + A', A * A');", "D, V = sl.eigh(A + A.T, A @ A.T<<|, type=2>>)"),
    "second matrix left out": ("[V, D] = eig(A + A', A * A');", "D, V = sl.eigh(A + A.T<<, A @ A.T|>>)"),
    "svd told that it is symmetric": (
        "[U, S, V] = svd(A);",
        "U, S, Vt = np.linalg.svd(A<<|, hermitian=True>>)\nV = Vt.T",
    ),
    "qr with pivoting": ("[Q, R] = qr(A);", "Q, R = sl.qr(A<<|, pivoting=True>>)[:2]"),
    "null space with a loose limit": ("N = null(A(1:2, :));", "N = sl.null_space(A[:2]<<|, rcond=0.9>>)[:, :1]"),
    "smallest for largest": (
        "t = sum(eigs(sparse(diag(1:30)), 2));",
        "from scipy.sparse.linalg import eigsh\n"
        "D, V = eigsh(np.diag(np.arange(1.0, 31)), 2, which='<<LM|SM>>')\nt = D.sum()",
    ),
    "eigenvalues sorted without their vectors": (
        "[V, D] = eig(A);\n[d, k] = sort(diag(D), 'descend');\nV = V(:, k);",
        "D, V = np.linalg.eig(A)\nk = np.argsort(-D)\nd = D[k]\nV = V<<[:, k]|>>",
    ),
    "order that only replay supplies": (
        "[V, D] = eig(A);\n[~, k] = max(diag(D));\nv = V(:, k);",
        "D, V = np.linalg.eig(A)\nv = V[:, <<np.argmax(D)|0>>]",
    ),
}
SHOWN = {
    "another known variable": (
        "s = std(x);\nfprintf('spread: %.3f\\n', s);",
        "s = x.std(ddof=1)\nprint('sd', <<s|m>>)",
    ),
    "fraction for per cent": ("fprintf('%.1f%%\\n', 100 * mean(x > 2));", "print(f'{np.mean(x > 2):.1<<%|f>>}')"),
    "complex number": ("disp(m + 2i)", "print(m <<+|->> 2j)"),
    "matrix transposed": ("disp(A * A)", "print((A @ A)<<|.T>>)"),
    "vector reversed": ("disp(x / 3)", "print(x<<|[::-1]>> / 3)"),
    "long array": ("disp((1:2000) * m)", "print(np.arange(1, 2001) * m * <<1|2>>)"),
    "through sprintf": ("disp(sprintf('%.3f', m / 3))", "print(f'{m / <<3|4>>:.3f}')"),
    "image transposed": ("imagesc(A * A)", "plt.imshow((A @ A)<<|.T>>)"),
    "bars": ("bar(x / 3)", "plt.bar([1, 2, 3, 4], x / <<3|4>>)"),
    "scatter": ("scatter(x, x / 3)", "plt.scatter(x, x / <<3|4>>)"),
    "x left out": ("plot(x, x / 3)", "plt.plot(<<x, |>>x / 3)"),
    "logarithm taken twice": ("semilogy(x, x / 3)", "plt.semilogy(x, <<x / 3|np.log10(x / 3)>>)"),
    "one series twice": ("plot(x, x / 3, x, x / 5)", "plt.plot(x, x / 3, x, x / <<5|3>>)"),
    "surface": (
        "surf(A * A)",
        "X, Y = np.meshgrid([1, 2, 3], [1, 2, 3])\n"
        "plt.figure().add_subplot(projection='3d').plot_surface(X, Y, A <<@|*>> A)",
    ),
    "contour": ("contour(A * A)", "plt.contour(A <<@|*>> A)"),
}


def each_of(table):
    return pytest.mark.parametrize("texts", table.values(), ids=[name.replace(" ", "_") for name in table])


@pytest.fixture
def rejects(pair):
    return lambda matlab, python: pair(DATA[0] + matlab + "\n", DATA[1] + python + "\n").rejects()


@each_of(CLOCK)
def test_a_clock_reading_excuses_only_itself(rejects, texts):
    rejects(*texts)


@each_of(LAYOUT)
def test_another_layout_or_name_excuses_no_wrong_result(rejects, texts):
    rejects(*texts)


def test_the_columns_of_a_square_intermediate_kept_as_rows_are_a_doubt(pair):
    both = pair(
        DATA[0] + "for i = 1:3\n B(:, i) = A(:, i) * 2;\nend\ny = B(1, 2);",
        DATA[1] + "B = []\nfor i in range(3):\n    B.append(A[:, i] * 2)\ny = B<<[1][0]|[0][1]>>",
    )
    assert both.matches_as_advised() == ["B"]
    assert both.wrong().verdict == "diverged"


@each_of(POSITIONS)
def test_only_a_position_may_be_one_less(rejects, texts):
    rejects(*texts)


@each_of(NOISE)
def test_only_rounding_is_noise(rejects, texts):
    rejects(*texts)


@each_of(REPLAY)
def test_replay_supplies_only_what_is_free(rejects, texts):
    rejects(*texts)


@each_of(SHOWN)
def test_what_is_shown_must_agree(rejects, texts):
    rejects(*texts)
