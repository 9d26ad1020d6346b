"""Read and rewrite MATLAB expressions within one scope."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tree_sitter import Node

from pyport.parity.octave import vocabulary
from pyport.parity.octave.program import File, base_name, is_field
from pyport.parity.octave.syntax import arguments_of, name_of, operands_of, strings_in, text_of, walk

_ARITHMETIC = ("binary_operator", "unary_operator", "postfix_operator", "parenthesis", "matrix", "row")
_VALUES = ("identifier", "function_call", "field_expression", "binary_operator", "number", "matrix")


def rebuilt(node: Node, render: Callable[[Node], str]) -> str:
    """A node's text with each child rendered, and the space between them kept, so that line numbers hold."""
    source, start = node.text or b"", node.start_byte
    pieces, done = [], 0
    for child in node.children:
        pieces += [source[done : child.start_byte - start].decode(), render(child)]
        done = child.end_byte - start
    return "".join(pieces) + source[done:].decode()


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass
class Usage:
    """The names that an expression uses: variables outside and inside subscripts, and functions."""

    operands: set[str] = field(default_factory=set)
    subscripts: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)


@dataclass
class Expressions:
    """`renamed` gives the name of the instrumented copy of each of the user's functions.

    `site` is the statement being rewritten, to which stand-ins report; 0 makes them record nothing.
    """

    file: File
    variables: set[str]
    handles: set[str]
    renamed: Mapping[str, str]
    records: bool
    is_rerun: bool
    site: int = 0

    def is_builtin(self, name: str) -> bool:
        return name not in self.variables and name not in self.renamed

    def usage(self, node: Node, usage: Usage | None = None, in_subscript: bool = False) -> Usage:
        usage = usage or Usage()
        name = base_name(node)
        if node.type in ("identifier", "function_call", "field_expression") and name:
            is_variable = name in self.variables
            if is_variable:
                (usage.subscripts if in_subscript else usage.operands).add(split_path(node)[0])
            else:
                usage.calls.add(name)
            for inner in walk(node, ("arguments", "indirect_access")):
                if inner.type in ("arguments", "indirect_access"):
                    self.usage(inner, usage, in_subscript or (is_variable and name not in self.handles))
        else:
            for child in node.named_children:
                self.usage(child, usage, in_subscript)
        return usage

    def mixes(self, node: Node) -> bool:
        """Whether sound ways to compute an expression differ by the rounding of its largest element."""
        calls = self.usage(node).calls
        is_grid = "linspace" in calls or any(
            each.type == "range" and len(operands_of(each)) == 3 for each in walk(node)
        )
        is_solved = any(each.type == "\\" for each in walk(node))
        return is_solved or bool(calls & vocabulary.MIXING) or (is_grid and calls <= {"linspace", "pi"})

    def render(self, node: Node) -> str:
        """The expression with the user's functions renamed, and stand-ins for those that must be watched."""
        if node.type == "function_call" and not is_field(node):
            return self._call(node, self.render) or rebuilt(node, self.render)
        if node.type == "identifier" and not is_field(node):
            name = text_of(node)
            if name in self.renamed and name not in self.variables:
                return self.renamed[name]
            is_bare = node.parent is not None and node.parent.type not in ("function_call", "handle_operator")
            return (is_bare and self._call(node, self.render)) or name
        return rebuilt(node, self.render) if node.type != "string" else text_of(node)

    def _call(self, node: Node, render: Callable[[Node], str]) -> str:
        """The stand-in for a call to a built-in function, or "" if it needs none."""
        name = name_of(node)
        if not name or not self.is_builtin(name):
            return ""
        if name == "addpath" and node.type == "function_call":
            return "pyport_" + rebuilt(node, render)
        if name == "mfilename":
            return quoted(str(self.file.path.with_suffix("")) if strings_in(node) else self.file.path.stem)
        nodes = arguments_of(node)
        if name in vocabulary.TAKES_FUNCTION_NAME and nodes and nodes[0].type not in ("lambda", "handle_operator"):
            names = {old: new for old, new in self.renamed.items() if old != new and old not in self.variables}
            lists = ("{" + ", ".join(map(quoted, each)) + "}" for each in (names, names.values()))
            arguments = [f"pyport_renamed({render(nodes[0])}, {', '.join(lists)})", *map(render, nodes[1:])]
            is_needed = self.file.is_script and self.file.functions
            return f"{name}({', '.join(arguments)}{continuations(node, nodes)})" if is_needed else ""
        # hist draws only when it is a statement of its own.
        if name in vocabulary.GRAPHICS and (
            name != "hist" or (node.parent and node.parent.type in ("block", "source_file"))
        ):
            watched = name in vocabulary.DRAWS_DATA | vocabulary.ARRANGES_FIGURE and self.records
            head = f"pyport_draw({self.site if watched else 0}, '{name}'"
        elif name in vocabulary.DECOMPOSITIONS:
            head = f"pyport_decompose({self.site}, '{name}'"
        elif name == "fopen" and self.is_rerun and len(nodes) > 1 and re.match(r"['\"][wa]", text_of(nodes[1])):
            return f"fopen([getfield(pyport_job(), 'scratch'), '{self.site}'], 'w+')" + continuations(node)
        else:
            return ""
        return ", ".join([head, *map(render, nodes)]) + continuations(node, nodes) + ")"

    def nudged(self, node: Node, even_if_exact: bool = False) -> str:
        """The expression with a nudge on every operand and every intermediate result, as rounding would give."""
        inside = self.nudged_inside(node)
        # c{:} and [s.field] stand for several values, which one call cannot pass on.
        in_brackets = node.type == "field_expression" and node.parent is not None and node.parent.type == "row"
        is_list = in_brackets or (node.type == "function_call" and re.fullmatch(r"\w+\{.*:.*\}", text_of(node)))
        is_value = node.type in _VALUES or (even_if_exact and node.type in _ARITHMETIC and node.type != "row")
        if is_value and not is_list and not inside.isdigit():
            return f"pyport_nudge({inside}, {int(even_if_exact)})"
        return inside

    def nudged_inside(self, node: Node) -> str:
        if node.type in (*_ARITHMETIC, "cell"):
            solves = any(child.type in ("\\", "/") for child in node.children)
            return rebuilt(node, lambda child: self.nudged(child, solves) if child.is_named else text_of(child))
        name = name_of(node)
        is_call = name and (name not in self.variables or name in self.handles)
        if node.type != "function_call" or not is_call or name in vocabulary.DISCRETE:
            return self.render(node)

        def nudge(argument: Node) -> str:
            return self.nudged(argument, name in vocabulary.SENSITIVE)

        callee = self.renamed.get(name, name)
        return self._call(node, nudge) or f"{callee}({', '.join(map(nudge, arguments_of(node)))})"

    def written_part(self, target: Node) -> tuple[str, list[str]] | None:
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
            usage = self.usage(node)
            reads_itself = any(
                base_name(target) == name.partition(".")[0] for name in usage.operands | usage.subscripts
            )
            if text in ("end+1", f"numel({path})+1", f"length({path})+1"):
                subscripts.append(last)
            elif reads_itself or "end+" in text or "..." in text or usage.calls - vocabulary.REPEATABLE:
                return None
            else:
                subscripts.append("':'" if text == ":" else self._with_end(node, last))
        return path, subscripts

    def _with_end(self, node: Node, last: str) -> str:
        if node.type == "end_keyword":
            return last
        if base_name(node) in self.variables:
            return text_of(node)
        return rebuilt(node, lambda child: self._with_end(child, last))


def split_path(node: Node) -> tuple[str, Node | None]:
    """The leading plain names of a.b.c(i).d as "a.b.c", and the indexing that follows them, if any."""
    names = []
    for link in operands_of(node) if node.type == "field_expression" else [node]:
        while link.type == "function_call" and link.children[0].type == "function_call":
            link = link.children[0]
        if not name_of(link):
            break
        names.append(name_of(link))
        if link.type == "function_call":
            return ".".join(names), link
    return ".".join(names), None


def continuations(node: Node, kept: list[Node] | None = None) -> str:
    """The line breaks that a call had between its arguments."""
    breaks = text_of(node).count("\n") - sum(text_of(each).count("\n") for each in kept or [])
    return " ...\n" * breaks
