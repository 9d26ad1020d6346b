"""Edits that give the port's statement an operator, function, operand or constant of its MATLAB partner.

    outflow = s1 + s2 + s3;        outflow = s1 + s2 + s2

The partner is first put into Python: that is the model. Any part of the statement may then be exchanged for any part of
the model. Only edits that bring the two closer are kept, the smallest first.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from pyport.parity.fixes.statement import Statement, is_python
from pyport.parity.fixes.translation import UNKNOWN
from pyport.parity.source.model import Expression
from pyport.parity.source.python.expressions import called_name, expression_of

Features = Counter[tuple[object, ...]]

_MOST_PARTS = 40
_MOST_CHARACTERS = 30_000
"""Of all the edits of one kind. Ranking parses each, so only this much is made of a very long statement."""

_WORTH_OF_GAIN = 0.8
"""Below 1, so that of two edits that only bring the statement nearer to the model, the smaller is tried first."""

_TOKEN = re.compile(r"\w+(?:\.\d+)?|[-+*/@%<>=!&|]+|\S")
_UNORDERED = ("+", "*", "==", "!=", "&", "|")
_SYNONYMS = {"len": "size", "range": "arange", "fmax": "maximum", "fmin": "minimum", "dot": "@", "absolute": "abs"}


class Edit(NamedTuple):
    """It `is_the_model` if the edited statement has all that the model has, and nothing else.

    It `mends_a_slip` if it only puts one of the model's names, numbers or operators in the place of another.
    """

    text: str
    kind: str
    is_the_model: bool
    mends_a_slip: bool


def borrowed(statement: Statement, models: Sequence[Statement], beside: Sequence[Statement] = ()) -> list[Edit]:
    """`beside` are the port's other statements that answer to the same models."""
    wanted = sum(map(features, models), Features()) - sum(map(features, beside), Features())
    before = features(statement)
    shared = _labels(before & wanted)
    kinds: dict[str, str] = {}
    for kind, text in _edits(statement, models):
        kinds.setdefault(text, kind)
    costs: dict[Edit, tuple[float, int]] = {}
    for text, kind in kinds.items():
        if (after := _features_of_an_edit(text, statement.modules)) is None:
            continue
        size, gain = _distance(after, before), _distance(before, wanted) - _distance(after, wanted)
        if gain > 0 and not shared - _labels(after):
            mends_a_slip = gain == size and len(_TOKEN.findall(text)) == len(_TOKEN.findall(statement.text))
            costs[Edit(text, kind, after == wanted, mends_a_slip)] = (
                size - _WORTH_OF_GAIN * gain,
                _changed_length(statement.text, text),
            )
    return sorted(costs, key=costs.__getitem__)


@lru_cache(maxsize=4096)
def _features_of_an_edit(text: str, modules: frozenset[str]) -> Features | None:
    """None for an edit that makes no sense. Kept, since each model suggests many of the same edits."""
    if UNKNOWN in text or not is_python(text):
        return None
    edited = Statement(text, modules)
    return None if any(map(_is_nonsense, ast.walk(edited.node))) else features(edited)


def _is_nonsense(node: ast.AST) -> bool:
    """A subscript of a number, or a comparison of two."""
    if isinstance(node, ast.Compare):
        return all(isinstance(side, ast.Constant) for side in (node.left, *node.comparators))
    return isinstance(node, ast.Subscript) and isinstance(node.value, ast.Constant)


def _changed_length(before: str, after: str) -> int:
    start = next(
        (k for k, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), min(len(before), len(after))
    )
    ends = zip(before[start:][::-1], after[start:][::-1], strict=False)
    end = next((k for k, (a, b) in enumerate(ends) if a != b), min(len(before), len(after)) - start)
    return len(before) + len(after) - 2 * (start + end)


def _edits(statement: Statement, models: Sequence[Statement]) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    ways = {
        "an operator": _of_operators,
        "an operation less": _unwrapped,
        "operands exchanged": _exchanged,
        "a function": _of_functions,
        "a subscript": _of_subscripts,
        "an operand": _of_operands,
        "an operation more": _wrapped,
    }
    most = _MOST_CHARACTERS // len(statement.text) + 1
    return ((kind, text) for kind, way in ways.items() for text in islice(way(statement, models), most))


def _parts(models: Sequence[Statement]) -> list[tuple[Statement, ast.expr]]:
    return [(model, node) for model in models for node in model.values[:_MOST_PARTS]]


def _with_operands(statement: Statement) -> Iterator[tuple[ast.expr, list[ast.expr]]]:
    own = statement.values[:_MOST_PARTS]
    return ((node, [each for each in own if _holder(statement, each) is node]) for node in own)


