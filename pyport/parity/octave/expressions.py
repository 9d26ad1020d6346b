"""Rewrite MATLAB expressions for the instrumented copy."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from pyport.parity.octave.compatibility import OPERATOR_NAMES, is_supplied
from pyport.parity.octave.decoding import SINGLE_DRAWS
from pyport.parity.octave.writer import Writer
from pyport.parity.source import builtins
from pyport.parity.source.matlab.expression import Names, expression_of, lambda_parameters, links_of, usage_of
from pyport.parity.source.matlab.program import base_name, dotted_names, is_field
from pyport.parity.source.matlab.syntax import (
    Node,
    arguments_of,
    name_of,
    operands_of,
    sign_of,
    strings_in,
    text_of,
    words_of,
)
from pyport.parity.source.model import Expression, root_name

_TAG_OF_A_DRAW = {{"uniform": "rand", "normal": "randn"}[kind]: tag for tag, kind in SINGLE_DRAWS.items()}
_TAKES_NAMES = builtins.WORKS_IN_CALLER | {"isa"}


def _ancestor(node: Node | None, generations: int) -> Node | None:
    return _ancestor(node.parent, generations - 1) if node and generations else node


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


def declare_inner_sites(writer: Writer, node: Node, names: Names | None = None) -> None:
    """Make a site for each graphics call and anonymous function in a statement, before the statement's own."""
    in_lambda, names = names is not None, names or writer.scope.names
    if node.type == "lambda":
        inside = names.inside(node)
        body = expression_of(operands_of(node)[-1], inside)
        # func2str would show the recorder.
        if _is_single_valued(body, writer) and "func2str" not in writer.program.names:
            holder = node.parent.children[0] if node.parent and node.parent.type == "assignment" else None
            variable = split_path(holder)[0] if holder else ""
            details = {"flags": frozenset({"lambda"}), "parameters": lambda_parameters(node), "loops": ()}
            writer.inner[node.id] = writer.site("assign", node, variable, body, **details)
        declare_inner_sites(writer, operands_of(node)[-1], inside)
        return
    if is_graphics_call(node, names) and name_of(node) in builtins.DRAWS_DATA | builtins.ARRANGES_FIGURE:
        loops = () if in_lambda else writer.loops
        writer.inner[node.id] = writer.site("plot", node, name_of(node), expression_of(node, names), loops=loops)
    for child in operands_of(node):
        declare_inner_sites(writer, child, names if in_lambda else None)


def _is_single_valued(body: Expression, writer: Writer) -> bool:
    if body.kind == "call":
        return body.text in builtins.SINGLE_VALUED and body.text not in writer.scopes
    return body.kind in ("operator", "list", "range", "number") or (body.kind == "name" and "." not in body.text)


def is_call(node: Node) -> bool:
    """Whether a node would call its name, were that a function's."""
    if node.type == "identifier":
        is_head = node.parent is not None and node.parent.type in ("function_call", "handle_operator")
        return not is_head and not is_field(node)
    return node.type in ("function_call", "command") and not is_field(node)


def is_graphics_call(node: Node, names: Names) -> bool:
    name = name_of(node)
    if name not in builtins.GRAPHICS or not names.is_builtin(name) or not is_call(node):
        return False
    is_statement = node.parent is not None and node.parent.type in ("block", "source_file")
    return is_statement or name not in builtins.DRAWS_WITHOUT_OUTPUTS


