"""The port and the user's modules that it imports, instrumented and compiled."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType

from pyport.parity.errors import CannotRun
from pyport.parity.python.instrument import instrument_module, watch_calls
from pyport.parity.result import Location
from pyport.parity.sources import Sources
from pyport.parity.trace import SCRIPT, Site, root_name

OWN_PACKAGE = Path(__file__).resolve().parents[2]
BUILT_INS = OWN_PACKAGE / "matlab.py"
"""Stand-ins for MATLAB's own functions: to a port that imports them they are a library."""


@dataclass(frozen=True, eq=False)
class Port:
    """`modules` maps each dotted name to its file and code, the port itself first. `folders` go on sys.path."""

    modules: dict[str, tuple[Path, CodeType]]
    sites: list[Site]
    folders: tuple[Path, ...]

    @property
    def name(self) -> str:
        return next(iter(self.modules))

    @property
    def path(self) -> Path:
        return self.modules[self.name][0]


def load_port(path: Path, sources: Sources, paths: Sequence[Path], inputs: frozenset[str]) -> Port:
    top = path.parent
    while (top / "__init__.py").is_file():
        top = top.parent
    name = ".".join(path.relative_to(top).with_suffix("").parts)
    # Of the folder that holds a package, which may be site-packages, only that package is the user's.
    packages = {OWN_PACKAGE.name: OWN_PACKAGE.parent} | ({root_name(name): top} if top != path.parent else {})
    files = [(name, path)]
    for module, file in files:
        package = module if file.stem == "__init__" else module.rpartition(".")[0]
        for imported in _imports(file, sources.text(file), package):
            if imported.startswith("pyport.parity") or any(imported == known for known, _ in files):
                continue
            folders = [packages[root_name(imported)]] if root_name(imported) in packages else [path.parent, *paths]
            stems = [os.path.join(folder, *imported.split(".")) for folder in folders]
            candidates = (each for stem in stems for each in (os.path.join(stem, "__init__.py"), stem + ".py"))
            if (found := next((Path(each).resolve() for each in candidates if os.path.isfile(each)), path)) != path:
                files.append((imported, found))
    texts = tuple((module, file, sources.text(file)) for module, file in files)
    return _compiled(texts, tuple(dict.fromkeys([path.parent, *paths, top])), inputs)


def _parse(path: Path, text: str) -> ast.Module:
    try:
        compile(text, path, "exec", dont_inherit=True)
        return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        line, shown = getattr(error, "lineno", 1) or 1, getattr(error, "text", "") or ""
        raise CannotRun(f"Syntax error: {error.args[0]}", Location(path, line, shown.strip())) from error


@lru_cache(maxsize=256)
def _imports(path: Path, text: str, package: str) -> list[str]:
    """Every name that may be a module which this one imports, each after its parents."""

    def names() -> Iterator[str]:
        yield package
        for node in ast.walk(_parse(path, text)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in node.names)

    parents = (".".join(name.split(".")[: k + 1]) for name in names() if name for k in range(name.count(".") + 1))
    return list(dict.fromkeys(parents))


@lru_cache(maxsize=64)
def _compiled(files: tuple[tuple[str, Path, str], ...], folders: tuple[Path, ...], inputs: frozenset[str]) -> Port:
    sites = [Site(0, "other", files[0][1], 1, "", SCRIPT)]
    modules: dict[str, tuple[Path, CodeType]] = {}
    for name, path, text in files:
        if path == BUILT_INS and modules:
            tree = watch_calls(path, ast.parse(text), sites)
        else:
            tree = instrument_module(path, text, ast.parse(text), sites, set() if modules else set(inputs))
        modules[name] = path, compile(tree, path, "exec", dont_inherit=True)
    return Port(modules, sites, folders)
