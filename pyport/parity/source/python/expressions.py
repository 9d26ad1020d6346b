"""What a Python statement reads and writes, in the terms that a Site uses."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from pyport.parity.source.model import Expression

_ARRAY_ATTRIBUTES = {"T", "flat", "real", "imag", "shape", "size", "ndim", "loc", "iloc", "values"}
_BLANKS = {"zeros", "ones", "empty", "full", "zeros_like", "ones_like", "empty_like", "full_like", "lil_matrix"}
_SIGNS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.MatMult: "@", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.USub: "-", ast.UAdd: "+", ast.Not: "not", ast.Invert: "~", ast.And: "and", ast.Or: "or", ast.Eq: "==",
    ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is not",
    ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip


def expression_of(node: ast.AST, modules: frozenset[str] = frozenset()) -> Expression:
    """A method's owner is its first argument, so that `x.sum()` and `np.sum(x)` are one tree."""

    def tree(kind: str, text: str, *children: Any) -> Expression:
        return Expression(kind, text, tuple(expression_of(each, modules) for each in children if each is not None))

    if isinstance(node, ast.Constant):
        return tree("text", node.value) if isinstance(node.value, str) else tree("number", repr(node.value))
    if isinstance(node, ast.Call):
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        is_library = owner is not None and split_path(owner)[0].partition(".")[0] in modules
        return tree("call", called_name(node), None if is_library else owner, *node.args, *node.keywords)
    if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        path, head = split_path(node)
        if head is node:
            return tree("call", path.rpartition(".")[2]) if path.partition(".")[0] in modules else tree("name", path)
        if isinstance(node, ast.Attribute):
            return tree("field", node.attr, node.value)
        assert isinstance(node, ast.Subscript)
        if isinstance(node.slice, ast.Constant) and isinstance(key := node.slice.value, str) and key.isidentifier():
            return tree("field", key, node.value)
        return tree(
            "index", "()", node.value, *(node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice])
        )
    if isinstance(node, ast.Slice):
        ends = node.lower, node.step, node.upper
        return tree("range", "", *ends) if any(ends) else tree("all", ":")
    if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare)):
        sign = _SIGNS[type(node.ops[0] if isinstance(node, ast.Compare) else node.op)]
        return tree("operator", sign, *(each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)))
    if isinstance(node, (ast.List, ast.Tuple)):
        return tree("list", "[]", *node.elts)
    if isinstance(node, ast.Lambda):
        return tree("lambda", ",".join(each.arg for each in node.args.args), node.body)
    inside = (each for each in ast.iter_child_nodes(node) if isinstance(each, (ast.expr, ast.comprehension)))
    return tree("other", getattr(node, "arg", None) or "", *inside)


def split_path(node: ast.expr) -> tuple[str, ast.expr | None]:
    """The dotted name that leads an expression, and the node that stands for just that much.

    `opts["a"].b[i]` gives "opts.a.b": a constant key is a field, as an attribute is.
    """
    if isinstance(node, ast.Name):
        return node.id, node
    if not isinstance(node, (ast.Attribute, ast.Subscript)):
        return "", None
    path, head = split_path(node.value)
    if isinstance(node, ast.Attribute):
        field: Any = None if node.attr in _ARRAY_ATTRIBUTES and isinstance(node.ctx, ast.Load) else node.attr
    else:
        field = node.slice.value if isinstance(node.slice, ast.Constant) else None
    if head is node.value and isinstance(field, str) and field.isidentifier():
        return f"{path}.{field}", node
    return path, head


def called_name(call: ast.Call) -> str:
    function = call.func
    return function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")


def reads_of(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute):
            yield from reads_of(node.func.value)
        for argument in (*node.args, *node.keywords):
            yield from reads_of(argument)
        return
    path, head = split_path(node) if isinstance(node, ast.expr) else ("", None)
    if head is node:
        yield path
    else:
        for child in ast.iter_child_nodes(node):
            yield from reads_of(child)


def calls_of(node: ast.AST) -> set[str]:
    return {called_name(each) for each in ast.walk(node) if isinstance(each, ast.Call)} - {""}


def strings_of(node: ast.AST) -> Iterator[str]:
    """The literal text in a statement, in order, without format specifications."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not isinstance(node, ast.FormattedValue):
        for child in ast.iter_child_nodes(node):
            yield from strings_of(child)


def targets_of(target: ast.expr) -> Iterator[ast.expr]:
    if isinstance(target, (ast.Tuple, ast.List)):
        for element in target.elts:
            yield from targets_of(element)
    else:
        yield target.value if isinstance(target, ast.Starred) else target


def is_blank(value: ast.expr) -> bool:
    """Whether an expression only makes room: np.zeros(n), [], {}, None, [None] * n."""
    if isinstance(value, ast.BinOp):
        return isinstance(value.op, ast.Mult) and isinstance(value.left, ast.List) and len(value.left.elts) == 1
    if isinstance(value, ast.ListComp):
        return is_blank(value.elt)
    if isinstance(value, ast.Dict):
        return all(map(is_blank, value.values))
    if isinstance(value, ast.Call):
        return called_name(value) in _BLANKS or (
            called_name(value) in ("list", "dict") and not value.args + value.keywords
        )
    if isinstance(value, ast.List):
        return all(isinstance(each, (ast.List, ast.Dict)) and is_blank(each) for each in value.elts)
    return isinstance(value, ast.Constant) and value.value in (None, "")
