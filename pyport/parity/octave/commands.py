"""Instrument a statement that assigns nothing by itself: one that prints, draws, writes, loads or clears."""

from __future__ import annotations

from fnmatch import filter as matching

from pyport.parity.octave.expressions import Expressions, continuations, quoted
from pyport.parity.octave.nudging import nudged
from pyport.parity.octave.number_formats import conversions_in
from pyport.parity.octave.writer import Writer, dropped, is_shown, probe
from pyport.parity.source import builtins
from pyport.parity.source.matlab.expression import usage_of
from pyport.parity.source.matlab.program import script_run_by
from pyport.parity.source.matlab.syntax import Node, arguments_of, name_of, strings_in, text_of, words_of
from pyport.parity.source.model import Expression, Site


def command(writer: Writer, node: Node) -> str:
    name, call = name_of(node), writer.expression(node)
    builtin = name if writer.scope.names.is_builtin(name) else ""
    if _is_dropped(builtin, call):
        return writer.tally(writer.site("other", node, name, call)) + dropped(node)
    if builtin in ("exit", "quit"):
        return writer.tally(writer.site("other", node, name, call)) + "pyport_finish()"
    if site := writer.inner.get(node.id):
        return _probe_of(writer, site, arguments_of(node)) + _expressions(writer, site).render(node) + ";"
    if builtin in builtins.PRINTING or (builtin == "warning" and _may_give_a_message(call)):
        return _print(writer, node, call)
    if builtin in builtins.SAVING | builtins.WRITES_TO_FILE_ID:
        return _write(writer, node, call)
    if builtin and (script := script_run_by(node)) in writer.renamed:
        site = writer.site("other", node, script, Expression("call", writer.scopes[script]))
        return f"{writer.tally(site)}{writer.renamed[script]};"
    if builtin in builtins.HIDDEN_ASSIGNERS:
        site = writer.site("assign", node, "", call, flags=frozenset({"hidden"}))
        return _between(writer, site, "pyport_hidden", node)
    if is_shown(node) and builtin not in builtins.GRAPHICS | builtins.SHOW_NOTHING:
        return _display(writer, node, call)
    site = writer.site("other", node, name, call, strings=(*words_of(node), *strings_in(node)))
    return writer.tally(site) + _expressions(writer, site).render(node)


def _expressions(writer: Writer, site: Site) -> Expressions:
    return Expressions(writer, writer.scope.names, site.id)


def _between(writer: Writer, site: Site, recorder: str, node: Node) -> str:
    """A statement between two calls of a recorder, which looks at what it changed."""
    before, after = (writer.recorded(f"{recorder}({writer.place(site)}, {is_after}); ") for is_after in (0, 1))
    return f"{writer.tally(site)}{before}{_expressions(writer, site).render(node)}; {after}"


def _is_dropped(builtin: str, call: Expression) -> bool:
    seeds_from_clock = builtin in ("rand", "randn", "rng") and bool(usage_of(call).calls & builtins.CLOCKS)
    return builtin in builtins.DROPPED or seeds_from_clock


def _may_give_a_message(warning: Expression) -> bool:
    return bool(warning.children) and warning.children[0].text.lower() not in ("on", "off", "error", "query")


def _display(writer: Writer, node: Node, value: Expression) -> str:
    """An expression without a semicolon. Only the run tells whether a call has a value to show."""
    head = value.children[0] if value.kind == "index" else value
    may_show_nothing = value.kind == "call" or (value.kind == "index" and head.text in writer.scope.handles)
    may_show_nothing |= value.kind == "index" and "." in head.text and value.text == "()"
    call = Expression("call", "display", (value,))
    site = writer.site("print", node, "display", call, strings=tuple(strings_in(node)), parameters=(text_of(node),))
    if may_show_nothing:
        return _between(writer, site, "pyport_echo", node)
    text = _expressions(writer, site).render(node)
    sets_ans = value.kind != "name" and "ans" in writer.file.names
    shown = f"pyport_print({writer.place(site)}, 0, 'display', {'ans' if sets_ans else text})"
    return _probe_of(writer, site, [node]) + (f"{text}; {shown}" if sets_ans else shown)


