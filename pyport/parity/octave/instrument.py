"""Make a copy of the reference that records what it does. Every statement stays on its line."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from tree_sitter import Node

from pyport.parity.octave import vocabulary
from pyport.parity.octave.expressions import Expressions, Usage, quoted, rebuilt, split_path
from pyport.parity.octave.program import (
    File,
    Program,
    base_name,
    function_name,
    outputs_of,
    parameters_of,
    targets_of,
    variables_of,
)
from pyport.parity.octave.syntax import arguments_of, line_of, name_of, operands_of, strings_in, text_of, walk
from pyport.parity.trace import SCRIPT, Flag, Kind, Site

_BRANCHES = ("if_statement", "elseif_clause", "else_clause", "switch_statement", "case_clause", "otherwise_clause")
_UNCHANGED = ("comment", "global_operator", "persistent_operator", "break_statement", "continue_statement")


@dataclass(frozen=True)
class Purpose:
    """What a copy is for. Sites have the same ids in every copy of a program.

    A copy that records keeps every step. One that does not only probes the `probed` statements; with `shaken`
    statements, those stay nudged and the probed ones just report their values.
    """

    inputs: frozenset[str] = frozenset()
    records: bool = True
    is_rerun: bool = False
    probed: frozenset[int] = frozenset()
    shaken: frozenset[int] = frozenset()


@dataclass
class Copy:
    """Each file's name ends in `suffix`, a hash of the text: Octave can neither run a stale copy nor another file."""

    suffix: str
    entry: str = ""
    keeps_state: bool = False
    files: dict[str, str] = field(default_factory=dict)
    origins: dict[str, Path] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)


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
        _FileWriter(file, copy, purpose, renamed, shared, waiting).write()
    return copy


def _copy_name(name: str, suffix: str) -> str:
    """A valid MATLAB name, whatever the file is called."""
    return (name if re.fullmatch(r"[A-Za-z]\w{0,44}", name, re.ASCII) else "reference") + suffix


