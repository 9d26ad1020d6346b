"""Every small slip that can be made in the computing statements of a port, one at a time."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.Pow: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Gt: ast.LtE,
    ast.GtE: ast.Lt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}
_OPPOSITES = [("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("sum", "mean"), ("zeros", "ones")]
FUNCTIONS = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
WORDS = {"descend": "ascend", "ascend": "descend", "F": "C"}
OUTPUTS = ("print", "plt.plot", "plt.imshow")


@dataclass(frozen=True)
class Mutant:
    """`source` is the whole port, with every line where it was. `lines` are those of the mutated statement."""

    kind: str
    lines: range
    before: str
    after: str
    source: str


def mutants_of(source: str) -> list[Mutant]:
    found = {}
    for statement, earlier in _statements(ast.parse(source).body, []):
        parts = computing_parts(statement)
        for node, kind, changed in (slip for part in parts for slip in _slips(part, earlier)):
            mutated = _splice(source, node, changed)
            lines = range(statement.lineno, max(part.end_lineno for part in parts) + 1)
            found[mutated] = Mutant(kind, lines, ast.unparse(node), ast.unparse(changed), mutated)
    return list(found.values())


def computing_parts(statement: ast.stmt) -> list[ast.AST]:
    """What a statement computes: none of an import, an assertion or a plot's styling."""
    match statement:
        case ast.Assign(targets=targets, value=value):
            written = (node for target in targets for node in ast.walk(target))
            return [
                *(node.slice for node in written if isinstance(node, ast.Subscript) and type(node.ctx) is ast.Store),
                value,
            ]
        case ast.AnnAssign(value=ast.expr() as value) | ast.Return(value=ast.expr() as value):
            return [value]
        case ast.AugAssign():
            return [statement]
        case ast.If(test=test) | ast.While(test=test) | ast.For(iter=test):
            return [test]
        case ast.Expr(value=ast.Call(func=function, args=arguments)):
            name = ast.unparse(function)
            return arguments if name in OUTPUTS or not name.startswith("plt.") else []
    return []


def _statements(body: list[ast.stmt], earlier: list[str]) -> Iterator[tuple[ast.stmt, list[str]]]:
    """Each statement, with the variables assigned above it, latest first."""
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield from _statements(statement.body, [parameter.arg for parameter in statement.args.args])
            continue
        yield statement, earlier.copy()
        for target in getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)]):
            earlier[:0] = [n.id for n in ast.walk(target) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        yield from _statements([*getattr(statement, "body", []), *getattr(statement, "orelse", [])], earlier)


def _slips(node: ast.AST, earlier: list[str]) -> Iterator[tuple[ast.AST, str, ast.AST]]:
    match node:
        case ast.JoinedStr():
            return
        case ast.keyword(arg="axis", value=ast.Constant(value=int(axis))):
            yield node.value, "axis", ast.Constant(0 if axis else 1)
            return
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield node, "operator", _but(node, op=OPERATORS[type(op)]())
        case ast.Compare(ops=[op]) if type(op) in OPERATORS:
            yield node, "operator", _but(node, ops=[OPERATORS[type(op)]()])
        case ast.UnaryOp(operand=operand):
            yield node, "operator", operand
        case ast.Call(func=ast.Attribute(attr=name) as function) if name in FUNCTIONS:
            yield function, "operator", _but(function, attr=FUNCTIONS[name])
        case ast.Call(func=ast.Name(id="min" | "max" as name) as function):
            yield function, "operator", _but(function, id=FUNCTIONS[name])
        case ast.Attribute(attr="T", value=matrix):
            yield node, "transpose", matrix
        case ast.Constant(value=bool(flag)):
            yield node, "constant", ast.Constant(not flag)
        case ast.Constant(value=int(number)):
            yield node, "constant", ast.Constant(number + 1)
        case ast.Constant(value=float(number)):
            yield node, "constant", ast.Constant(2 * number or 1.0)
        case ast.Constant(value=str(word)) if word in WORDS:
            yield node, "axis", ast.Constant(WORDS[word])
        case ast.Name(id=name, ctx=ast.Load()) if name in earlier and (
            others := [n for n in earlier if n not in (name, "_")]
        ):
            # The likeliest slip is the nearest name, as s2 for s3.
            yield node, "variable", _but(node, id=max(others, key=lambda n: SequenceMatcher(None, name, n).ratio()))
    for child in ast.iter_child_nodes(node):
        yield from _slips(child, earlier)


def _but(node: ast.AST, **fields) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _splice(source: str, node: ast.AST, changed: ast.AST) -> str:
    lines = source.encode().splitlines(keepends=True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
    text, padding = ast.unparse(changed), "\n" * (node.end_lineno - node.lineno)
    text = text + padding if isinstance(changed, ast.stmt) else f"({text}{padding})"
    return (source.encode()[:start] + text.encode() + source.encode()[end:]).decode()
