"""A whole toolbox's runs, stored to audit its port where there is no Octave. docs/audit.md has the format."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyport import parity
from pyport.audit.result import Example
from pyport.audit.storing import example_from, example_to_json
from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.toolboxes.reference import RECORDING_INDEX, Toolbox, read_toolbox
from pyport.audit.values import NotPassableError, decoded, digest, encoded, matlab_form
from pyport.parity.errors import CannotRun

FORMAT, VERSION = "pyport audit recording", 2
SOURCES, FUNCTIONS, INPUTS = "matlab", "functions", "inputs.json"


class DamagedRecording(CannotRun):
    pass


@dataclass(frozen=True)
class Index:
    """`toolbox` is the way to the original. `sources` has the SHA-256 of each copied .m file, and is None in format 1.

    `outdated` are the functions whose code has changed since their runs were recorded.
    """

    toolbox: str
    sources: dict[str, str] | None
    outdated: list[str]


@dataclass
class Recorded:
    """One function's inputs. `traces` and `samples` are by the digest of the arguments."""

    examples: list[Example] = field(default_factory=list)
    searched: list[Example] = field(default_factory=list)
    traces: dict[str, Path] = field(default_factory=dict)
    samples: dict[str, list[list[Any]]] = field(default_factory=dict)


def is_recording(folder: Path) -> bool:
    return (folder / RECORDING_INDEX).is_file()


def read_index(folder: Path) -> Index:
    with _reading(folder):
        stored = json.loads((folder / RECORDING_INDEX).read_text(encoding="utf-8"))
        if (version := int(stored["version"])) > VERSION:
            raise CannotRun(
                f"{folder} has recording format {version}; this pyport reads up to {VERSION}. Upgrade pyport."
            )
        if version == 1:
            return Index(str(stored["toolbox"]), None, [])
        return Index(str(stored["toolbox"]), dict(stored["sources"]), list(stored["outdated"]))


def sources_of(toolbox: Toolbox) -> dict[str, str]:
    files = (*toolbox.functions, *toolbox.others)
    return {each.file.relative_to(toolbox.folder).as_posix(): each.text for each in files}


def copied_toolbox(folder: Path, index: Index) -> Toolbox:
    """Without the .m files that someone else has put among the copies."""
    toolbox, names = read_toolbox(folder / SOURCES), index.sources
    if names is None:
        return toolbox
    copies = {toolbox.folder / name for name in names}
    return replace(
        toolbox,
        functions=[each for each in toolbox.functions if each.file in copies],
        others=[each for each in toolbox.others if each.file in copies],
    )


def record_function(
    folder: Path, pair: Pair, examples: Sequence[Example], tried: Sequence[Example], samples: dict[str, list[list[Any]]]
) -> None:
    home = folder / FUNCTIONS / pair.name
    home.mkdir(parents=True, exist_ok=True)
    given, inputs = {digest(each.arguments) for each in examples}, list[dict[str, Any]]()
    for key, example in {digest(each.arguments): each for each in (*examples, *tried)}.items():
        with suppress(CannotRun):
            trace = f"{len(inputs) + 1}.trace"
            parity.record(
                pair.function.file,
                home / trace,
                *example.arguments,
                paths=pair.paths,
                packages=list(pair.settings.packages),
                timeout=pair.settings.timeout,
            )
            inputs.append(example_to_json(example) | {"trace": trace, "is_example": key in given})
            with suppress(NotPassableError):
                inputs[-1]["samples"] = encoded(matlab_form(samples.get(key, [])))
    (home / INPUTS).write_text(json.dumps(inputs), encoding="utf-8")


def open_toolbox(folder: Path) -> tuple[Toolbox, Path]:
    """The toolbox as it was recorded, and where the original was. Refuses a recording that is out of date."""
    index = read_index(folder)
    toolbox, original = copied_toolbox(folder, index), (folder / index.toolbox).resolve()
    then, now = sources_of(toolbox), sources_of(read_toolbox(original))
    if changed := [name for name in now if now[name] != then.get(name)]:
        raise CannotRun(
            f"The recording {folder} is older than {original / changed[0]}. Record it again, with --record."
        )
    return toolbox, original


def open_function(folder: Path, name: str) -> Recorded:
    home, recorded = folder / FUNCTIONS / name, Recorded()
    with _reading(folder):
        for stored in json.loads((home / INPUTS).read_text(encoding="utf-8")) if home.exists() else []:
            example = example_from(stored)
            (recorded.examples if stored["is_example"] else recorded.searched).append(example)
            recorded.traces[digest(example.arguments)] = home / Path(stored["trace"]).name
            if stored.get("samples"):
                recorded.samples[digest(example.arguments)] = decoded(stored["samples"])
    return recorded


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise DamagedRecording(f"The recording {folder} is damaged. Record it again, with --record.") from error