def _unwrapped(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    for node, inside in _with_operands(statement):
        # A list may pass for the array that was made of it, but is no better.
        bare = (each for each in inside if not isinstance(each, (ast.List, ast.Tuple, ast.ListComp)))
        yield from (statement.replaced(node, statement.source(each)) for each in bare)


def _exchanged(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    for _, inside in _with_operands(statement):
        yield from (statement.swapped(*pair) for pair in combinations(sorted(inside, key=statement.span)[:4], 2))


def _of_functions(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    names = {called_name(part).removeprefix(UNKNOWN) for _, part in _parts(models) if isinstance(part, ast.Call)}
    for node in (each for each in statement.values[:_MOST_PARTS] if isinstance(each, ast.Call)):
        yield from (statement.with_name(node, name) for name in sorted(names) if name)


def _of_subscripts(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    for new in (model.source(part.slice) for model in models for part in model.subscripts()):
        yield from (statement.spliced(*statement.span(each.slice), new) for each in statement.subscripts())


def _sources(models: Sequence[Statement]) -> list[str]:
    return sorted((model.source(part) for model, part in _parts(models) if not isinstance(part, ast.List)), key=len)


def _of_operands(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    known = (each for each in _sources(models) if UNKNOWN not in each)
    return (statement.replaced(node, new) for new in known for node in statement.values[:_MOST_PARTS])


def _wrapped(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    """An operation of the model goes round a part of the statement, which stays as the user wrote it."""
    labels = {node: _label(expression_of(node, statement.modules)) for node in statement.values[:_MOST_PARTS]}
    for wrapper in (Statement(f"({each})") for each in _sources(models)):
        for inner, label in _operands(wrapper).items():
            for node in (each for each in labels if label in (UNKNOWN, labels[each])):
                yield statement.replaced(node, wrapper.replaced(inner, statement.source(node))[1:-1])


def _operands(operation: Statement) -> dict[ast.expr, object]:
    """Each with its label, or with UNKNOWN if the port has no word for it."""
    operands = (each for each in operation.values if _holder(operation, each) is operation.value)
    return {
        each: UNKNOWN if operation.source(each).startswith(UNKNOWN) else _label(expression_of(each, operation.modules))
        for each in operands
    }


def _holder(statement: Statement, node: ast.AST) -> ast.AST | None:
    """The nearest value that a node is a part of."""
    parent = statement.parents.get(node)
    return parent if parent is None or parent in statement.values else _holder(statement, parent)


def _signs(model: Statement, node: ast.expr) -> list[str]:
    is_binary = isinstance(node, (ast.BinOp, ast.Compare, ast.BoolOp))
    return [expression_of(node, model.modules).text] * is_binary


def _of_operators(statement: Statement, models: Sequence[Statement]) -> Iterator[str]:
    for sign in sorted({sign for model, node in _parts(models) for sign in _signs(model, node)}):
        if isinstance(statement.node, ast.AugAssign):
            yield statement.with_operator(statement.node.target, statement.node.value, f"{sign}=")
        for node in statement.values:
            if _signs(statement, node):
                left, right, *_ = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
                yield statement.with_operator(left, right, sign)


def features(statement: Statement) -> Features:
    """What a statement has, and what each thing stands directly in. Spelling and parentheses leave no mark."""
    node, found = statement.node, Features()
    written = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AugAssign) else []
    value = ast.BinOp(node.target, node.op, node.value) if isinstance(node, ast.AugAssign) else statement.value
    for root in filter(None, [value, *(each for each in written if isinstance(each, ast.Subscript))]):
        for each in expression_of(root, statement.modules).walk():
            if each.kind == "all":
                continue
            label = _label(each)
            found[(label,)] += 1
            found.update(
                (label, 0 if label in _UNORDERED else k, _label(child)) for k, child in enumerate(each.children)
            )
    return found


def _label(node: Expression) -> object:
    if node.kind == "number" and node.text[0].isdigit():
        return complex(node.text)
    if node.kind == "operator" and len(node.children) == 1:
        return f"unary {node.text}"
    # The two sides may keep a field in different structs.
    text = node.text.rpartition(".")[2] if node.kind == "name" else node.text.removeprefix(UNKNOWN)
    return _SYNONYMS.get(text, text or node.kind)


def _labels(found: Features) -> Features:
    return Features({key: count for key, count in found.items() if len(key) == 1})


def distance_between(one: Statement, other: Statement) -> int:
    return _distance(features(one), features(other))


def _distance(one: Features, other: Features) -> int:
    return (one - other).total() + (other - one).total()