@dataclass(frozen=True)
class Expressions:
    """`site` is the statement that is being rewritten, to which stand-ins report."""

    writer: Writer
    names: Names
    site: int

    def render(self, node: Node) -> str:
        """The expression with the user's functions renamed, and stand-ins for those that must be watched."""
        if node.type == "lambda":
            return self._lambda(node)
        if node.type == "string":
            return self._string(node)
        if node.type in ("binary_operator", "comparison_operator"):
            return self.operation(node, self.render)
        if is_call(node) and (stand_in := self.stand_in_call(node, self.render)):
            return stand_in
        if node.type in ("identifier", "command_name") and not is_field(node):
            name = text_of(node)
            return name if name in self.names.variables else self.writer.renamed.get(name, name)
        if node.type in ("field_expression", "handle_operator", "property_name", "superclass"):
            return self._dotted(node)
        if node.type == "indirect_access":
            return f"({self.as_characters(self.render(operands_of(node)[0]))})"
        return rebuilt(node, self.render)

    def as_characters(self, text: str) -> str:
        return f"pyport_plain({text}){{:}}" if self.writer.meets_strings else text

    def _string(self, node: Node) -> str:
        """A string stays a char array where nothing could tell the two apart."""
        text = text_of(node)
        if text[0] != '"' or not self.writer.has_strings:
            return text
        letters = quoted(text[1:-1].replace('""', '"'))
        call = node.parent.parent if node.parent and node.parent.type == "arguments" else None
        name = name_of(call) if call and not is_field(call) else ""
        is_key = name in self.names.variables and name not in self.writer.scope.handles
        takes_letters = self.names.is_builtin(name) and name not in builtins.GIVES_STRINGS | builtins.KNOWS_STRINGS
        clause = _ancestor(node, 3 if node.parent and node.parent.type == "row" else 1)
        is_label = clause is not None and clause.type == "case_clause"
        is_plain = is_label or (name and (is_key or takes_letters) and name not in self.writer.methods)
        return letters if is_plain else f"{self.writer.string_class}({letters})"

    def operation(self, node: Node, render: Callable[[Node], str]) -> str:
        function = OPERATOR_NAMES.get(sign_of(node))
        if function and self.writer.is_compatible and function not in self.writer.methods and self._needs_call(node):
            operands = operands_of(node)
            return f"matlab_{function}({', '.join(map(render, operands))}{continuations(node, operands)})"
        return rebuilt(node, lambda child: render(child) if child.is_named else text_of(child))

    def _needs_call(self, node: Node) -> bool:
        """A run does not show every value of an anonymous function's parameters, so as divisors they may be arrays."""
        operation, scope = expression_of(node, self.names), self.writer.scope
        divisors = usage_of(operation.children[operation.text == "/"]).reads if operation.text in "/\\" else ()
        is_unseen = not set(map(root_name, divisors)) <= scope.names.variables
        return is_unseen or scope.operators.needs_call(operation, self.writer.runs_once and self.names is scope.names)

    def _dotted(self, node: Node) -> str:
        """A function in a package, a handle to a function, a property of a graphics handle, or a plain field."""
        paths, writer = dotted_names(node), self.writer
        if node.type == "field_expression" and base_name(node) in writer.scope.graphics:
            return self._property(node)
        is_function = paths and paths[0] not in self.names.variables
        if is_function and (path := next((each for each in paths[1:] if each in writer.renamed), None)):
            return rebuilt(node, self._after_name).replace(path, writer.renamed[path], 1)
        is_handle = node.type == "handle_operator" and self.names.is_builtin(paths[-1])
        return f"@matlab_{paths[-1]}" if is_handle and self._is_supplied(paths[-1], []) else rebuilt(node, self.render)

    def _after_name(self, node: Node) -> str:
        return text_of(node) if node.type == "identifier" else self.render(node)

    def _property(self, node: Node) -> str:
        """h(2).XData(1) as get(h(2), 'XData')(1)."""
        first, *links = links_of(node)
        text = text_of(first)
        for link in links:
            if link.type == "function_call":
                text += f"({', '.join(self.arguments(link))})"
            else:
                name = quoted(text_of(link)) if link.type == "identifier" else self.render(link)
                text = f"pyport_draw(0, 'get', {text}, {name})"
        return text_of(node) if self.writer.purpose.is_portable and ")(" in text else text

    def _is_supplied(self, name: str, nodes: list[Node]) -> bool:
        arguments = [expression_of(each, self.names) for each in nodes]
        return self.writer.is_compatible and is_supplied(name, arguments, self.writer.program)

    def _lambda(self, node: Node) -> str:
        inside = Expressions(self.writer, self.names.inside(node), self.site)
        body, site = operands_of(node)[-1], self.writer.inner.get(node.id)
        text = inside.render(body)
        if site and self.writer.purpose.records:
            recorder = "pyport_lambda" if self.writer.is_thinned(site) else "pyport_lambda_in_full"
            text = f"{recorder}({text}, {site.id})"
        return rebuilt(node, lambda child: text if child == body else text_of(child))

    def arguments(self, node: Node, render: Callable[[Node], str] | None = None) -> list[str]:
        return [*map(quoted, words_of(node)), *map(render or self.render, arguments_of(node))]

    def stand_in_call(self, node: Node, render: Callable[[Node], str]) -> str:
        """The stand-in for a call to a built-in function, or "" if it needs none."""
        name, writer = name_of(node), self.writer
        if not name or not self.names.is_builtin(name):
            return ""
        if name == "mfilename":
            number = writer.program.files.index(writer.file) + 1
            is_full = "fullpath" in (*strings_in(node), *words_of(node))
            return f"pyport_source({number})" if is_full else quoted(writer.file.path.stem)
        if name in _TAG_OF_A_DRAW and text_of(node) in (name, f"{name}()") and self._may_assign:
            # Its shadow on the path writes the same record, in three times as long.
            record = writer.writing(f"{_TAG_OF_A_DRAW[name]}, (pp__drawn = builtin('{name}'))")
            return f"(0 * {record} + pp__drawn)"
        nodes = arguments_of(node)
        function, leading = self._stand_in(node)
        arguments = self.arguments(node, render) if function != name or name in _TAKES_NAMES else []
        if name in builtins.TAKES_FUNCTION_NAME and nodes and nodes[0].type not in ("lambda", "handle_operator"):
            arguments = arguments or self.arguments(node, render)
            arguments[0] = self._naming_a_copy(nodes[0], arguments[0])
        elif name == "isa" and len(nodes) == 2 and nodes[1].type == "string":
            kind = text_of(nodes[1])[1:-1]
            arguments[1] = quoted(
                "pyport_string" if kind == "string" and writer.meets_strings else writer.renamed.get(kind, kind)
            )
        elif name in builtins.WORKS_IN_CALLER and writer.meets_strings:
            arguments = [self.as_characters(each) for each in arguments]
        elif function == name:
            return ""
        return f"{function}({', '.join([*leading, *arguments])}{continuations(node, nodes)})"

    @property
    def _may_assign(self) -> bool:
        """Octave lets an expression do so, but not in an anonymous function. It is worth it only in a loop."""
        writer = self.writer
        is_hot = bool(writer.loops or writer.scope.site)
        return is_hot and writer.writes_inline and self.names is writer.scope.names

    def _stand_in(self, node: Node) -> tuple[str, list[str]]:
        """The function to call in place of a built-in one, and the arguments that it takes first."""
        name, writer = name_of(node), self.writer
        if is_graphics_call(node, self.names):
            site = writer.inner.get(node.id)
            return "pyport_draw", [writer.place(site) if site else "0", quoted(name)]
        if name in builtins.DECOMPOSITIONS:
            return "pyport_decompose", [str(self.site), quoted(name)]
        if name in builtins.CLOCKS and writer.purpose.variant == "again":
            return "pyport_clock", [quoted(name)]
        if name in builtins.SOLVERS and writer.purpose.variant == "refined":
            return "pyport_refine", [quoted(name)]
        if self._is_supplied(name, arguments_of(node)):
            return ("pyport_dispatch", [quoted(name)]) if name in writer.methods else (f"matlab_{name}", [])
        if name == "string" and writer.meets_strings:
            return writer.string_class, []
        if name == "strings" and writer.meets_strings:
            return "pyport_strings", [quoted(writer.string_class)]
        if name == "class" and (writer.meets_strings or any(file.is_class for file in writer.program.files)):
            return "pyport_class", []
        return "pyport_addpath" if name == "addpath" else name, []

    def _naming_a_copy(self, node: Node, text: str) -> str:
        """An argument that may name one of the user's functions, as in feval('f', x), made to name its copy."""
        copies = {
            old: new for old, new in self.writer.renamed.items() if old != new and old not in self.names.variables
        }
        if node.type == "string" and not set(re.findall(r"[\w.]+", text_of(node))) & copies.keys():
            return self.as_characters(text) if text_of(node)[0] == '"' else text
        lists = ("{" + ", ".join(map(quoted, each)) + "}" for each in (copies, copies.values()))
        is_handle = text_of(node) in self.writer.scope.handles
        return text if is_handle else f"pyport_renamed({self.as_characters(text)}, {', '.join(lists)})"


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