def _print(writer: Writer, node: Node, call: Expression) -> str:
    """An fprintf that may be given a file has a site for each of the two things that it may do."""
    nodes, first = arguments_of(node), call.children[0] if call.children else Expression("text")
    is_screen = first.kind == "number" and first.text in ("1", "2")
    may_write = call.text == "fprintf" and len(nodes) > 1 and first.kind not in ("text", "list") and not is_screen
    shown = nodes[is_screen or (may_write and call.children[1].kind in ("text", "list")) :] or nodes
    details = {"strings": tuple(strings_in(node)), "parameters": tuple(map(text_of, shown))}
    site = writer.site("print", node, call.text, call, **details)
    probes, file_place = _probe_of(writer, site, shown), "0"
    if may_write:
        written = writer.site("write", node, call.text, call, **details)
        probes, file_place = probes + _probe_of(writer, written, shown), writer.place(written)
    arguments = [writer.place(site), file_place, f"'{call.text}'", *_expressions(writer, site).arguments(node)]
    if conversions := _conversions_of_a_hot_print(writer, site, nodes):
        return probes + _numbers_alone(writer, site, arguments, conversions, continuations(node, nodes))
    return f"{probes}pyport_print({', '.join(arguments)}{continuations(node, nodes)})"


def _conversions_of_a_hot_print(writer: Writer, site: Site, nodes: list[Node]) -> list[str]:
    """If each is given one value. `c{:}` and `s.x` may be any number of them."""
    if site.variable != "fprintf" or not (site.loops or site.scope) or not writer.writes_inline or not nodes:
        return []
    template, *values = site.expression.children
    if nodes[0].type != "string" or text_of(nodes[0]) != quoted(template.text):
        return []
    may_be_several = any(node.type in ("field_expression", "cell") or "{" in text_of(node) for node in nodes[1:])
    conversions = conversions_in(template.text)
    return conversions if len(conversions) == len(values) and not may_be_several else []


def _numbers_alone(writer: Writer, site: Site, arguments: list[str], conversions: list[str], line_breaks: str) -> str:
    """Write them in the short form where they suit their conversions. `arguments` end with them."""
    names = [f"pp__shown{position}" for position in range(len(conversions))]
    leading, values = arguments[: -len(names)], arguments[-len(names) :]
    taking = "".join(f"{name} = {value}; " for name, value in zip(names, values, strict=True))
    kinds = ", ".join(f"typeinfo({name})" for name in names)
    suit = " && ".join(
        f"{name} == int32({name})" if conversion == "d" else f"{name} - {name} == 0"
        for name, conversion in zip(names, conversions, strict=True)
    )
    short = writer.short_record(writer.counted(site, names))
    usual = f"pyport_print({', '.join([*leading, *names])}{line_breaks}); "
    return f"{taking}if strcmp([{kinds}], '{'scalar' * len(names)}') && {suit}, {short}else, {usual}end"


def _write(writer: Writer, node: Node, call: Expression) -> str:
    nodes, saved = arguments_of(node), _saved_variables(writer, call) if call.text == "save" else set()
    site = writer.site("write", node, call.text, call, strings=(*words_of(node), *strings_in(node)), also_reads=saved)
    expressions = _expressions(writer, site)
    arguments = [writer.place(site), f"'{call.text}'", *map(expressions.as_characters, expressions.arguments(node))]
    return f"{_probe_of(writer, site, nodes)}pyport_store({', '.join(arguments)}{continuations(node, nodes)})"


def _saved_variables(writer: Writer, call: Expression) -> set[str]:
    """Those that `save` names; every one where it names none, or names them in a way that only the run knows."""
    variables = writer.scope.names.variables
    named = [each for each in call.children if not (each.kind == "text" and each.text.startswith("-"))][1:]
    if not named or any(each.kind != "text" for each in named):
        return set(variables)
    return {name for each in named for name in matching(variables, each.text)}


def _probe_of(writer: Writer, site: Site, arguments: list[Node]) -> str:
    if site.id not in writer.purpose.probed or site.calls & writer.unrepeatable:
        return ""
    moved = ", ".join(nudged(_expressions(writer, site), each) for each in arguments)
    if writer.purpose.shaken:
        return f"pyport_shaken({site.id}, pyport_due({site.id}), {{{moved}}}); "
    return probe(site.id, 1, f"{{{moved}}}")
