"""Where MATLAB and NumPy differ in meaning, and so why a faithful Python line reads as it does.

Each note is true of the two languages whatever the port says, so it also stands beside a wrong line.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from pyport.parity.fixes.traps import TRAPS
from pyport.parity.source.model import Expression
from pyport.report.alignment.statement import Statement


@dataclass(frozen=True)
class Usage:
    """What a MATLAB statement uses. `python` is the text beside it."""

    statement: Statement
    calls: set[str]
    operators: set[str]
    subscripts: list[Expression]
    python: str

    def joins(self) -> bool:
        pieces = [part for term in self.statement.value.walk() if term.kind == "list" for part in term.children]
        return len(pieces) > 1 and any(word in self.python for word in ("stack(", "concatenate(", "np.r_", "np.c_"))

    def ranges(self) -> bool:
        return any(term.kind == "range" for term in self.statement.terms())


@dataclass(frozen=True)
class Difference:
    """Code in `note` stands between backticks. A `trap` gives wrong numbers silently, so it is repeated."""

    topic: str
    note: str
    applies: Callable[[Usage], object]
    trap: bool = False


def differences(matlab: Statement, python: Statement, variables: Collection[str]) -> list[Difference]:
    terms = matlab.terms()
    usage = Usage(
        matlab,
        calls={term.text for term in terms if term.kind == "call" and term.text not in variables},
        operators={term.text for term in terms if term.kind == "operator"},
        subscripts=[part for term in terms for part in _subscripts(term, variables)],
        python=python.text,
    )
    return [difference for difference in DIFFERENCES if difference.applies(usage)]


def _subscripts(term: Expression, variables: Collection[str]) -> tuple[Expression, ...]:
    """A variable that another file of the script sets looks like a call."""
    if term.kind == "call" and term.text in variables:
        return term.children
    return term.children[1:] if term.kind == "index" else ()


def _calls(*names: str) -> Callable[[Usage], object]:
    return lambda usage: usage.calls.intersection(names)


def _is_field(term: Expression) -> bool:
    return term.kind == "field" or (term.kind == "name" and "." in term.text)


def _uses(*operators: str) -> Callable[[Usage], object]:
    return lambda usage: usage.operators.intersection(operators)


def _of_trap(topic: str, applies: Callable[[Usage], object], trap: bool = False) -> Difference:
    return Difference(topic, TRAPS[topic].note, applies, trap)


DIFFERENCES = [
    _of_trap(
        "n - 1",
        _calls("std", "var"),
        trap=True,
    ),
    _of_trap(
        "cov",
        _calls("cov"),
        trap=True,
    ),
    _of_trap(
        "column-major",
        lambda usage: "reshape" in usage.calls and ("reshape" in usage.python or "ravel" in usage.python),
        trap=True,
    ),
    Difference(
        "A(:)",
        '`A(:)` stacks the columns of `A` into one. For a matrix, that is `A.ravel(order="F")`.',
        lambda usage: any(
            term.kind in ("index", "call") and [part.kind for part in term.children[term.kind == "index" :]] == ["all"]
            for term in usage.statement.terms()
        ),
    ),
    _of_trap(
        "backslash",
        _uses("\\"),
        trap=True,
    ),
    _of_trap(
        "slash",
        lambda usage: "/" in usage.operators and "mrdivide" in usage.python,
        trap=True,
    ),
    _of_trap(
        "eig",
        _calls("eig"),
        trap=True,
    ),
    _of_trap(
        "svd",
        _calls("svd"),
        trap=True,
    ),
    _of_trap(
        "chol",
        _calls("chol"),
        trap=True,
    ),
    _of_trap(
        "round",
        _calls("round"),
        trap=True,
    ),
    _of_trap(
        "sort",
        _calls("sort"),
    ),
    Difference(
        "position of an extreme",
        "The second output of `max` or `min` is a position, from 1. NumPy's `argmax` and `argmin` give it from 0.",
        lambda usage: usage.statement.value.text in ("max", "min") and usage.statement.target.kind == "list",
    ),
    Difference(
        "larger of two",
        "`max(a, b)` and `min(a, b)` compare element by element, which is `np.maximum` and `np.minimum`. The second "
        "argument of `np.max` is an axis.",
        lambda usage: usage.calls & {"max", "min"} and ("maximum(" in usage.python or "minimum(" in usage.python),
    ),
    _of_trap(
        "dimensions",
        _calls("mean", "sum", "cumsum", "median"),
    ),
    _of_trap(
        "matrix product",
        lambda usage: "*" in usage.operators and "@" in usage.python,
    ),
    Difference(
        "outer product",
        "A column times a row is a matrix. NumPy's 1-D vectors are neither, so `@` would give one number: `np.outer` "
        "gives the matrix.",
        lambda usage: "*" in usage.operators and "outer(" in usage.python,
    ),
    Difference(
        "element by element",
        "The dotted operators `.*`, `./` and `.^` are Python's plain `*`, `/` and `**`.",
        _uses(".*", "./", ".^"),
    ),
    Difference(
        "power",
        "`^` is `**` on a number, and `np.linalg.matrix_power` on a matrix. Python's `^` is exclusive or.",
        _uses("^"),
    ),
    _of_trap(
        "transpose",
        lambda usage: "'" in usage.operators and ".T" in usage.python,
    ),
    Difference(
        "1-D vectors",
        "A MATLAB vector is a row or a column, and `'` turns one into the other. A 1-D NumPy array is neither, so it "
        "needs no transpose.",
        lambda usage: "'" in usage.operators and not any(word in usage.python for word in (".T", "outer(", "reshape(")),
    ),
    _of_trap(
        "1-based",
        lambda usage: usage.subscripts,
    ),
    Difference(
        "end",
        "`x(end)` is the last element, `x[-1]`.",
        lambda usage: any(term.kind == "end" for term in usage.statement.terms()),
    ),
    _of_trap(
        "ranges",
        lambda usage: usage.ranges() and usage.statement.kind != "for",
    ),
    Difference(
        "loop counter",
        "`for i = 1:n` counts 1 to n, and `range(n)` 0 to n - 1. The same index then reaches the same element; where "
        "the count itself is wanted, Python needs `i + 1`.",
        lambda usage: usage.ranges() and usage.statement.kind == "for",
    ),
    Difference(
        "joining",
        "In brackets, a space or comma joins side by side (`np.hstack`, or `np.column_stack` for 1-D vectors), and a "
        "semicolon one above another (`np.vstack`).",
        Usage.joins,
    ),
    _of_trap(
        "new axis",
        lambda usage: any(word in usage.python for word in (", None]", "newaxis", "keepdims")),
    ),
    Difference(
        "size",
        "`size(A, 1)` is `A.shape[0]`, the number of rows. NumPy's `A.size` is MATLAB's `numel(A)`.",
        _calls("size", "numel"),
    ),
    Difference(
        "shape as a tuple",
        "NumPy takes a shape as one tuple: `zeros(m, n)` is `np.zeros((m, n))`. `np.zeros(n)` is a vector, where "
        "MATLAB's `zeros(n)` is n x n.",
        _calls("zeros", "ones"),
    ),
    _of_trap("repmat", _calls("repmat")),
    Difference("permute", "`permute(A, [2 1 3])` is `A.transpose(1, 0, 2)`: axes count from 0 too.", _calls("permute")),
    Difference(
        "linear index",
        "MATLAB needs `sub2ind` to pick one element for each pair of subscripts, as `A(i, j)` would give every "
        "combination. NumPy's `A[i, j]` pairs two index arrays up by itself.",
        _calls("sub2ind"),
    ),
    _of_trap(
        "find",
        _calls("find"),
    ),
    Difference(
        "integers",
        "Arithmetic on 8-bit pixels stops at 255 in MATLAB and wraps round to 0 in NumPy, so both convert to floating "
        "point first.",
        lambda usage: "double" in usage.calls and "float" in usage.python,
    ),
    Difference(
        "random draws",
        "The two languages draw different numbers from one seed. For this check, the port was given Octave's draws.",
        _calls("rand", "randn", "randi", "randperm"),
    ),
    _of_trap(
        "copies",
        lambda usage: any(word in usage.python for word in (".copy()", "deepcopy(", " | {")),
    ),
    Difference(
        "struct",
        'A struct becomes a dict: `s.name` is `s["name"]`.',
        lambda usage: (
            ("struct" in usage.calls or any(map(_is_field, usage.statement.terms())))
            and any(word in usage.python for word in ('["', "['", "{"))
        ),
    ),
    Difference(
        "function handle",
        "`@(x) ...` is a `lambda`. It keeps the values that other variables had when it was made; a `lambda` looks "
        "them up each time that it is called.",
        lambda usage: any(term.kind == "lambda" for term in usage.statement.terms()),
    ),
    Difference(
        "outputs",
        "A MATLAB function names its outputs in its first line, and gives their values at `end`. Python lists them in "
        "a `return`.",
        lambda usage: usage.statement.kind == "function" and usage.statement.target.children,
    ),
    Difference(
        "reserved name",
        "The name is a keyword or a builtin in Python, so it takes a trailing underscore.",
        lambda usage: any(f"{name}_" in usage.python.replace(",", " ").split() for name in usage.statement.names),
    ),
]
