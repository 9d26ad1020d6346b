"""One statement of the port as text, and ways to change a few of its characters."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pyport.parity.source.python.expressions import called_name, split_path

NUMPY = "np"
"""What an edit calls NumPy. It becomes the port's own name for it when the edit is put in the file."""


def is_python(text: str) -> bool:
    return _parsed(text) is not None


@lru_cache(maxsize=4096)
def _parsed(text: str) -> ast.Module | None:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return None


def _needs_no_parentheses(text: str) -> bool:
    """True of a name, a call and the like, wherever it stands."""
    tree = _parsed(text)
    node = tree.body[0] if tree and len(tree.body) == 1 else None
    return isinstance(node, ast.Expr) and isinstance(node.value, (ast.Name, ast.Call, ast.Subscript, ast.Attribute))


def whole_number(node: ast.AST | None) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        inner = whole_number(node.operand)
        return None if inner is None else -inner
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def enclosed(text: str) -> str:
    """An expression in a form that any operator, subscript or attribute can follow."""
    node = ast.parse(f"({text})", mode="eval").body
    is_atom = isinstance(node, (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Constant))
    return text if is_atom else f"({text})"


def shifted(text: str, step: int) -> str:
    """An expression plus a whole number, as a person would write it: `n - 1` plus 1 is `n`."""
    if not step:
        return text
    statement = Statement(f"({text})")
    node = statement.value
    if (number := whole_number(node)) is not None:
        return str(number + step)
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)) and whole_number(node.right):
        step += (whole_number(node.right) or 0) * (1 if isinstance(node.op, ast.Add) else -1)
        node = node.left
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and whole_number(node.left) == -step:
        node, step = node.right, 0
    assert node
    rest = statement.source(node)
    is_sum = isinstance(node, (ast.BinOp, ast.UnaryOp)) and not isinstance(node.op, (ast.BitAnd, ast.BitOr, ast.Not))
    return f"{rest if is_sum else enclosed(rest)} {'+' if step > 0 else '-'} {abs(step)}" if step else rest


def past(stop: str, step: str) -> str:
    """An end for `np.arange` that takes `stop` in. Half a step more, as is often written, may add an element."""
    is_coarse = re.fullmatch(r"\d*\.?\d{0,4}", step)
    return f"{stop} + 1e-9" if is_coarse else f"{stop} + 1e-9 * {enclosed(step)}"


