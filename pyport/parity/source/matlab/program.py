"""The reference and every file of the user's that it calls, with the variables of each scope."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from pyport.parity.errors import CannotRun
from pyport.parity.source.builtins import TAKES_FUNCTION_NAME
from pyport.parity.source.matlab import syntax
from pyport.parity.source.matlab.expression import links_of
from pyport.parity.source.matlab.reading import Reading
from pyport.parity.source.matlab.syntax import Node, child_of_type, name_of, operands_of, text_of, walk
from pyport.parity.sources import Sources


@dataclass(eq=False)
class File:
    """`functions` are those at its top level, and `methods` its class's.

    `names` are all the names that it may call, dotted ones too. `folders` are those that it adds to the path.
    """

    path: Path
    text: str
    reading: Reading
    is_script: bool
    functions: dict[str, Node]
    methods: tuple[str, ...]
    names: frozenset[str]
    folders: tuple[tuple[Path, bool], ...]

    @property
    def root(self) -> Node:
        return self.reading.root

    @property
    def is_class(self) -> bool:
        return child_of_type(self.root, "class_definition") is not None

    @cached_property
    def name(self) -> str:
        """What other files call it: `shapes.area` for +shapes/area.m."""
        return ".".join([*(folder.name[1:] for folder in reversed(_packages(self.path))), self.path.stem])

    @cached_property
    def imports(self) -> list[str]:
        return imports_of(self.root)

    def can_call(self, other: File) -> bool:
        return other.path.parent.name != "private" or self.path.parent in other.path.parents[:2]

    @cached_property
    def strings(self) -> list[str]:
        """Each text literal, with its quotes."""
        return [text_of(node) for node in walk(self.root, ("string",)) if node.type == "string"]


class Fact(NamedTuple):
    """What a run has shown of a name, and the source alone could not.

    loaded   `load` or `eval` makes it a variable
    array    it holds more than one number
    complex  it holds a complex number
    handle   it holds a graphics handle
    own      it is a function of the user's, in a folder that the run put on the path
    folder   it is a folder that the run put on the path
    missing  it is a function that an installed package has
    """

    kind: Literal["loaded", "array", "complex", "handle", "own", "folder", "missing"]
    name: str
    scope: str = ""


@dataclass(frozen=True)
class Program:
    """`files` starts with the reference."""

    files: tuple[File, ...]
    paths: tuple[Path, ...] = field(compare=False)
    facts: frozenset[Fact] = frozenset()
    sources: Sources = field(default_factory=Sources, compare=False)

    @property
    def main(self) -> File:
        return self.files[0]

    @property
    def entry(self) -> Node | None:
        """The function to call, or None for a script."""
        return None if self.main.is_script else next(iter(self.main.functions.values()))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(file.names for file in self.files))

    @property
    def texts(self) -> dict[Path, str]:
        return {file.path: file.text for file in self.files}

    def known_as(self, kind: str, scope: str = "") -> set[str]:
        return {fact.name for fact in self.facts if (fact.kind, fact.scope) == (kind, scope)}

    def knowing(self, facts: Set[Fact]) -> Program:
        """Another folder may hold more of its files."""
        if any(fact.kind == "folder" for fact in facts):
            return load_program(self.main.path, self.sources, self.paths, self.facts | facts)
        return replace(self, facts=self.facts | facts)


def load_program(main: Path, sources: Sources, paths: Sequence[Path], facts: frozenset[Fact] = frozenset()) -> Program:
    files = [_load(main, sources.text(main))]
    if files[0].is_class:
        raise CannotRun(f"{main.name} defines a class. Check a script or a function that uses it.")
    folders = [main.parent, *(package.parent for package in _packages(main)[-1:]), *paths]
    added = users_folders((fact.kind, fact.name) for fact in facts)
    found, listing = {main}, cache(_functions_in)
    for file in files:
        for folder, with_subfolders in file.folders:
            added += _generated_path(folder) if with_subfolders else [folder]
        nearby = _in_one_place(map(listing, added), file.names)
        own_folder = file.path.parent
        for folder in reversed([own_folder if own_folder.name == "private" else own_folder / "private", *folders]):
            nearby |= listing(folder)
        for name in sorted(file.names & nearby.keys() - file.functions.keys()):
            if (path := nearby[name].resolve()) not in found:
                found.add(path)
                files.append(_load(path, sources.text(path)))
    return Program(tuple(files), tuple(paths), facts, sources)


def users_folders(findings: Iterable[tuple[str, str]]) -> list[Path]:
    """Those that a run put on the path, without those of Octave's packages."""
    folders = sorted(Path(name) for kind, name in findings if kind == "folder")
    return [folder for folder in folders if not any((each / "packinfo").is_dir() for each in (folder, *folder.parents))]


def _in_one_place(listings: Iterable[dict[str, Path]], names: Set[str]) -> dict[str, Path]:
    """Which of two files with one name is called depends on the path at that moment. That is left to Octave."""
    places: dict[str, set[Path]] = defaultdict(set)
    for listing in listings:
        for name in names & listing.keys():
            places[name].add(listing[name].resolve())
    return {name: paths.pop() for name, paths in places.items() if len(paths) == 1}


def program_of(texts: Mapping[Path, str]) -> Program:
    """From the files that an earlier `load_program` found."""
    return Program(tuple(_load(path, text) for path, text in texts.items()), ())


def _packages(path: Path) -> list[Path]:
    """The + folders around a file, innermost first."""
    return list(takewhile(lambda folder: folder.name.startswith("+"), path.parents))


