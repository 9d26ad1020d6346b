"""A reference, its port, and what to run them on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyport import parity
from pyport.reference import reference_folder

if TYPE_CHECKING:
    from pyport.parity.result import Result, Side
    from pyport.suite.faces import FaceFolder

PACKAGE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Pair:
    """`args`, `inputs` and `paths` mean what they do in `pyport.parity.check`.

    A script that reads images has `face_inputs`, which gives the inputs that point it at another folder of them.
    """

    name: str
    reference: Path
    port: Path
    args: tuple[Any, ...] = ()
    inputs: Mapping[str, Any] = field(default_factory=dict)
    paths: tuple[Path, ...] = ()
    face_inputs: Callable[[FaceFolder], Mapping[str, Any]] | None = None

    @classmethod
    def shipped(cls, folder: str, name: str, *args: Any, **fields: Any) -> Pair:
        """The pair `name` in "scripts", "functions" or "toolbox"."""
        return cls(name, reference_folder() / folder / f"{name}.m", PACKAGE / folder / f"{name}.py", args, **fields)

    @property
    def is_function(self) -> bool:
        return self.reference.parent.name != "scripts"

    def given(self, **inputs: Any) -> Pair:
        return replace(self, inputs={**self.inputs, **inputs})

    def check(self, **options: Any) -> Result:
        """Step by step: a shipped port is faithful line for line."""
        options = {"strict": True} | options
        return parity.check(self.reference, self.port, *self.args, inputs=self.inputs, paths=self.paths, **options)

    def run_reference(self, **options: Any) -> Side:
        return parity.run_reference(self.reference, *self.args, inputs=self.inputs, paths=self.paths, **options)

    def run_port(self, **options: Any) -> Side:
        return parity.run_port(self.port, *self.args, inputs=self.inputs, paths=self.paths, **options)