@dataclass(frozen=True)
class Statement:
    """A simple statement, or the expression in the header of a loop or a branch. Each edit gives the whole new text.

    `modules` are the names that the port imports, which tell `np.sum(x)` from `x.sum()`.
    """

    text: str
    modules: frozenset[str] = frozenset({NUMPY})

    @cached_property
    def tree(self) -> ast.Module:
        return _parsed(self.text) or ast.parse(self.text)

    @property
    def node(self) -> ast.stmt:
        return self.tree.body[0]

    @property
    def value(self) -> ast.expr | None:
        return getattr(self.node, "value", None)

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @cached_property
    def values(self) -> list[ast.expr]:
        """The expressions that stand for a value, outermost first."""
        return [each for each in ast.walk(self.tree) if isinstance(each, ast.expr) and self._is_value(each)]

    def _is_value(self, node: ast.expr) -> bool:
        parent = self.parents[node]
        is_syntax = isinstance(node, (ast.Slice, ast.Starred, ast.FormattedValue)) or isinstance(parent, ast.JoinedStr)
        is_subscripts = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
        is_format = isinstance(parent, ast.FormattedValue) and node is not parent.value
        is_module = isinstance(parent, ast.Attribute) and self.is_module(node)
        is_written = isinstance(getattr(node, "ctx", None), ast.Store)
        is_called = getattr(parent, "func", None) is node and not isinstance(node, ast.Call)
        return not (is_syntax or is_subscripts or is_format or is_module or is_written or is_called)

    def is_module(self, node: ast.expr) -> bool:
        path, head = split_path(node)
        return head is node and path.partition(".")[0] in self.modules

    def calls(self, *names: str) -> Iterator[ast.Call]:
        return (each for each in self.values if isinstance(each, ast.Call) and called_name(each) in names)

    def operations(self, *operators: type[ast.operator]) -> Iterator[ast.BinOp]:
        return (each for each in self.values if isinstance(each, ast.BinOp) and isinstance(each.op, operators))

    def subscripts(self) -> Iterator[ast.Subscript]:
        return (each for each in ast.walk(self.tree) if isinstance(each, ast.Subscript))

    def arguments(self, call: ast.Call) -> list[ast.expr]:
        """A method's owner is its first argument."""
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        return call.args if owner is None or self.is_module(owner) else [owner, *call.args]

    def span(self, node: ast.AST) -> tuple[int, int]:
        return span_in(self.text, node)

    def source(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def atom(self, node: ast.AST) -> str:
        return enclosed(self.source(node))

    def spliced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + self._quoted(new) + self.text[end:]

    def _quoted(self, new: str) -> str:
        """With the statement's own quotes; inside an f-string, with the others."""
        formatted = re.search(r"""\bf(["'])""", self.text)
        is_single = formatted[1] == '"' if formatted else "'" in self.text and '"' not in self.text
        if "'" in new and '"' in new:
            return new
        return new.replace('"', "'") if is_single else new.replace("'", '"')

    def replaced(self, node: ast.AST, new: str) -> str:
        """With parentheses only where the meaning needs them."""
        bare, safe = (self.spliced(*self.span(node), each) for each in (new, f"({new})"))
        if _needs_no_parentheses(new) or (meant := _parsed(safe)) is None:
            return bare
        return bare if (tree := _parsed(bare)) and ast.dump(tree) == ast.dump(meant) else safe

    def with_operator(self, left: ast.AST, right: ast.AST, sign: str) -> str:
        start, end = self.span(left)[1], self.span(right)[0]
        between = re.sub(r"[-+*/@%^&|<>=!]+|\b(?:and|or)\b", sign, self.text[start:end], count=1)
        return self.text[:start] + between + self.text[end:]

    def with_name(self, call: ast.Call, name: str) -> str:
        """A method or a built-in becomes NumPy's function, since an array has few methods."""
        arguments = self.arguments(call)
        if isinstance(call.func, ast.Attribute) and len(arguments) == len(call.args):
            end = self.span(call.func)[1]
            return self.spliced(end - len(call.func.attr), end, name)
        return self.replaced(call, f"{NUMPY}.{name}({', '.join(map(self.source, (*arguments, *call.keywords)))})")

    def with_keyword(self, call: ast.Call, name: str, value: str) -> str:
        if given := next((each for each in call.keywords if each.arg == name), None):
            return self.replaced(given.value, value)
        head = self.text[: self.span(call)[1] - 1].rstrip().removesuffix(",")
        return self.spliced(len(head), len(head), f"{', ' * (not head.endswith('('))}{name}={value}")

    def without_keyword(self, call: ast.Call, name: str) -> str:
        given = next((each for each in call.keywords if each.arg == name), None)
        if given is None:
            return self.text
        start, end = self.span(given)
        head = self.text[:start].rstrip()
        return head[:-1] + self.text[end:] if head.endswith(",") else head + self.text[end:].lstrip(", ")

    def swapped(self, one: ast.AST, other: ast.AST) -> str:
        (start, middle), (later, end) = self.span(one), self.span(other)
        return self.text[:start] + self.source(other) + self.text[middle:later] + self.source(one) + self.text[end:]


def span_in(text: str, node: ast.AST) -> tuple[int, int]:
    """Where a node stands, in characters. `ast` counts the bytes of a line."""
    lines = text.split("\n")

    def offset(line: int, column: int) -> int:
        return sum(map(len, lines[: line - 1])) + line - 1 + len(lines[line - 1].encode()[:column].decode())

    place = vars(node)
    return offset(place["lineno"], place["col_offset"]), offset(place["end_lineno"], place["end_col_offset"])
