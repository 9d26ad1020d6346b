"""Whether a mutant changes a value, decided with no help from the harness or from Octave.

The port and the mutant run in plain Python on the same draws. They differ in one statement, so it is enough to watch
what that statement gives. An `if`, a loop's range and a preallocation give no value that counts in itself: they are
judged by what the file's other assignments write, and by its final results.
"""

import ast
import copy
import re
import sys
import warnings
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from types import SimpleNamespace
from typing import Any, Literal
from unittest import mock

import numpy as np

from pyport.parity import Differently
from pyport.suite.pair import Pair

Outcome = Literal["changes a value", "raises an error", "changes nothing"]
ROUNDING = 1e-11
NO_VALUE_OF_ITS_OWN = re.compile(r"\s*((if|elif|while|for) |\w+ = np\.(zeros|empty)\([\w.,()\[\]+*=\" -]*\)(  #.*)?$)")


class _Differs(BaseException):
    """Ends the mutant's run at the first difference, so that one that would never end does."""


def results_of(pair: Pair, source: str, line: int) -> list[Any]:
    """What the statement on that line gives each time that it runs."""
    results = []
    _run(pair, source, line, lambda value: results.append(_snapshot(value)))
    return results


def outcome(pair: Pair, mutated: str, line: int, expected: list[Any]) -> Outcome:
    remaining = iter(expected)

    def compare(value):
        if not _same(_snapshot(value), next(remaining, _Differs)):
            raise _Differs

    try:
        _run(pair, mutated, line, compare)
    except _Differs:
        return "changes a value"
    except Exception:
        return "raises an error"
    return "changes nothing" if next(remaining, _Differs) is _Differs else "changes a value"


def _run(pair: Pair, source: str, line: int, observe) -> None:
    def probe(value):
        observe(value)
        return value

    by_consequences = bool(NO_VALUE_OF_ITS_OWN.match(pair.port.read_text(encoding="utf-8").splitlines()[line - 1]))
    # What np.empty leaves in an array would differ between any two runs.
    tree = _Probes(line, by_consequences).visit(ast.parse(source.replace("np.empty(", "np.zeros(")))
    code = compile(ast.fix_missing_locations(tree), str(pair.port), "exec")
    namespace = {"__name__": "port", "__probe__": probe}
    with _seeded_draws(), redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
        exec(code, namespace)
        if pair.is_function:
            arguments = [each.python if isinstance(each, Differently) else each for each in pair.args]
            results = namespace[pair.reference.stem](*copy.deepcopy(arguments))
        else:
            results = {name: value for name, value in namespace.items() if not name.startswith("__")}
    if by_consequences:
        observe(results)


@contextmanager
def _seeded_draws():
    """Uniform draws are those of Octave's generator at seed 0, since what a mutant changes can depend on them."""
    stream = np.random.RandomState([0])
    generator = SimpleNamespace(random=lambda shape: stream.random_sample(np.prod(shape)).reshape(shape, order="F"))
    np.random.seed(0)
    # Imported afresh, the ported functions make their generators by this constructor.
    loaded = _unload_functions()
    try:
        with mock.patch("numpy.random.default_rng", lambda: generator):
            yield
    finally:
        _unload_functions()
        sys.modules.update(loaded)


def _unload_functions() -> dict[str, Any]:
    """Only ours: a library such as SciPy does not survive being imported twice."""
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("pyport.functions.")}


class _Probes(ast.NodeTransformer):
    """Hands the result of the statement on one line, or of all the others, to `__probe__`. Takes out the drawing."""

    def __init__(self, line: int, by_consequences: bool) -> None:
        self.line, self.by_consequences = line, by_consequences

    def visit(self, node):
        if not isinstance(node, ast.stmt | ast.Module):
            return node
        self.generic_visit(node)
        if self.by_consequences and isinstance(node, ast.Assign | ast.AugAssign) and node.lineno != self.line:
            return [node, ast.Expr(_probe(ast.Tuple(_targets(node))))]
        if not self.by_consequences and getattr(node, "lineno", None) == self.line:
            return _probed(node)
        return ast.Pass() if ast.unparse(node).startswith(("plt.", "import matplotlib")) else node


def _probed(node: ast.stmt) -> ast.stmt | list[ast.stmt]:
    match node:
        case ast.Return(value=value):
            return ast.Return(_probe(value))
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name) as changed))) if name != "plt":
            return [node, ast.Expr(_probe(changed))]
        case ast.Expr(value=ast.Call(args=shown)):
            return ast.Expr(_probe(ast.Tuple(shown)))
    return [node, ast.Expr(_probe(ast.Tuple([whole for target in _targets(node) for whole in _wholes(target)])))]


def _probe(expression: ast.expr) -> ast.expr:
    return ast.parse(f"__probe__({ast.unparse(expression)})", mode="eval").body


def _targets(assignment: ast.stmt) -> list[ast.expr]:
    return assignment.targets if isinstance(assignment, ast.Assign) else [assignment.target]


def _wholes(target: ast.expr) -> list[ast.Name]:
    """The variables that a target is or is part of, so that writing the right value in the wrong place shows."""
    match target:
        case ast.Tuple(elts=targets):
            return [whole for part in targets for whole in _wholes(part)]
        case ast.Name(id=name):
            return [] if name == "_" else [target]
    return _wholes(target.value)


def _snapshot(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_snapshot(item) for item in value]
    if isinstance(value, np.ndarray | np.number | np.bool_ | int | float | complex):
        return np.squeeze(1.0 * np.array(value)) if np.size(value) else np.zeros(0)
    return value if isinstance(value, str) else type(value)


def _same(found: Any, expected: Any) -> bool:
    """Equal up to rounding. Whether a vector stands or lies is no difference."""
    if type(found) is not type(expected):
        return False
    if isinstance(found, dict):
        return found.keys() == expected.keys() and all(_same(found[key], expected[key]) for key in found)
    if isinstance(found, list):
        return len(found) == len(expected) and all(map(_same, found, expected))
    if isinstance(found, np.ndarray | np.generic):
        size = np.max(np.abs(expected), initial=0, where=np.isfinite(expected))
        return found.shape == expected.shape and np.allclose(found, expected, 0, ROUNDING * size, equal_nan=True)
    return found == expected
