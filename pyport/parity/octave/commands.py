"""Instrument a statement that assigns nothing by itself: one that prints, draws, loads or clears."""

from __future__ import annotations

import re

from tree_sitter import Node

from pyport.parity.octave import vocabulary
from pyport.parity.octave.expressions import Usage, continuations, quoted
from pyport.parity.octave.syntax import arguments_of, name_of, strings_in, text_of
from pyport.parity.octave.writer import Writer, dropped, is_shown, probe


def command(writer: Writer, node: Node) -> str:
    expressions, name = writer.expressions, name_of(node)
    is_command = node.type == "command"
    words = [text_of(word).strip("'") for word in node.named_children[1:] if word.type == "command_argument"]
    usage = expressions.usage(node)
    if is_command:
        (usage.operands if name in expressions.variables else usage.calls).add(name)
    builtin = name if expressions.is_builtin(name) else ""
    if _is_dropped(writer, builtin, usage, node):
        return dropped(node)
    if builtin in ("exit", "quit"):
        return "error('pyport:finished', 'The script called exit.')"
    if builtin == "clear" and words in (["all"], ["-all"]):
        # Clearing functions too would make Octave parse its whole library again.
        return "clear; clear('global')"
    if builtin in vocabulary.GRAPHICS:
        expressions.site = writer.site("plot", node, name, usage).id
        if is_command:
            watched = writer.purpose.records
            return f"pyport_draw({expressions.site if watched else 0}, {', '.join(map(quoted, [name, *words]))})"
        return _probe_of(writer, expressions.site, arguments_of(node)) + expressions.render(node)
    if builtin in vocabulary.PRINTING and not is_command:
        return _print(writer, node, name, usage, arguments_of(node))
    if builtin in vocabulary.HIDDEN_ASSIGNERS:
        expressions.site = site = writer.site("assign", node, "", usage, flags=frozenset({"hidden"})).id
        text = text_of(node) if is_command else expressions.render(node)
        return f"pyport_hidden({site}, 0); {text}; pyport_hidden({site}, 1)" if writer.purpose.records else text
    is_value = not name or (name in expressions.variables and name not in expressions.handles)
    if is_shown(node) and is_value and not words:
        return _print(writer, node, "display", usage, [node])
    if is_shown(node) and node.type == "function_call" and builtin not in vocabulary.FILE_WRITERS:
        site = expressions.site = writer.site("print", node, "display", usage).id
        text = expressions.render(node)
        return f"pyport_echo({site}, 0); {text}; pyport_echo({site}, 1)" if writer.purpose.records else text
    expressions.site = writer.site("other", node, name, usage, strings=(*words, *strings_in(node))).id
    if is_command:
        return writer.renamed[name] + text_of(node)[len(name) :] if name in writer.renamed else text_of(node)
    return expressions.render(node)


def _is_dropped(writer: Writer, builtin: str, usage: Usage, node: Node) -> bool:
    seeds_from_clock = builtin in ("rand", "randn", "rng") and bool(usage.calls & {"clock", "now", "time", "cputime"})
    return (
        builtin in vocabulary.DROPPED | vocabulary.DRAWS_WITHOUT_OUTPUTS
        or seeds_from_clock
        or (builtin in vocabulary.FILE_WRITERS and writer.purpose.is_rerun)
        or (builtin == "fclose" and "all" in re.findall(r"\w+", text_of(node)))
    )


def _print(writer: Writer, node: Node, name: str, usage: Usage, shown: list[Node]) -> str:
    to_file = name == "fprintf" and len(shown) > 1 and shown[0].type != "string" and shown[1].type == "string"
    arguments = tuple(map(text_of, shown[to_file:]))
    site = writer.expressions.site = writer.site(
        "print", node, name, usage, strings=tuple(strings_in(node)), parameters=arguments
    ).id
    head = f"pyport_print({site if writer.purpose.records else 0}, '{name}'"
    call = ", ".join([head, *map(writer.expressions.render, shown)]) + continuations(node, shown) + ")"
    keeps_ans = node.type not in ("command", "function_call", "identifier", "field_expression")
    if keeps_ans:
        call = f"{writer.expressions.render(node)}; {head}, ans)"
    return _probe_of(writer, site, shown) + call


def _probe_of(writer: Writer, site: int, arguments: list[Node]) -> str:
    if site not in writer.purpose.probed:
        return ""
    nudged = ", ".join(map(writer.expressions.nudged, arguments))
    if writer.purpose.shaken:
        return f"pyport_shaken({site}, pyport_due({site}), {{{nudged}}}); "
    return probe(site, 1, f"{{{nudged}}}")
