"""The MATLAB toolbox: its functions, and the demos and tests that call them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tree_sitter import Node

from pyport.audit.toolboxes.usage import Reader, Usages
from pyport.parity.errors import CannotRun
from pyport.parity.source.builtins import TAKES_FUNCTION_NAME
from pyport.parity.source.matlab.program import definitions_in, function_name, outputs_of, parameters_of
from pyport.parity.source.matlab.reading import Reading
from pyport.parity.source.matlab.syntax import line_of, operands_of, text_of, walk
from pyport.parity.sources import Sources

RECORDING_INDEX = "audit-recording.json"
_SHOWS_USE = re.compile(r"(?<![a-z])(demo|example|test|tutorial)s?(?![a-z])")
_STATEMENTS = ("assignment", "if_statement", "for_statement", "while_statement", "switch_statement")
_CALLS_BY_TEXT = TAKES_FUNCTION_NAME | {"evalc", "evalin", "run", "source", "inline", "str2num", "structfun", "bsxfun"}


@dataclass
class Function:
    """`names` are all the words of its code, among them whatever it calls; `local` are its file's other functions.

    `fault` says why the file cannot be parsed, if it cannot.
    """

    name: str
    file: Path
    text: str
    names: frozenset[str]
    parameters: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    has_varargin: bool = False
    help: str = ""
    local: tuple[str, ...] = ()
    lines: frozenset[int] = frozenset()
    usages: Usages = field(default_factory=Usages)
    fault: str = ""


@dataclass
class Toolbox:
    """`demos` are scripts, or functions without parameters. `others` are scripts and classes, never run."""

    folder: Path
    functions: list[Function] = field(default_factory=list)
    demos: list[Function] = field(default_factory=list)
    others: list[Function] = field(default_factory=list)

    @property
    def folders(self) -> list[Path]:
        """For the path, on which MATLAB allows no private, class or package folder."""
        every = {each.file.parent for each in (*self.functions, *self.others)}
        return sorted(each for each in every if each.name != "private" and each.name[:1] not in "@+")

    def reached_from(self, names: frozenset[str]) -> list[Function]:
        """The files that code with these words may call, directly or not."""
        reached: dict[Path, Function] = {}
        while new := [f for f in (*self.functions, *self.others) if f.name in names and f.file not in reached]:
            reached |= {each.file: each for each in new}
            names = frozenset().union(*(each.names for each in new))
        return [reached[file] for file in sorted(reached)]

    def within_reach(self, names: frozenset[str]) -> list[Function]:
        """As `reached_from`, with what may run though no word names it: operators' methods, and names built as text."""
        every = sorted((*self.functions, *self.others), key=lambda each: each.file)
        methods = {each.name for each in every if each.file.parent.name.startswith("@")}
        reached = self.reached_from(names | methods)
        return every if _CALLS_BY_TEXT & names.union(*(each.names for each in reached)) else reached


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, without hidden folders, installed packages and recordings."""
    for parent, folders, files in os.walk(folder):
        is_foreign = parent != str(folder) and {"pyvenv.cfg", "conda-meta", RECORDING_INDEX} & {*files, *folders}
        kept = (name for name in folders if name[0] != "." and name not in ("__pycache__", "site-packages"))
        folders[:] = [] if is_foreign else sorted(kept)
        if not is_foreign:
            yield from filter(Path.is_file, (Path(parent, name) for name in sorted(files) if name[0] != "."))


def read_toolbox(folder: Path) -> Toolbox:
    toolbox, definitions = Toolbox(folder), {}
    for file in (each for each in files_under(folder) if each.suffix == ".m"):
        function, nodes = _read(file)
        takes_nothing = not function.parameters and not function.has_varargin
        # A function that cannot be parsed still gets its row, which says why it does not run.
        is_function = nodes or re.match(r"(?:[ \t]*(?:[%#].*)?\n)*[ \t]*function\b", function.text)
        if takes_nothing and shows_use(file.relative_to(folder)):
            toolbox.demos.append(function)
        elif is_function:
            toolbox.functions.append(function)
            definitions[file] = nodes
        else:
            toolbox.others.append(function)
    reader = Reader({file.stem: nodes for file, nodes in definitions.items() if nodes})
    for function in toolbox.functions:
        if nodes := definitions[function.file]:
            function.usages = reader.usages(nodes[0], nodes)
    return toolbox


def read_function(file: Path) -> Function:
    """One file, without its usages."""
    return _read(file)[0]


def _read(file: Path) -> tuple[Function, list[Node]]:
    text = Sources().text(file) if file.suffix == ".m" else ""
    try:
        root = Reading(file, text).root
    except CannotRun as error:
        return Function(file.stem, file, text, frozenset(), fault=str(error)), []
    function, nodes = Function(file.stem, file, text, _words(root)), _definitions(root)
    if nodes:
        _describe(function, nodes)
    return function, nodes


def shows_use(path: Path) -> bool:
    """Whether a file's name or folder says that it is a demo or a test."""
    return bool(_SHOWS_USE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", path.as_posix()).lower()))


def _definitions(root: Node) -> list[Node]:
    """The functions of a function file; none for a script or a class."""
    statements = operands_of(root)
    if not statements or statements[0].type != "function_definition":
        return []
    return definitions_in(root)


def _words(root: Node) -> frozenset[str]:
    kinds = ("identifier", "command_name", "command_argument", "string_content")
    return frozenset(word for node in walk(root) if node.type in kinds for word in re.findall(r"\w+", text_of(node)))


def _describe(function: Function, nodes: list[Node]) -> None:
    parameters = parameters_of(nodes[0])
    function.parameters = tuple(name for name in parameters if name != "varargin")
    function.has_varargin = "varargin" in parameters
    function.outputs = outputs_of(nodes[0])
    function.local = tuple(map(function_name, nodes[1:]))
    function.lines = frozenset(line_of(each) for node in nodes for each in walk(node) if each.type in _STATEMENTS)
    function.help = "\n".join(_help_lines(function.text, min(function.lines, default=0)))


def _help_lines(text: str, first_statement: int) -> Iterator[str]:
    """The comments before the first statement, whether above the function's header or below it."""
    in_block = False
    for line in text.splitlines()[: first_statement - 1 if first_statement else None]:
        if line.strip() in ("%{", "%}"):
            in_block = line.strip() == "%{"
        elif in_block or line.lstrip().startswith("%") or not line.strip():
            yield re.sub(r"^\s*%+", "", line).expandtabs(4)
