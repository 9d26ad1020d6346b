"""Find the port, and the user's modules that it imports."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path

from pyport.parity.errors import CannotRun
from pyport.parity.source.model import root_name
from pyport.parity.source.python.notebook import code_of
from pyport.parity.sources import Sources

OWN_PACKAGE = Path(__file__).resolve().parents[3]
BUILT_INS = OWN_PACKAGE / "matlab.py"
"""Stand-ins for MATLAB's own functions: to a port that imports them they are a library."""

_DOTTED = r"[^\W\d]\w*(\.[^\W\d]\w*)*"
_SUFFIXES = (".py", ".ipynb")


@dataclass(frozen=True)
class Module:
    name: str
    path: Path
    text: str
    is_library: bool = False


@dataclass(frozen=True)
class PythonProgram:
    """`modules` starts with the port. `folders` go on sys.path; `libraries` are the other modules that it imports."""

    modules: tuple[Module, ...]
    folders: tuple[Path, ...]
    libraries: tuple[str, ...]

    @property
    def main(self) -> Module:
        return self.modules[0]

    @property
    def imported(self) -> list[str]:
        """The names that the port takes from other modules, and so offers as its own."""
        package = self.main.name if self.main.path.stem == "__init__" else self.main.name.rpartition(".")[0]
        return [each.rpartition(".")[2] for each in _imports(self.main.path, self.main.text, package)]


def split_port(port: str | os.PathLike[str]) -> tuple[str, str]:
    """The file or module, and the function named after a colon."""
    where, colon, function = os.fspath(port).rpartition(":")
    is_place = where.lower().endswith(_SUFFIXES) or (re.fullmatch(_DOTTED, where) and not os.path.exists(port))
    return (where, function) if colon and is_place and re.fullmatch(_DOTTED, function) else (os.fspath(port), "")


def is_module_name(where: str) -> bool:
    return bool(re.fullmatch(_DOTTED, where)) and not where.lower().endswith((*_SUFFIXES, ".m", ".trace"))


def find_port(where: str, search: Sequence[Path]) -> Path:
    """The file that a path or a module's dotted name stands for."""
    if is_module_name(where) and not os.path.isfile(where):
        if found := _file_of(where, search):
            return found
        raise CannotRun(f"There is no module `{where}` here or on Python's path. Name its folder with --path.")
    path = Path(where).resolve()
    if path.suffix.lower() not in _SUFFIXES:
        raise CannotRun(f"The port must be a .py file or a notebook, not {path.name}. The MATLAB file comes first.")
    return path


def _file_of(module: str, folders: Sequence[Path]) -> Path | None:
    stems = [os.path.join(folder, *module.split(".")) for folder in folders]
    candidates = (each for stem in stems for each in (os.path.join(stem, "__init__.py"), stem + ".py"))
    return next((Path(each).resolve() for each in candidates if os.path.isfile(each)), None)


def import_root(file: Path) -> Path:
    """The folder from which a file is imported: its own, or the one that holds its outermost package."""
    top = file.parent
    while (top / "__init__.py").is_file() and top != top.parent:
        top = top.parent
    return top


def module_name(file: Path, root: Path) -> str:
    return ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def load_program(path: Path, sources: Sources, paths: Sequence[Path]) -> PythonProgram:
    top = import_root(path)
    name = module_name(path, top)
    # Of the folder that holds a package, which may be site-packages, only that package is the user's.
    packages = {OWN_PACKAGE.name: OWN_PACKAGE.parent} | ({root_name(name): top} if top != path.parent else {})
    beside = [path.parent] * (top == path.parent or path.stem != "__init__") + list(paths)
    modules, libraries = {name: Module(name, path, sources.text(path))}, dict[str, None]()
    waiting = list(modules.values())
    for module in waiting:
        package = module.name if module.path.stem == "__init__" else module.name.rpartition(".")[0]
        for imported in _imports(module.path, module.text, package):
            if imported in modules or imported in libraries or imported.startswith("pyport.parity"):
                continue
            found = _file_of(imported, [packages[root_name(imported)]] if root_name(imported) in packages else beside)
            if found and found != path:
                modules[imported] = Module(imported, found, sources.text(found), found == BUILT_INS)
                waiting.append(modules[imported])
            elif not found:
                libraries[imported] = None
    own = set(map(root_name, modules)) | {each.name for folder in beside for each in _subfolders(folder, libraries)}
    outside = tuple(each for each in libraries if root_name(each) not in own | sys.stdlib_module_names)
    return PythonProgram(tuple(modules.values()), tuple(dict.fromkeys([*beside, top])), outside)


def _subfolders(folder: Path, names: dict[str, None]) -> Iterator[Path]:
    return (folder / name for name in names if "." not in name and (folder / name).is_dir())


@lru_cache(maxsize=512)
def _imports(path: Path, text: str, package: str) -> list[str]:
    """Every name that may be a module which this one imports, each after its parents."""
    try:
        tree = ast.parse(code_of(path, text))
    except (SyntaxError, ValueError):
        # The port's own interpreter reports it, if the module is ever imported.
        return []

    def names() -> Iterator[str]:
        yield package
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{base}.{alias.name}".removesuffix(".*") for alias in node.names)

    parents = (".".join(name.split(".")[: k + 1]) for name in names() if name for k in range(name.count(".") + 1))
    return list(dict.fromkeys(parents))
