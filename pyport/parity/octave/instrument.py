"""Make a copy of the reference that records what it does. Every statement stays on its line."""

from __future__ import annotations

import hashlib
import re
from functools import lru_cache, partial

from tree_sitter import Node

from pyport.parity.octave.assignments import assignment
from pyport.parity.octave.commands import command
from pyport.parity.octave.expressions import rebuilt
from pyport.parity.octave.program import (
    Program,
    function_name,
    outputs_of,
    parameters_of,
    variables_of,
)
from pyport.parity.octave.syntax import operands_of, text_of
from pyport.parity.octave.writer import Copy, Purpose, Writer
from pyport.parity.trace import SCRIPT, Site

_BRANCHES = ("if_statement", "elseif_clause", "else_clause", "switch_statement", "case_clause", "otherwise_clause")
_UNCHANGED = ("comment", "global_operator", "persistent_operator", "break_statement", "continue_statement")


@lru_cache(maxsize=64)
def instrument(program: Program, purpose: Purpose) -> Copy:
    fingerprint = repr(([(str(file.path), file.text) for file in program.files], purpose))
    copy = Copy("_pp" + hashlib.sha256(fingerprint.encode()).hexdigest()[:10])
    copy.keeps_state = any(re.search(r"^\s*(persistent|global)\b", file.text, re.MULTILINE) for file in program.files)
    main = program.main
    copy.sites.append(Site(0, "other", main.path, 1, "", SCRIPT, "" if main.is_script else main.path.stem))
    by_stem = {file.path.stem: _copy_name(file.path.stem, copy.suffix) for file in program.files}
    copy.entry = by_stem[program.main.path.stem]
    shared = set().union(*(variables_of(file.root) for file in program.files if file.is_script))
    waiting = set(purpose.inputs)
    for number, file in enumerate(program.files):
        # A subfunction keeps its name, which no other file sees; a script's functions become files.
        local = {
            name: _copy_name(name, f"_{number}{copy.suffix}") if file.is_script else name for name in file.functions
        }
        renamed = by_stem | {name: local[name] for name in list(local)[0 if file.is_script else 1 :]}
        writer = Writer(file, copy, purpose, renamed, shared, waiting)
        text = rebuilt(file.root, partial(_statement, writer))
        writer.add_file(renamed[file.path.stem], "\n" * file.root.start_point[0] + text)
    return copy


def _copy_name(name: str, suffix: str) -> str:
    """A valid MATLAB name, whatever the file is called."""
    return (name if re.fullmatch(r"[A-Za-z]\w{0,44}", name, re.ASCII) else "reference") + suffix


def _statement(writer: Writer, node: Node) -> str:
    if node.type == "comment" and (headings := re.findall(r"^\s*%%(?!%) *(\S.*)", text_of(node), re.MULTILINE)):
        writer.stage = headings[-1].strip()
    if not node.is_named or node.type in (*_UNCHANGED, "line_continuation", "arguments_statement"):
        return text_of(node)
    if node.type == "return_statement":
        return writer.recorded(f"pyport_mark({writer.function_site}); " if writer.function_site else "") + "return"
    if node.type in ("block", "try_statement", "catch_clause"):
        return rebuilt(node, lambda child: text_of(child) if child.type == "identifier" else _statement(writer, child))
    if node.type in _BRANCHES:
        return _branch(writer, node)
    if node.type in ("for_statement", "while_statement"):
        return _loop(writer, node)
    if node.type == "function_definition":
        return _function(writer, node)
    return assignment(writer, node) if node.type == "assignment" else command(writer, node)


def _branch(writer: Writer, node: Node) -> str:
    condition, outer = node.child_by_field_name("condition"), writer.guards

    def render(child: Node) -> str:
        if child == condition:
            site = writer.site("condition", node, usage=writer.expressions.usage(child))
            writer.expressions.site, writer.guards = site.id, (*writer.guards, site.id)
            return writer.expressions.render(child)
        if child.type in _BRANCHES and writer.guards and node.type == "if_statement":
            writer.guards = (*writer.guards[:-1], -abs(writer.guards[-1]))
        return _statement(writer, child)

    text = rebuilt(node, render)
    # An elseif stays a guard, a false one, of the clauses after it.
    writer.guards = writer.guards if node.type == "elseif_clause" else outer
    return text


def _loop(writer: Writer, node: Node) -> str:
    header = operands_of(node)[0]
    is_for = node.type == "for_statement"
    usage = writer.expressions.usage(header.children[-1] if is_for else header)
    site = writer.site("loop", node, text_of(header.children[0]) if is_for else "while", usage)
    writer.expressions.site = site.id

    def render(child: Node) -> str:
        if child.type != "block":
            return "for" if child.type == "parfor" else writer.expressions.render(child)
        writer.loops += (site.id,)
        writer.loop_opener = next(iter(operands_of(child)), None)
        first_site = len(writer.copy.sites)
        body = _statement(writer, child)
        writer.loops = writer.loops[:-1]
        opened = any(
            "opens loop" in each.flags and each.loops[-1] == site.id for each in writer.copy.sites[first_site:]
        )
        return body if opened else writer.recorded(f"pyport_mark({site.id}); ") + body

    return rebuilt(node, render)


def _function(writer: Writer, node: Node) -> str:
    is_nested = writer.function_site != 0
    is_main = not writer.file.is_script and node == next(iter(writer.file.functions.values()))
    outer = writer.scope, writer.stage, writer.function_site, writer.expressions, writer.recorded_whole
    writer.scope, writer.stage = writer.file.path.stem if is_main else function_name(node), ""
    writer.enter(node, writer.expressions.variables if is_nested else set())
    parameters = parameters_of(node)
    site = writer.site("function", node, writer.scope, parameters=parameters, returns=outputs_of(node))
    writer.function_site = site.id
    name = writer.scope if is_nested else writer.renamed[writer.scope]

    def render(child: Node) -> str:
        if child.type != "block":
            return name if child == node.child_by_field_name("name") else text_of(child)
        last = next(reversed(operands_of(child)), None)
        leave = writer.recorded(f"; pyport_mark({site.id})")
        body = rebuilt(child, lambda each: _statement(writer, each) + (leave if each == last else ""))
        return writer.recorded(_entry_record(site.id, parameters)) + body

    text = rebuilt(node, lambda child: _function(writer, child) if child.type == node.type else render(child))
    writer.scope, writer.stage, writer.function_site, writer.expressions, writer.recorded_whole = outer
    if is_nested or not writer.file.is_script:
        return text
    # Octave 7 cannot call a function that stands at the end of a script.
    writer.add_file(name, "\n" * node.start_point[0] + text + "\n")
    return "\n" * text.count("\n")


def _entry_record(site: int, parameters: tuple[str, ...]) -> str:
    """Record as many arguments as the caller gave."""
    values = ["[]" if name == "~" else name for name in parameters]
    branches = [
        f"if nargin >= {count}, pyport_write({', '.join([str(site), *values[:count]])}); else"
        for count in range(len(values), 0, -1)
    ]
    return "".join(branches) + f" pyport_write({site}); " + ("end; " if branches else "")
