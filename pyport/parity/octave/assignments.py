"""Instrument an assignment: record what it wrote, or probe its right side."""

from __future__ import annotations

import re

from tree_sitter import Node

from pyport.parity.octave import vocabulary
from pyport.parity.octave.expressions import Usage, rebuilt, split_path
from pyport.parity.octave.program import (
    base_name,
    targets_of,
)
from pyport.parity.octave.syntax import arguments_of, name_of, operands_of, text_of
from pyport.parity.octave.writer import Writer, dropped, is_shown, probe
from pyport.parity.trace import SCRIPT, Flag, Site


def assignment(writer: Writer, node: Node) -> str:
    expressions, right, targets = writer.expressions, node.children[-1], targets_of(node)
    usage = expressions.usage(right)
    if name_of(right) in vocabulary.GRAPHICS - {"hist"} and expressions.is_builtin(name_of(right)):
        writer.graphics.update(map(base_name, targets))
        expressions.site = writer.site("plot", node, name_of(right), usage).id
        return rebuilt(node, expressions.render)
    if base_name(targets[0]) in writer.graphics and targets[0].type == "field_expression":
        return dropped(node)
    writer.graphics.difference_update(base_name(target) for target in targets if target.type == "identifier")
    statement = expressions.site = len(writer.copy.sites)
    before, records, values = "", "", []
    for output, target in enumerate(targets):
        site, part = _target_site(writer, node, target, output, usage)
        value = f"{part[0]}({', '.join(part[1])})" if part else site.variable or "[]"
        values.append(value)
        if site.variable in writer.waiting and writer.scope == SCRIPT and not site.flags & {"part"}:
            writer.waiting.remove(site.variable)
            records += f"; {site.variable} = pyport_input('{site.variable}', {site.variable})"
            if "input" in usage.calls:
                return f"{site.variable} = []{records}" + writer.recorded(f"; pyport_step({site.id}, {value})")
        if dimension := _growth(writer, site, right):
            before = writer.recorded(f"pyport_grow({site.id}, {value}); ")
            records += writer.recorded(f"; pyport_grow({site.id}, {value}, {dimension})")
        elif site.variable:
            records += writer.recorded("; " + _step_record(site.id, value, part[1] if part else []))
    text = rebuilt(node, expressions.render)
    several = len(targets) > 1
    if statement in writer.purpose.shaken | writer.purpose.probed and not usage.calls & writer.unrepeatable:
        nudged = expressions.nudged_inside(right) if several else expressions.nudged(right)
        if not writer.purpose.shaken:
            before = probe(statement, len(targets), nudged)
        elif text_of(right) != "[]":
            text = f"{expressions.render(node.children[0])} = {nudged}"
        if writer.purpose.shaken and statement in writer.purpose.probed:
            records += f"; pyport_shaken({statement}, pyport_due({statement}), {', '.join(values)})"
    if is_shown(node) and values != ["[]"]:
        shown = [writer.copy.sites[statement + k].variable for k in range(len(targets))]
        site = writer.site("print", node, "display", Usage(set(shown) - {""}), strings=tuple(shown))
        whole = not writer.loops and "part" not in writer.copy.sites[statement].flags
        records += writer.recorded(f"; pyport_print({site.id}, 'display', {', '.join(values)})" if whole else "")
    return before + text + records + ("" if records else ";")


def _target_site(
    writer: Writer, node: Node, target: Node, output: int, usage: Usage
) -> tuple[Site, tuple[str, list[str]] | None]:
    right, targets = node.children[-1], targets_of(node)
    path, indexing = split_path(target)
    # [s.field] = ... sets that field in every element of a struct array.
    if len(targets) == 1 and node.children[0].type == "multioutput_variable" and target.type == "field_expression":
        path = base_name(target)
    flags: set[Flag] = set()
    own = writer.expressions.usage(target)
    usage = Usage(usage.operands, usage.subscripts | own.subscripts, usage.calls | own.calls)
    part = None
    if indexing is not None or path != "".join(text_of(target).split()):
        flags.add("part")
        deletes = text_of(right) == "[]" and text_of(target).endswith(")")
        moved = own.subscripts & set(map(base_name, targets))
        is_list = len(targets) == 1 and node.children[0].type == "multioutput_variable"
        if not deletes and not moved and not is_list and base_name(target) not in writer.recorded_whole:
            part = writer.expressions.written_part(target)
    elif _is_blank(right, usage):
        flags.add("blank")
    if writer.expressions.mixes(right):
        flags.add("mixes")
    if base_name(right) in writer.expressions.variables:
        flags.add("copies")
    # The pass must be known before any step that a called script records.
    if node == writer.loop_opener and output == 0 and path and not usage.calls & writer.renamed.keys():
        flags.add("opens loop")
    return writer.site("assign" if path else "other", node, path, usage, flags=frozenset(flags), output=output), part


def _growth(writer: Writer, site: Site, right: Node) -> int:
    """The dimension along which x = [x, more] or [x; more] grows in a loop; 0 for any other statement."""
    if right.type != "matrix" or not writer.loops or site.flags & {"part"} or site.variable in writer.recorded_whole:
        return 0
    rows = [operands_of(row) for row in operands_of(right)]
    if not rows or not rows[0] or text_of(rows[0][0]) != site.variable:
        return 0
    return 2 if len(rows) == 1 else int(len(rows[0]) == 1)


def _is_blank(value: Node, usage: Usage) -> bool:
    """Whether an expression only makes room. struct and sparse do so only when they are given no contents."""
    if name_of(value) == "struct":
        return not usage.operands and not re.search(r"\d", text_of(value))
    if name_of(value) == "sparse":
        return len(arguments_of(value)) == 2
    return name_of(value) in vocabulary.BLANKS or text_of(value) in ("[]", "{}", "''")


def _step_record(site: int, value: str, subscripts: list[str]) -> str:
    if not subscripts:
        return f"pyport_step({site}, {value})"
    if len(subscripts) > 2:
        return f"pyport_write({site}, {value}, {', '.join(subscripts)})"
    return f"pyport_part({site}, {value}, {', '.join([*subscripts, '0'][:2])})"