def _functions_in(folder: Path) -> dict[str, Path]:
    found = {each.stem: each for each in folder.glob("*.m")}
    for package in folder.glob("+*"):
        found |= {f"{package.name[1:]}.{name}": path for name, path in _functions_in(package).items()}
    return found


def _generated_path(top: Path) -> list[Path]:
    """The folders that genpath gives."""
    folders = sorted({each.parent for each in top.rglob("*.m")})
    return [
        folder
        for folder in folders
        if not any(part == "private" or part[0] in "+@" for part in folder.relative_to(top).parts)
    ]


@lru_cache(maxsize=256)
def _load(path: Path, text: str) -> File:
    reading = Reading(path, text)
    root, statements = reading.root, operands_of(reading.root)
    everywhere = definitions_in(root)
    names: set[str] = set()
    for scope in [root, *everywhere]:
        variables = variables_of(scope)
        names.update(name for name in _names_in(scope) if name.partition(".")[0] not in variables)
    names |= {f"{package}.{name}" for package in imports_of(root) for name in names}
    return File(
        path,
        text,
        reading,
        is_script=not statements or statements[0].type not in ("function_definition", "class_definition"),
        functions={function_name(node): node for node in statements if node.type == "function_definition"},
        methods=tuple(function_name(node) for node in everywhere if is_method(node) and not is_accessor(node)),
        names=frozenset(names),
        folders=tuple(_added_folders(root, path.parent)),
    )


def _names_in(scope: Node) -> Iterator[str]:
    for node in walk(scope, ("function_definition",)):
        if node.type in ("identifier", "command_name") and not is_field(node):
            yield text_of(node)
        elif node.type in ("field_expression", "handle_operator", "property_name", "superclass"):
            yield from dotted_names(node)
        elif script := script_run_by(node):
            yield script
        elif node.type == "function_call" and name_of(node) in TAKES_FUNCTION_NAME:
            yield from (text_of(each)[1:-1] for each in syntax.arguments_of(node)[:1] if each.type == "string")


def script_run_by(node: Node) -> str:
    """The name in run('name.m') or `run name`; otherwise "". With a folder, run also changes to that folder."""
    if node.type not in ("function_call", "command") or name_of(node) != "run":
        return ""
    texts = [text_of(each)[1:-1] for each in syntax.arguments_of(node) if each.type == "string"]
    return next(filter(str.isidentifier, (text.removesuffix(".m") for text in texts + syntax.words_of(node))), "")


def dotted_names(node: Node) -> list[str]:
    """a, a.b and a.b.c, for an expression that starts with a.b.c."""
    links = links_of(node) if node.type == "field_expression" else operands_of(node)
    return list(accumulate(map(text_of, takewhile(lambda link: link.type == "identifier", links)), "{}.{}".format))


def imports_of(root: Node) -> list[str]:
    """The packages from which a file imports."""
    commands = (node for node in walk(root) if node.type == "command" and name_of(node) == "import")
    return [word.rpartition(".")[0] for command in commands for word in syntax.words_of(command)]


def is_method(function: Node) -> bool:
    return function.parent is not None and function.parent.type == "methods"


def is_accessor(function: Node) -> bool:
    return any(child.type in ("get.", "set.") for child in function.children)


def is_field(identifier: Node) -> bool:
    """Whether an identifier names a field, as b does in a.b and a.b(1)."""
    node = identifier
    while node.parent and node.parent.type == "function_call" and node.parent.children[0] == node:
        node = node.parent
    return node.parent is not None and node.parent.type == "field_expression" and node.parent.children[0] != node


def _added_folders(root: Node, home: Path) -> Iterator[tuple[Path, bool]]:
    """Folders that addpath names in plain strings, and whether their subfolders come too."""
    for node in walk(root):
        if node.type == "command" and name_of(node) == "addpath":
            yield from ((home / text_of(each).strip("'"), False) for each in node.named_children[1:])
        elif node.type == "function_call" and name_of(node) == "addpath":
            for argument in syntax.arguments_of(node):
                parts = [part for part in syntax.strings_in(argument) if part != "fullpath"]
                yield home.joinpath(*parts), "genpath" in text_of(argument)


def definitions_in(root: Node) -> list[Node]:
    """Every function of a file in source order, nested ones and methods too."""
    return [node for node in walk(root) if node.type == "function_definition"]


def function_name(function: Node) -> str:
    return text_of(function.child_by_field_name("name") or function)


def parameters_of(function: Node) -> tuple[str, ...]:
    arguments = child_of_type(function, "function_arguments")
    return tuple(text_of(node) for node in operands_of(arguments)) if arguments else ()


def outputs_of(function: Node) -> tuple[str, ...]:
    outputs = child_of_type(function, "function_output")
    return tuple(text_of(node) for node in walk(outputs) if node.type == "identifier") if outputs else ()


def targets_of(assignment: Node) -> list[Node]:
    left = assignment.children[0]
    return operands_of(left) if left.type == "multioutput_variable" else [left]


def base_name(target: Node) -> str:
    while target.type in ("function_call", "field_expression"):
        target = target.children[0]
    return name_of(target)


def variables_of(scope: Node) -> set[str]:
    """The names that a script's or a function's own statements make variables."""
    names = {*parameters_of(scope), *outputs_of(scope)}
    for node in walk(scope, ("function_definition",)):
        if node.type == "assignment":
            names.update(base_name(target) for target in targets_of(node))
        elif node.type == "iterator":
            names.add(text_of(node.children[0]))
        elif node.type in ("global_operator", "persistent_operator", "catch_clause"):
            names.update(text_of(child) for child in node.children if child.type == "identifier")
    return names - {""}
