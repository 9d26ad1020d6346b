"""What a function's result depends on as far as the code shows, as digests that change when any of it does.

The files that its runs opened are stored with the result: see storing.py.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from itertools import chain
from pathlib import Path

from pyport.audit.config import Settings
from pyport.audit.storing import digest_of_files, surroundings
from pyport.audit.toolboxes.port import Package, Port
from pyport.audit.toolboxes.reference import Function, Toolbox, files_under, read_toolbox
from pyport.audit.values import digest


class Changes:
    """A data file counts for the code that has its name, less the ending, among its words: C may open it unseen.

    `more` are the other folders of code, and `home` is that of pyport.toml, whose expressions may load files.
    """

    def __init__(self, toolbox: Toolbox, package: Package, more: Collection[Path], home: Path | None) -> None:
        outside = [each for folder in more for box in [read_toolbox(folder)] for each in (*box.functions, *box.others)]
        self._code = Toolbox(toolbox.folder, toolbox.functions, [], [*toolbox.others, *toolbox.demos, *outside])
        self._package, self._reached = package, dict[Path, list[Function]]()
        files = {file for folder in {toolbox.folder, package.folder, *more} for file in files_under(folder)}
        data = sorted(file for file in files if file.suffix not in (".m", ".py", ".pyc", ".html", ".xml", ".md"))
        self._data = [(set(re.findall(r"\w+", file.stem)), file) for file in data]
        self._home = home

    def reached(self, function: Function) -> list[Function]:
        if function.file not in self._reached:
            self._reached[function.file] = self._code.reached_from(function.names)
        return self._reached[function.file]

    def of_reference(self, function: Function, settings: Settings | None = None) -> str:
        """The help's examples and pyport.toml's expressions may call the toolbox too."""
        written = " ".join(chain([settings.setup], settings.calls, *settings.inputs.values())) if settings else ""
        words = frozenset(re.findall(r"(\w+) ?\(", function.help) + re.findall(r"\w+", written))
        files = [function, *self._code.within_reach(function.names | words)]
        named = self._named_files(written)
        data = self._data_among(words.union(*(each.names for each in files)))
        return digest(surroundings(), [(each.file, each.text) for each in files], data, named, settings)

    def _named_files(self, code: str) -> str:
        names = re.findall(r"['\"]([^'\"\n]+)['\"]", code)
        return digest_of_files(
            self._home / f"{name}{ending}" for name in names for ending in ("", ".mat") if self._home
        )

    def of_port(self, port: Port, also: Collection[str]) -> tuple[str, str]:
        """Of the code that it may run, with the functions in `also`; and of the whole text of those files."""
        code = self._package.reached_from(frozenset([*port.name.split("."), *also]))
        data = self._data_among(frozenset().union(*(words for _, _, words in code)))
        return digest(port.target, [each[:2] for each in code], self._package.outline, data), digest(
            [self._package.texts[file] for file in sorted({each[0] for each in code})]
        )

    def _data_among(self, words: frozenset[str]) -> str:
        """With the environment variables that such code may ask for."""
        asks_environment = not words.isdisjoint({"environ", "getenv", "expandvars"})
        variables = sorted(item for item in os.environ.items() if asks_environment and item[0] in words)
        return digest(digest_of_files(file for parts, file in self._data if parts and parts <= words), variables)