class _FileWriter:
    def __init__(
        self, file: File, copy: Copy, purpose: Purpose, renamed: dict[str, str], shared: set[str], waiting: set[str]
    ) -> None:
        self.file, self.copy, self.purpose, self.renamed, self.waiting = file, copy, purpose, renamed, waiting
        self.scope, self.stage, self.function_site = SCRIPT, "", 0
        self.loops: tuple[int, ...] = ()
        self.guards: tuple[int, ...] = ()
        self.loop_opener: Node | None = None
        self.graphics: set[str] = set()
        self.unrepeatable = vocabulary.UNREPEATABLE | (renamed.keys() if copy.keeps_state else set())
        self._enter(file.root, shared if file.is_script else set())

    def write(self) -> None:
        text = "\n" * self.file.root.start_point[0] + rebuilt(self.file.root, self._statement)
        self._add_file(self.renamed[self.file.path.stem], text)

    def _add_file(self, name: str, text: str) -> None:
        self.copy.files[name] = text
        self.copy.origins[name] = self.file.path

    def _enter(self, scope: Node, inherited: set[str]) -> None:
        nodes = list(walk(scope, ("function_definition",)))
        assignments = [node for node in nodes if node.type == "assignment"]
        handles = {
            base_name(node.children[0])
            for node in assignments
            if node.children[-1].type in ("lambda", "handle_operator")
        }
        variables = variables_of(scope) | inherited
        self.expressions = Expressions(
            self.file, variables, handles, self.renamed, self.purpose.records, self.purpose.is_rerun
        )
        # A part says nothing about an array whose other elements were set, or cleared, out of the trace's sight.
        self.recorded_whole: set[str] = set()
        for node in nodes:
            if node.type in ("global_operator", "persistent_operator"):
                self.recorded_whole.update(text_of(node).split())
            elif node.type in ("command", "function_call") and name_of(node) in ("clear", "clearvars"):
                before = {base_name(each.children[0]) for each in assignments if each.start_byte < node.start_byte}
                self.recorded_whole |= before & set(re.findall(r"\w+", text_of(node))) or before

    def _site(self, kind: Kind, node: Node, variable: str = "", usage: Usage | None = None, **details: Any) -> Site:
        usage = usage or Usage()
        text = text_of(node)
        site = Site(
            len(self.copy.sites),
            kind,
            self.file.path,
            line_of(node),
            text.partition("\n")[0].strip() if kind in ("loop", "function", "condition") else text,
            self.scope,
            variable,
            self.loops,
            reads=frozenset(usage.operands | usage.subscripts),
            operands=frozenset(usage.operands),
            subscripts=frozenset(usage.subscripts),
            calls=frozenset(usage.calls),
            stage=self.stage or self.scope,
            guards=self.guards,
            **details,
        )
        self.copy.sites.append(site)
        return site

    def _recorded(self, call: str) -> str:
        return call if self.purpose.records else ""

    def _statement(self, node: Node) -> str:
        if node.type == "comment" and (headings := re.findall(r"^\s*%%(?!%) *(\S.*)", text_of(node), re.MULTILINE)):
            self.stage = headings[-1].strip()
        if not node.is_named or node.type in (*_UNCHANGED, "line_continuation", "arguments_statement"):
            return text_of(node)
        if node.type == "return_statement":
            return self._recorded(f"pyport_mark({self.function_site}); " if self.function_site else "") + "return"
        if node.type in ("block", "try_statement", "catch_clause"):
            return rebuilt(node, lambda child: text_of(child) if child.type == "identifier" else self._statement(child))
        if node.type in _BRANCHES:
            return self._branch(node)
        if node.type in ("for_statement", "while_statement"):
            return self._loop(node)
        if node.type == "function_definition":
            return self._function(node)
        return self._assignment(node) if node.type == "assignment" else self._expression(node)

    def _branch(self, node: Node) -> str:
        condition, outer = node.child_by_field_name("condition"), self.guards

        def render(child: Node) -> str:
            if child == condition:
                site = self._site("condition", node, usage=self.expressions.usage(child))
                self.expressions.site, self.guards = site.id, (*self.guards, site.id)
                return self.expressions.render(child)
            if child.type in _BRANCHES and self.guards and node.type == "if_statement":
                self.guards = (*self.guards[:-1], -abs(self.guards[-1]))
            return self._statement(child)

        text = rebuilt(node, render)
        # An elseif stays a guard, a false one, of the clauses after it.
        self.guards = self.guards if node.type == "elseif_clause" else outer
        return text

    def _loop(self, node: Node) -> str:
        header = operands_of(node)[0]
        is_for = node.type == "for_statement"
        usage = self.expressions.usage(header.children[-1] if is_for else header)
        site = self._site("loop", node, text_of(header.children[0]) if is_for else "while", usage)
        self.expressions.site = site.id

        def render(child: Node) -> str:
            if child.type != "block":
                return "for" if child.type == "parfor" else self.expressions.render(child)
            self.loops += (site.id,)
            self.loop_opener = next(iter(operands_of(child)), None)
            first_site = len(self.copy.sites)
            body = self._statement(child)
            self.loops = self.loops[:-1]
            opened = any(
                "opens loop" in each.flags and each.loops[-1] == site.id for each in self.copy.sites[first_site:]
            )
            return body if opened else self._recorded(f"pyport_mark({site.id}); ") + body

        return rebuilt(node, render)

    def _function(self, node: Node) -> str:
        is_nested = self.function_site != 0
        is_main = not self.file.is_script and node == next(iter(self.file.functions.values()))
        outer = self.scope, self.stage, self.function_site, self.expressions, self.recorded_whole
        self.scope, self.stage = self.file.path.stem if is_main else function_name(node), ""
        self._enter(node, self.expressions.variables if is_nested else set())
        parameters = parameters_of(node)
        site = self._site("function", node, self.scope, parameters=parameters, returns=outputs_of(node))
        self.function_site = site.id
        name = self.scope if is_nested else self.renamed[self.scope]

        def render(child: Node) -> str:
            if child.type != "block":
                return name if child == node.child_by_field_name("name") else text_of(child)
            last = next(reversed(operands_of(child)), None)
            leave = self._recorded(f"; pyport_mark({site.id})")
            body = rebuilt(child, lambda each: self._statement(each) + (leave if each == last else ""))
            return self._recorded(_entry_record(site.id, parameters)) + body

        text = rebuilt(node, lambda child: self._function(child) if child.type == node.type else render(child))
        self.scope, self.stage, self.function_site, self.expressions, self.recorded_whole = outer
        if is_nested or not self.file.is_script:
            return text
        # Octave 7 cannot call a function that stands at the end of a script.
        self._add_file(name, "\n" * node.start_point[0] + text + "\n")
        return "\n" * text.count("\n")

    def _assignment(self, node: Node) -> str:
        expressions, right, targets = self.expressions, node.children[-1], targets_of(node)
        usage = expressions.usage(right)
        if name_of(right) in vocabulary.GRAPHICS - {"hist"} and expressions.is_builtin(name_of(right)):
            self.graphics.update(map(base_name, targets))
            expressions.site = self._site("plot", node, name_of(right), usage).id
            return rebuilt(node, expressions.render)
        if base_name(targets[0]) in self.graphics and targets[0].type == "field_expression":
            return _dropped(node)
        self.graphics.difference_update(base_name(target) for target in targets if target.type == "identifier")
        statement = expressions.site = len(self.copy.sites)
        before, records, values = "", "", []
        for output, target in enumerate(targets):
            site, part = self._target_site(node, target, output, usage)
            value = f"{part[0]}({', '.join(part[1])})" if part else site.variable or "[]"
            values.append(value)
            if site.variable in self.waiting and self.scope == SCRIPT and not site.flags & {"part"}:
                self.waiting.remove(site.variable)
                records += f"; {site.variable} = pyport_input('{site.variable}', {site.variable})"
                if "input" in usage.calls:
                    return f"{site.variable} = []{records}" + self._recorded(f"; pyport_step({site.id}, {value})")
            if dimension := self._growth(site, right):
                before = self._recorded(f"pyport_grow({site.id}, {value}); ")
                records += self._recorded(f"; pyport_grow({site.id}, {value}, {dimension})")
            elif site.variable:
                records += self._recorded("; " + _step_record(site.id, value, part[1] if part else []))
        text = rebuilt(node, expressions.render)
        several = len(targets) > 1
        if statement in self.purpose.shaken | self.purpose.probed and not usage.calls & self.unrepeatable:
            nudged = expressions.nudged_inside(right) if several else expressions.nudged(right)
            if not self.purpose.shaken:
                before = _probe(statement, len(targets), nudged)
            elif text_of(right) != "[]":
                text = f"{expressions.render(node.children[0])} = {nudged}"
            if self.purpose.shaken and statement in self.purpose.probed:
                records += f"; pyport_shaken({statement}, pyport_due({statement}), {', '.join(values)})"
        if _is_shown(node) and values != ["[]"]:
            shown = [self.copy.sites[statement + k].variable for k in range(len(targets))]
            site = self._site("print", node, "display", Usage(set(shown) - {""}), strings=tuple(shown))
            whole = not self.loops and "part" not in self.copy.sites[statement].flags
            records += self._recorded(f"; pyport_print({site.id}, 'display', {', '.join(values)})" if whole else "")
        return before + text + records + ("" if records else ";")

    def _target_site(
        self, node: Node, target: Node, output: int, usage: Usage
    ) -> tuple[Site, tuple[str, list[str]] | None]:
        right, targets = node.children[-1], targets_of(node)
        path, indexing = split_path(target)
        # [s.field] = ... sets that field in every element of a struct array.
        if len(targets) == 1 and node.children[0].type == "multioutput_variable" and target.type == "field_expression":
            path = base_name(target)
        flags: set[Flag] = set()
        own = self.expressions.usage(target)
        usage = Usage(usage.operands, usage.subscripts | own.subscripts, usage.calls | own.calls)
        part = None
        if indexing is not None or path != "".join(text_of(target).split()):
            flags.add("part")
            deletes = text_of(right) == "[]" and text_of(target).endswith(")")
            moved = own.subscripts & set(map(base_name, targets))
            is_list = len(targets) == 1 and node.children[0].type == "multioutput_variable"
            if not deletes and not moved and not is_list and base_name(target) not in self.recorded_whole:
                part = self.expressions.written_part(target)
        elif _is_blank(right, usage):
            flags.add("blank")
        if self.expressions.mixes(right):
            flags.add("mixes")
        if base_name(right) in self.expressions.variables:
            flags.add("copies")
        # The pass must be known before any step that a called script records.
        if node == self.loop_opener and output == 0 and path and not usage.calls & self.renamed.keys():
            flags.add("opens loop")
        return self._site("assign" if path else "other", node, path, usage, flags=frozenset(flags), output=output), part

    def _growth(self, site: Site, right: Node) -> int:
        """The dimension along which x = [x, more] or [x; more] grows in a loop; 0 for any other statement."""
        if right.type != "matrix" or not self.loops or site.flags & {"part"} or site.variable in self.recorded_whole:
            return 0
        rows = [operands_of(row) for row in operands_of(right)]
        if not rows or not rows[0] or text_of(rows[0][0]) != site.variable:
            return 0
        return 2 if len(rows) == 1 else int(len(rows[0]) == 1)

    def _expression(self, node: Node) -> str:
        expressions, name = self.expressions, name_of(node)
        is_command = node.type == "command"
        words = [text_of(word).strip("'") for word in node.named_children[1:] if word.type == "command_argument"]
        usage = expressions.usage(node)
        if is_command:
            (usage.operands if name in expressions.variables else usage.calls).add(name)
        builtin = name if expressions.is_builtin(name) else ""
        if self._is_dropped(builtin, usage, node):
            return _dropped(node)
        if builtin in ("exit", "quit"):
            return "error('pyport:finished', 'The script called exit.')"
        if builtin == "clear" and words in (["all"], ["-all"]):
            # Clearing functions too would make Octave parse its whole library again.
            return "clear; clear('global')"
        if builtin in vocabulary.GRAPHICS:
            expressions.site = self._site("plot", node, name, usage).id
            if is_command:
                watched = self.purpose.records
                return f"pyport_draw({expressions.site if watched else 0}, {', '.join(map(quoted, [name, *words]))})"
            return self._probe_of(expressions.site, arguments_of(node)) + expressions.render(node)
        if builtin in vocabulary.PRINTING and not is_command:
            return self._print(node, name, usage, arguments_of(node))
        if builtin in vocabulary.HIDDEN_ASSIGNERS:
            expressions.site = site = self._site("assign", node, "", usage, flags=frozenset({"hidden"})).id
            text = text_of(node) if is_command else expressions.render(node)
            return f"pyport_hidden({site}, 0); {text}; pyport_hidden({site}, 1)" if self.purpose.records else text
        is_value = not name or (name in expressions.variables and name not in expressions.handles)
        if _is_shown(node) and is_value and not words:
            return self._print(node, "display", usage, [node])
        if _is_shown(node) and node.type == "function_call" and builtin not in vocabulary.FILE_WRITERS:
            site = expressions.site = self._site("print", node, "display", usage).id
            text = expressions.render(node)
            return f"pyport_echo({site}, 0); {text}; pyport_echo({site}, 1)" if self.purpose.records else text
        expressions.site = self._site("other", node, name, usage).id
        if is_command:
            return self.renamed[name] + text_of(node)[len(name) :] if name in self.renamed else text_of(node)
        return expressions.render(node)

    def _is_dropped(self, builtin: str, usage: Usage, node: Node) -> bool:
        seeds_from_clock = builtin in ("rand", "randn", "rng") and bool(
            usage.calls & {"clock", "now", "time", "cputime"}
        )
        return (
            builtin in vocabulary.DROPPED | vocabulary.DRAWS_WITHOUT_OUTPUTS
            or seeds_from_clock
            or (builtin in vocabulary.FILE_WRITERS and self.purpose.is_rerun)
            or (builtin == "fclose" and "all" in re.findall(r"\w+", text_of(node)))
        )

    def _print(self, node: Node, name: str, usage: Usage, shown: list[Node]) -> str:
        to_file = name == "fprintf" and len(shown) > 1 and shown[0].type != "string" and shown[1].type == "string"
        arguments = tuple(map(text_of, shown[to_file:]))
        site = self.expressions.site = self._site(
            "print", node, name, usage, strings=tuple(strings_in(node)), parameters=arguments
        ).id
        head = f"pyport_print({site if self.purpose.records else 0}, '{name}'"
        breaks = text_of(node).count("\n") - sum(text_of(each).count("\n") for each in shown)
        call = ", ".join([head, *map(self.expressions.render, shown)]) + " ...\n" * breaks + ")"
        keeps_ans = node.type not in ("command", "function_call", "identifier", "field_expression")
        if keeps_ans:
            call = f"{self.expressions.render(node)}; {head}, ans)"
        return self._probe_of(site, shown) + call

    def _probe_of(self, site: int, arguments: list[Node]) -> str:
        if site not in self.purpose.probed:
            return ""
        nudged = ", ".join(map(self.expressions.nudged, arguments))
        if self.purpose.shaken:
            return f"pyport_shaken({site}, pyport_due({site}), {{{nudged}}}); "
        return _probe(site, 1, f"{{{nudged}}}")


