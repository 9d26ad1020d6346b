"""Name the elements that an assignment wrote, so that only they need be recorded."""

from __future__ import annotations

from pyport.parity.octave.expressions import Expressions, rebuilt, split_path
from pyport.parity.source import builtins
from pyport.parity.source.matlab.expression import expression_of, usage_of
from pyport.parity.source.matlab.program import base_name
from pyport.parity.source.matlab.syntax import Node, arguments_of, text_of
from pyport.parity.source.model import root_name


def written_part(expressions: Expressions, target: Node) -> tuple[str, list[str]] | None:
    """The array that a target indexes and its subscripts, in a form that holds after the assignment.

    None where they cannot be evaluated again: they call something, or depend on the array itself.
    """
    path, indexing = split_path(target)
    if indexing is None or not (nodes := arguments_of(indexing)):
        return None
    subscripts = []
    for position, node in enumerate(nodes, 1):
        last = f"pyport_end({path}, {position}, {len(nodes)})"
        text = "".join(text_of(node).split())
        usage = usage_of(expression_of(node, expressions.names))
        reads_itself = base_name(target) in map(root_name, usage.reads)
        if text in ("end+1", f"numel({path})+1", f"length({path})+1"):
            subscripts.append(last)
        elif (
            reads_itself
            or "end+" in text
            or "..." in text
            or '"' in text
            or not _is_repeatable(expressions, usage.calls, usage.reads)
        ):
            return None
        else:
            subscripts.append("':'" if text == ":" else _with_end(expressions, node, last))
    return path, subscripts


def _is_repeatable(expressions: Expressions, calls: set[str], reads: set[str]) -> bool:
    return (
        calls <= builtins.REPEATABLE - expressions.names.functions.keys()
        and not reads & expressions.writer.scope.handles
    )


def _with_end(expressions: Expressions, node: Node, last: str) -> str:
    if node.type == "end_keyword":
        return last
    if base_name(node) in expressions.names.variables:
        return text_of(node)
    return rebuilt(node, lambda child: _with_end(expressions, child, last))
