"""The state of one file while its instrumented copy is written."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tree_sitter import Node

from pyport.parity.octave import vocabulary
from pyport.parity.octave.expressions import Expressions, Usage
from pyport.parity.octave.program import (
    File,
    base_name,
    variables_of,
)
from pyport.parity.octave.syntax import line_of, name_of, text_of, walk
from pyport.parity.trace import SCRIPT, Kind, Site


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


class Writer:
    """`shared` are the variables of all scripts; `waiting` the inputs whose first assignment is still to come."""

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
        self.enter(file.root, shared if file.is_script else set())

    def add_file(self, name: str, text: str) -> None:
        self.copy.files[name] = text
        self.copy.origins[name] = self.file.path

    def enter(self, scope: Node, inherited: set[str]) -> None:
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

    def site(self, kind: Kind, node: Node, variable: str = "", usage: Usage | None = None, **details: Any) -> Site:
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

    def recorded(self, call: str) -> str:
        return call if self.purpose.records else ""


def is_shown(statement: Node) -> bool:
    return statement.next_sibling is None or statement.next_sibling.type != ";"


def probe(statement: int, outputs: int, expression: str) -> str:
    return f"pyport_probe({statement}, pyport_due({statement}), {outputs}, @() {expression}); "


def dropped(node: Node) -> str:
    return "if 0, end" + "\n" * text_of(node).count("\n")
