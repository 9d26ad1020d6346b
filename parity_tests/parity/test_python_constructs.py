"""Odd but valid Python: a right port passes, and a wrong one is named at its line."""

import pytest

pytestmark = pytest.mark.octave

REFERENCE = "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\ny = x - m;\n"
X = "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
M = X + "m = x.mean()\n"
Y = "y = x <<-|+>> m\n"
BODY = "    " + (M + Y).replace("\n", "\n    ").rstrip(" ")

PORTS = {
    "main guard": "if __name__ == '__main__':\n" + BODY,
    "main function": "def main():\n" + BODY + "if __name__ == '__main__':\n    main()",
    "main with argparse and exit": (
        "import argparse, sys\ndef main(argv=None):\n    args = argparse.ArgumentParser().parse_args(argv)\n"
    )
    + BODY
    + "    return 0\nsys.exit(main())",
    "async main": "import asyncio\nasync def main():\n" + BODY + "asyncio.run(main())",
    "method": "class Job:\n  def run(self):\n" + BODY + "Job().run()",
    "with block": "with np.errstate(all='raise'):\n" + BODY,
    "try finally": "try:\n" + BODY + "except* ValueError:\n    pass\nfinally:\n    done = True",
    "for else": "for _ in ():\n    pass\nelse:\n" + BODY,
    "annotations": X + "z: int\nm: float = x.mean()\ny: 'np.ndarray' = x <<-|+>> m",
    "chained assignment": X + "m = centre = x.mean()\nz = y = x <<-|+>> m",
    "starred target": X + "m, *rest = x.mean(), 1, 2\n[y, (a, b)] = x <<-|+>> m, (1, 2)",
    "walrus": X + "y = x <<-|+>> (m := x.mean())",
    "semicolons": X + "m = x.mean(); y = x <<-|+>> m",
    "statement over lines": M + "y = (x <<-|+>>\n     m\n)",
    "augmented assignment": M + "y = x.copy()\ny <<-|+>>= m",
    "ufunc with out": M + "y = np.empty_like(x)\nnp.<<subtract|add>>(x, m, out=y)",
    "comprehension that reuses names": M + "z = [m for m in x]\ny = [x <<-|+>> m for x in x]",
    "list filled by a loop": M + "y = []\nfor v in x:\n    y.append(v <<-|+>> m)",
    "list filled by +=": M + "y = []\nfor v in x:\n    y += [v <<-|+>> m]",
    "tuple": M + "y = tuple(x <<-|+>> m)",
    "deque": "from collections import deque\n" + M + "y = deque(x <<-|+>> m)",
    "array module": "import array\n" + M + "y = array.array('d', x <<-|+>> m)",
    "np.matrix": M + "y = np.matrix(x) <<-|+>> m",
    "object array": M + "y = x.astype(object) <<-|+>> m",
    "long double": M + "y = x.astype(np.longdouble) <<-|+>> m",
    "big-endian array": M + "y = (x <<-|+>> m).astype('>f8')",
    "read-only array": X + "x.flags.writeable = False\nm = x.mean()\n" + Y,
    "fraction": "from fractions import Fraction\n" + X + "m = Fraction(x.<<mean|sum>>())\ny = x - float(m)",
    "decimal": "from decimal import Decimal\n" + X + "m = Decimal(x.<<mean|sum>>())\ny = x - float(m)",
    "pandas": (
        "import pandas as pd\n"
        "x = pd.Series([1.5, 2.25, 4.75, 8.5], index=list('abcd'))\n"
        "m = x.<<mean|sum>>()\n"
        "y = x.sub(m).to_frame('y')"
    ),
    "star import": "from numpy import *\nx = array([1.5, 2.25, 4.75, 8.5])\nm = mean(x)\n" + Y,
    "star import of pylab": "from pylab import *\nx = array([1.5, 2.25, 4.75, 8.5])\nm = mean(x)\n"
    + Y
    + "plot(y)\nshow()",
    "generator": M
    + "def each():\n    for v in x:\n        w = v\n        yield w\ny = np.fromiter(each(), float) <<-|+>> m",
    "generator left unfinished": (
        "def count():\n    n = 0\n    while True:\n        n += 1\n        yield n\ng = count()\nnext(g)\n"
    )
    + M
    + "next(g)\n"
    + Y,
    "decorator": (
        "import functools\n"
        "@functools.cache\n"
        "def one(k, /, *, j=1):\n"
        "    'Doc.'\n"
        "    return k * j\n"
        "assert one.__doc__ == 'Doc.' and one(1) == 1\n"
    )
    + M
    + Y,
    "context manager": (
        "import contextlib\n@contextlib.contextmanager\ndef timer():\n    t = 0\n    yield t\nwith timer() as t:\n"
    )
    + BODY,
    "closure": (
        "def make():\n"
        "    n = 0\n"
        "    def up():\n"
        "        nonlocal n\n"
        "        n += 1\n"
        "        return n\n"
        "    return up\n"
        "make()()\n"
    )
    + M
    + Y,
    "dataclass": (
        "from dataclasses import dataclass, field\n"
        "@dataclass(frozen=True, slots=True)\n"
        "class P:\n"
        "    k: float = 1.0\n"
        "    v: list = field(default_factory=list)\n"
        "p = P()\n"
    )
    + M
    + Y,
    "enum and named tuple": (
        "import enum, typing\nclass K(enum.Enum):\n    A = 1\nclass P(typing.NamedTuple):\n    k: K = K.A\np = P()\n"
    )
    + M
    + Y,
    "private names and super": (
        "class A:\n"
        "    def __init__(self):\n"
        "        self.__k = 1\n"
        "        __j = 2\n"
        "class B(A):\n"
        "    def __init__(self):\n"
        "        super().__init__()\n"
        "b = B()\n"
    )
    + M
    + Y,
    "setter that counts": (
        "class A:\n"
        "    n = 0\n"
        "    def __setitem__(self, k, v):\n"
        "        A.n += 1\n"
        "    def __getitem__(self, k):\n"
        "        A.n += 100\n"
        "a = A()\n"
        "a[0] = 1\n"
        "assert A.n == 1\n"
    )
    + M
    + Y,
    "index with a side effect": "it = iter(range(4))\n"
    + M
    + "y = np.zeros(4)\nfor v in x:\n    y[next(it)] = v <<-|+>> m",
    "object that refuses to be read": (
        "class A:\n"
        "    def __getattr__(self, k):\n"
        "        raise RuntimeError\n"
        "    def __repr__(self):\n"
        "        raise RuntimeError\n"
        "a = A()\n"
    )
    + M
    + Y,
    "list that holds itself": "a = []\na.append(a)\nd = {}\nd['d'] = d\n" + M + Y,
    "ragged list and huge integer": (
        "a = [[1, 2], [3], 'k', None, {1}, b'x']\nn = 10**400\nr = range(10**12)\nd = {(1, 2): 3, 4: 5}\n"
    )
    + M
    + Y,
    "dates and records": (
        "a = np.array(['2020-01-01'], 'datetime64[D]')\nb = np.zeros(2, [('u', float), ('v', 'U2')])\nb['u'] = 1\n"
    )
    + M
    + Y,
    "broadcast view of great size": "a = np.broadcast_to(1.0, (10**6, 10**6))\n" + M + Y,
    "deleted names": X + "t = x.sum()\nm = t / 4\ndel t\n" + Y + "del x",
    "shadowed built-ins": "len = 4\nlocals = globals = type = list = id = 0\n" + M + Y,
    "own print": "def print(*a):\n    pass\n" + M + "print(7)\n" + Y,
    "exec": X + "exec('m = x.mean()')\n" + Y,
    "locals hold no stranger": (
        "def f(a):\n"
        "    for i in range(1):\n"
        "        b = a\n"
        "    return sorted(locals())\n"
        "assert f(1) == ['a', 'b', 'i']\n"
    )
    + M
    + Y,
    "pickled own class": "import pickle\nclass P:\n    pass\np = pickle.loads(pickle.dumps(P()))\n" + M + Y,
    "deep recursion": "def down(n):\n    r = down(n - 1) if n else 0\n    return r\ndown(700)\n" + M + Y,
    "thread pool": (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "def same(v):\n"
        "    for i in range(200):\n"
        "        w = v\n"
        "    return w\n"
    )
    + M
    + "with ThreadPoolExecutor(4) as pool:\n    y = np.array(list(pool.map(same, x))) <<-|+>> m",
    "process pool": "import multiprocessing\ndef same(v):\n    w = v\n    return w\n"
    + M
    + "with multiprocessing.get_context('fork').Pool(1) as pool:\n    y = np.array(pool.map(same, x)) <<-|+>> m",
    "vectorize": "@np.vectorize\ndef same(v):\n    w = v\n    return w\n" + M + "y = same(x) <<-|+>> m",
    "logging and stderr": (
        "import logging, sys\n"
        "logging.getLogger('port').debug('%d', 1)\n"
        "print('note', file=sys.stderr, flush=True)\n"
        "sys.stdout.reconfigure(encoding='utf-8')\n"
    )
    + M
    + Y,
    "waits for Enter": M + Y + "input('Press Enter')",
    "generator in a type": (
        "def f(rng: np.random.Generator | None = None):\n"
        "    return isinstance(rng, np.random.Generator)\n"
        "assert f(np.random.default_rng(0))\n"
    )
    + M
    + Y,
    "generator handed to SciPy": (
        "from scipy import stats\nd = stats.norm(0, 1)\nd.random_state = np.random.default_rng(0)\n"
    )
    + M
    + Y,
    "figure in full dress": (
        "import matplotlib\n"
        "matplotlib.use('Agg')\n"
        "import matplotlib.pyplot as plt\n"
        "plt.rcParams['font.size'] = 9\n"
        "plt.style.use('ggplot')\n"
    )
    + M
    + Y
    + "fig, (a, b) = plt.subplots(1, 2, figsize=(4, 3))\nline, = a.plot(y)\nlo, hi = a.get_ylim()\n"
    "a.spines['top'].set_visible(False)\nfig.colorbar(b.imshow([y], cmap=plt.cm.gray), ax=b)\n"
    "for ax in fig.axes:\n    ax.set(xlim=(0, hi - lo))\nplt.tight_layout()\nplt.show()",
    "names outside ASCII": X + "μ = x.mean()\nm = μ\n" + Y,
    "form feed": M + "\f\n" + Y,
}


@pytest.mark.parametrize("name", PORTS, ids=lambda name: name.replace(" ", "_"))
def test_construct(pair, name):
    pair(REFERENCE, PORTS[name] + "\n").proves(timeout=20)


def test_a_future_import_stays_first(pair):
    both = pair(REFERENCE, "")
    both.port.write_text('"""Doc."""\nfrom __future__ import annotations\nimport numpy as np\n' + M + "y = x - m")
    both.matches()