def _is_shown(statement: Node) -> bool:
    return statement.next_sibling is None or statement.next_sibling.type != ";"


def _is_blank(value: Node, usage: Usage) -> bool:
    """Whether an expression only makes room. struct and sparse do so only when they are given no contents."""
    if name_of(value) == "struct":
        return not usage.operands and not re.search(r"\d", text_of(value))
    if name_of(value) == "sparse":
        return len(arguments_of(value)) == 2
    return name_of(value) in vocabulary.BLANKS or text_of(value) in ("[]", "{}", "''")


def _probe(statement: int, outputs: int, expression: str) -> str:
    return f"pyport_probe({statement}, pyport_due({statement}), {outputs}, @() {expression}); "


def _step_record(site: int, value: str, subscripts: list[str]) -> str:
    if not subscripts:
        return f"pyport_step({site}, {value})"
    if len(subscripts) > 2:
        return f"pyport_write({site}, {value}, {', '.join(subscripts)})"
    return f"pyport_part({site}, {value}, {', '.join([*subscripts, '0'][:2])})"


def _entry_record(site: int, parameters: tuple[str, ...]) -> str:
    """Record as many arguments as the caller gave."""
    values = ["[]" if name == "~" else name for name in parameters]
    branches = [
        f"if nargin >= {count}, pyport_write({', '.join([str(site), *values[:count]])}); else"
        for count in range(len(values), 0, -1)
    ]
    return "".join(branches) + f" pyport_write({site}); " + ("end; " if branches else "")


def _dropped(node: Node) -> str:
    return "if 0, end" + "\n" * text_of(node).count("\n")
