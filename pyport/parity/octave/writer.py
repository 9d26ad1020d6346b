"""The state of one file while its instrumented copy is written, and the text of a record.

A call of a recorder function costs as much as ten plain statements, so the copy counts for itself, in variables whose
names start with `pp__`. The shadows of `clear`, `who` and `save` keep them out of the user's sight.

    pp__left5   global   the executions of site 5 until the next one that is recorded
    pp__tally5  global   how often site 5 ran; for a loop, its passes; for a condition, how often it held
    pp__file    global   the trace file
    pp__pass5   local    the pass of loop 5
    pp__drawn   local    the latest single random number
    pp__shown0  local    the first number of the latest print
    pp__call5   local    the number of this call of function 5, or 0 if its entry was not recorded
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pyport.parity.octave.compatibility import Operators
from pyport.parity.octave.strings import has_strings
from pyport.parity.source import builtins
from pyport.parity.source.matlab.expression import Names, expression_of, usage_of
from pyport.parity.source.matlab.program import Fact, File, Program, base_name, variables_of
from pyport.parity.source.matlab.syntax import Node, line_of, name_of, strings_in, text_of, walk, words_of
from pyport.parity.source.model import NOTHING, SCRIPT, Expression, Kind, Site


@dataclass(frozen=True)
class Purpose:
    """What a copy is for. Sites have the same ids in every copy of a program.

    A copy that records thins its sites, but for those `in_full`, or all of them with `every_step`. One that does not
    only probes the `probed` statements; with `shaken` statements, those stay nudged and the probed ones just report
    their values. It gives up where a loop passes `pass_limit`. `variant` changes the clocks or the solvers.
    A portable copy is for MATLAB: it has none of Octave's own syntax, and nothing that makes up for Octave.
    """

    inputs: frozenset[str] = frozenset()
    records: bool = True
    probed: frozenset[int] = frozenset()
    shaken: frozenset[int] = frozenset()
    every_step: bool = False
    in_full: frozenset[int] = frozenset()
    pass_limit: int = 0
    variant: Literal["", "again", "refined"] = ""
    is_portable: bool = False


@dataclass
class Copy:
    """Each file's name ends in the number of the user's file and in `suffix`, a hash of the text.

    So Octave can neither run a stale copy nor another file. `doubts` are the facts that would call for another copy.
    `thinned` and `tallied` are the sites that have a `pp__left` and a `pp__tally`.
    """

    suffix: str
    entry: str = ""
    keeps_state: bool = False
    files: dict[str, str] = field(default_factory=dict)
    doubts: set[Fact] = field(default_factory=set)
    sites: list[Site] = field(default_factory=list)
    thinned: set[int] = field(default_factory=set)
    tallied: set[int] = field(default_factory=set)

    def runs_as(self, other: Copy) -> bool:
        """Whether the two are the same code under different names."""
        return [text.replace(self.suffix, other.suffix) for text in self.files.values()] == [*other.files.values()]


class Scope:
    """A script or a function, as far as it has been written.

    `site` is the function's, or 0. `handles` hold functions, and `graphics` graphics handles. `counters` are the
    globals that it must declare. `recorded_whole` are the arrays of which a part says nothing, because their other
    elements were set, or cleared, out of the trace's sight.
    """

    def __init__(self, name: str, node: Node, names: Names, operators: Operators) -> None:
        self.name, self.names, self.operators, self.site, self.stage = name, names, operators, 0, ""
        self.is_nested = node.parent is not None and is_in_a_function(node.parent)
        self.counters: dict[str, None] = {}
        self.graphics: set[str] = set()
        nodes = list(walk(node, ("function_definition",)))
        assignments = [each for each in nodes if each.type == "assignment"]
        self.handles = {
            base_name(each.children[0])
            for each in assignments
            if each.children[-1].type in ("lambda", "handle_operator")
        }
        self.recorded_whole: set[str] = set()
        for each in nodes:
            if each.type in ("global_operator", "persistent_operator"):
                self.recorded_whole.update(text_of(each).split())
            elif each.type in ("command", "function_call") and name_of(each) in ("clear", "clearvars"):
                before = {base_name(one.children[0]) for one in assignments if one.start_byte < each.start_byte}
                self.recorded_whole |= before & {*words_of(each), *strings_in(each)} or before
        shared = (text_of(each).split() for each in nodes if each.type == "global_operator")
        operators.unwatched = {name for names in shared for name in names}
        operators.functions = self.handles | names.functions.keys()


class Writer:
    """`renamed` gives the name of the copy of each function that the file can call, and `scopes` its scope.

    `waiting` are the inputs whose first assignment is still to come. `inner` has the sites within the current
    statement, by their nodes' ids, and `filled` the sites that write part of a variable. `is_compatible` is true
    where the file is to be given MATLAB's meaning. `methods` has the scope of each method of the user's classes.
    """

    def __init__(
        self,
        program: Program,
        file: File,
        copy: Copy,
        purpose: Purpose,
        renamed: dict[str, str],
        scopes: dict[str, str],
        waiting: set[str],
    ) -> None:
        self.program, self.file, self.copy, self.purpose = program, file, copy, purpose
        self.renamed, self.scopes, self.waiting = renamed, scopes, waiting
        self.is_compatible = not (purpose.is_portable or file.reading.is_octave)
        self.has_strings = has_strings(file) and not purpose.is_portable
        self.meets_strings = any(map(has_strings, program.files)) and not purpose.is_portable
        self.string_class = f"string{copy.suffix}"
        self.methods = {name: f"{each.name}.{name}" for each in program.files for name in each.methods}
        self.loops: tuple[int, ...] = ()
        self.guards: tuple[int, ...] = ()
        self.inner: dict[int, Site] = {}
        self.filled: list[Site] = []
        self.unrepeatable = builtins.UNREPEATABLE | (set(scopes.values()) if copy.keeps_state else set())
        scripts = [each.root for each in program.files if each.is_script and file.is_script]
        self.scope = self.new_scope(SCRIPT, file.root, {name for root in scripts for name in variables_of(root)})

    def new_scope(self, name: str, node: Node, inherited: set[str]) -> Scope:
        names = Names(variables_of(node) | inherited | self.program.known_as("loaded", name), self.scopes)
        scope = Scope(name, node, names, Operators(self.program, name, self.copy.doubts))
        scope.operators.unwatched |= inherited if name else set()
        scope.graphics |= self.program.known_as("handle", name)
        return scope

    def expression(self, node: Node) -> Expression:
        return expression_of(node, self.scope.names)

    def site(
        self, kind: Kind, node: Node, variable: str = "", expression: Expression = NOTHING, **details: Any
    ) -> Site:
        usage = usage_of(expression, self.scope.handles)
        written = usage_of(details.get("target", NOTHING))
        usage.subscripts |= written.subscripts
        usage.operands |= details.pop("also_reads", set())
        called = (each.rpartition(".")[2] for each in usage.calls | {name for name in usage.reads if "." in name})
        usage.calls |= {self.methods[name] for name in called if name in self.methods} - {
            f"{name}.{name}" for name in usage.calls
        }
        is_header = kind in ("loop", "function", "condition") or node.type == "switch_statement"
        fields: dict[str, Any] = {
            "loops": self.loops,
            "reads": frozenset(usage.reads),
            "operands": frozenset(usage.operands),
            "subscripts": frozenset(usage.subscripts),
            "calls": frozenset(usage.calls | written.calls),
            "stage": self.scope.stage or self.scope.name,
            "guards": self.guards,
            "expression": expression,
        }
        text = self.file.reading.as_written(node)
        text = text.partition("\n")[0].strip() if is_header else text
        place = self.file.path, line_of(node), text, self.scope.name
        self.copy.sites.append(Site(len(self.copy.sites), kind, *place, variable, **fields | details))
        return self.copy.sites[-1]

    def recorded(self, text: str) -> str:
        return text if self.purpose.records else ""

    def place(self, site: Site) -> str:
        """What opens each record: the site, the call and the passes. Site 0 makes a stand-in record nothing."""
        if not self.purpose.records:
            return "0"
        call = f"pp__call{self.scope.site}" if self.scope.site else "0"
        return f"[{', '.join([str(site.id), call, *(f'pp__pass{loop}' for loop in site.loops)])}]"

    @property
    def runs_once(self) -> bool:
        """Whether the current statement stands outside every loop and function, in the reference itself."""
        return self.file is self.program.main and not (self.loops or self.scope.name)

    def is_thinned(self, site: Site) -> bool:
        if not self.purpose.records or site.id in self.purpose.in_full:
            return False
        # Every end of an inner loop would hold the whole array again, and its parts say as much.
        if "loop end" in site.flags:
            return True
        runs_once = self.file is self.program.main and not (site.loops or site.scope or "lambda" in site.flags)
        return not (self.purpose.every_step or runs_once)

    def when_due(self, site: Site, record: str) -> str:
        """Count an execution, and run `record` if it is one to keep. `record` sets `self.left(site)` anew."""
        if not self.is_thinned(site):
            return self.recorded(record)
        self.copy.thinned.add(site.id)
        left = self._counter(f"pp__left{site.id}")
        test = f"{left} = {left} - 1; if {left}" if self.purpose.is_portable else f"if --{left}"
        return f"{test}, else, {record}end; "

    def left(self, site: Site) -> str:
        """The start of a statement that takes a recorder's word for when the site is due again."""
        return f"pp__left{site.id} = " if self.is_thinned(site) else ""

    def record(self, site: Site, *values: str, recorder: str = "pyport_step") -> str:
        call = f"{self.left(site)}{recorder}({', '.join([self.place(site), *values])}); "
        is_hot = (site.loops or site.scope) and not self.is_thinned(site) and recorder in ("pyport_step", "pyport_part")
        if is_hot and self.writes_inline and "':'" not in values:
            return self._inline(site, values, call)
        return self.when_due(site, call)

    @property
    def writes_inline(self) -> bool:
        is_hidden = not all(map(self.scope.names.is_builtin, ("typeinfo", "fwrite", "strcmp", "int32", "builtin")))
        # Octave lets only the function around it declare the trace file.
        return self.purpose.records and not (self.purpose.is_portable or is_hidden or self.scope.is_nested)

    def short_record(self, numbers: str) -> str:
        return f"pp__written = {self.writing(numbers)}; "

    def writing(self, numbers: str) -> str:
        return f"fwrite({self._counter('pp__file')}, [{numbers}], 'double')"

    def counted(self, site: Site, values: Sequence[str]) -> str:
        """The numbers of a short record that says how many it holds."""
        place = self.place(site)[1:-1].replace(",", ".5,", 1)
        return ", ".join([place, str(len(values)), *(f"({value})" for value in values)])

    def _inline(self, site: Site, values: tuple[str, ...], call: str) -> str:
        """Write real numbers in the short form without a call, which would cost twice as much."""
        numbers = self.counted(site, values) if len(values) > 1 else f"{self.place(site)[1:-1]}, ({values[0]})"
        text = self.short_record(numbers)
        for value in (each for each in values if not each.isdigit()):
            text = f"switch typeinfo({value}), case 'scalar', {text}otherwise, {call}end; "
        return text

    def tally(self, site: Site, amount: str = "1") -> str:
        if not self.purpose.records:
            return ""
        self.copy.tallied.add(site.id)
        return self.increment(self._counter(f"pp__tally{site.id}"), amount)

    def tally_passes(self, loops: tuple[int, ...]) -> str:
        """For where loops are left: a sum there costs less than a count in each pass."""
        return "".join(self.tally(self.copy.sites[loop], f"pp__pass{loop}") for loop in loops)

    def increment(self, name: str, amount: str = "1") -> str:
        return f"{name} = {name} + {amount}; " if self.purpose.is_portable else f"{name} += {amount}; "

    def _counter(self, name: str) -> str:
        self.scope.counters[name] = None
        return name

    def declarations(self) -> str:
        return f"global {' '.join(self.scope.counters)}; " if self.scope.counters else ""


def is_in_a_function(node: Node) -> bool:
    return node.type == "function_definition" or (node.parent is not None and is_in_a_function(node.parent))


def is_shown(statement: Node) -> bool:
    return statement.next_sibling is None or statement.next_sibling.type != ";"


def probe(statement: int, outputs: int, expression: str) -> str:
    return f"pyport_probe({statement}, pyport_due({statement}), {outputs}, @() {expression}); "


def dropped(node: Node) -> str:
    return "if 0, end" + "\n" * text_of(node).count("\n")
