"""Whether a mutant changes a value, decided with no help from the harness or from Octave.

The port and the mutant run in plain Python on the same seed. They differ in one statement, so the mutant changes a
value exactly if that statement, in some execution, gives another result. The exception is a preallocation, whose
contents may all be overwritten: that is judged by the port's final results.
"""

import ast
import copy
import re
import sys
import warnings
from contextlib import redirect_stdout
from io import StringIO
from typing import Any, Literal
from unittest import mock

import numpy as np

from pyport.parity import Differently
from pyport.suite.pair import Pair

Outcome = Literal["changes a value", "raises an error", "changes nothing"]
ROUNDING = 1e-11
PREALLOCATION = re.compile(r"\s*\w+ = np\.(zeros|empty)\([\w.,()+* -]*\)")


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

    # What np.empty leaves in an array would differ between any two runs.
    tree = ast.parse(source.replace("np.empty(", "np.zeros("))
    only_the_end = bool(PREALLOCATION.fullmatch(pair.port.read_text(encoding="utf-8").splitlines()[line - 1]))
    tree = _Probes(0 if only_the_end else line).visit(tree)
    code = compile(ast.fix_missing_locations(tree), str(pair.port), "exec")
    namespace = {"__name__": "port", "__probe__": probe}
    _seed_every_generator()
    with (
        mock.patch("numpy.random.default_rng", lambda *_: np.random.Generator(np.random.PCG64(0))),
        redirect_stdout(StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        exec(code, namespace)
        if pair.args:
            arguments = [argument.python if isinstance(argument, Differently) else argument for argument in pair.args]
            results = namespace[pair.reference.stem](*copy.deepcopy(arguments))
        else:
            results = {name: value for name, value in namespace.items() if not name.startswith("__")}
    if only_the_end:
        observe(results)


def _seed_every_generator() -> None:
    np.random.seed(0)
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("pyport.functions") else ():
            if isinstance(value, np.random.Generator):
                value.bit_generator.state = np.random.PCG64(0).state


class _Probes(ast.NodeTransformer):
    """Hands the result of the statement on one line to `__probe__`, and takes out the drawing."""

    def __init__(self, line: int) -> None:
        self.line = line

    def visit(self, node):
        if not isinstance(node, ast.stmt | ast.Module):
            return node
        self.generic_visit(node)
        if getattr(node, "lineno", None) == self.line:
            return self._probed(node)
        return ast.Pass() if ast.unparse(node).startswith(("plt.", "import matplotlib")) else node

    def _probed(self, node):
        def probe(expression, through=""):
            return ast.parse(f"__probe__({through}({expression}))", mode="eval").body

        match node:
            case ast.If() | ast.While():
                node.test = probe(ast.unparse(node.test), "bool")
            case ast.For():
                node.iter = probe(ast.unparse(node.iter), "list")
            case ast.Return():
                node.value = probe(ast.unparse(node.value))
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=changed)))) if changed != "plt":
                return [node, ast.Expr(probe(changed))]
            case ast.Expr(value=ast.Call(args=shown)):
                return ast.Expr(probe(ast.unparse(ast.Tuple(shown))))
            case _:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                return [node, ast.Expr(probe("".join(f"{name}, " for target in targets for name in _written(target))))]
        return node


def _written(target: ast.expr) -> list[str]:
    match target:
        case ast.Tuple(elts=targets):
            return [name for part in targets for name in _written(part)]
        case ast.Name(id=name):
            return [] if name == "_" else [name]
    return _written(target.value)


def _snapshot(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_snapshot(item) for item in value]
    if isinstance(value, np.ndarray | np.number | np.bool_ | int | float | complex):
        return np.squeeze(1.0 * np.array(value))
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
