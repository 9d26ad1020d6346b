"""What a reader is told, and what it returns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal

import numpy as np

from pyport.readers.errors import BadInput, counted

Kind = Literal["text", "workbook", "mat", "images"]

_KIND_NAMES = {"text": "a text table", "workbook": "a workbook", "mat": "a MAT-file", "images": "a set of images"}
_TABLES = ("text", "workbook")


@dataclass(frozen=True)
class ReadOptions:
    """Answers to what a file leaves open. Each is the command-line option of the same name."""

    label: str | None = field(default=None, metadata={"for": (*_TABLES, "mat")})
    ignore: tuple[str, ...] = field(default=(), metadata={"for": (*_TABLES, "mat")})
    header: bool | None = field(default=None, metadata={"for": _TABLES})
    decimal: str | None = field(default=None, metadata={"for": _TABLES})
    encoding: str | None = field(default=None, metadata={"for": ("text", "images")})
    sheet: str | None = field(default=None, metadata={"for": ("workbook",)})
    variable: str | None = field(default=None, metadata={"for": ("mat",)})
    samples_in: str | None = field(default=None, metadata={"for": ("mat",)})  # "rows" or "columns"
    resize: tuple[int, int] | None = field(default=None, metadata={"for": ("images",)})  # rows, columns
    image_shape: tuple[int, int] | None = field(default=None, metadata={"for": (*_TABLES, "mat")})  # rows, columns
    pixel_order: str | None = field(default=None, metadata={"for": (*_TABLES, "mat")})  # "rows" or "columns"
    test_part: bool = field(default=False, metadata={"for": _KIND_NAMES})  # of a divided folder; this is no option
    keep: tuple[str, ...] = field(default=(), metadata={"for": (*_TABLES, "mat")})

    def check_apply_to(self, kind: Kind, path: Path) -> None:
        for option in fields(self):
            if getattr(self, option.name) != option.default and kind not in option.metadata["for"]:
                name = option.name.replace("_", "-")
                raise BadInput(f"--{name} does not apply to {path}, which is {_KIND_NAMES[kind]}.")


@dataclass(frozen=True)
class Layout:
    """The form of one sample in its file. A model keeps it, to find the same measurements in new files."""

    shape: tuple[int, ...]  # (columns,) or (rows, columns) of an image
    columns: tuple[str, ...] = ()  # the measurements' names, if the table had a header
    positions: tuple[int, ...] = ()  # where they stood among the table's columns
    width: int = 0  # the table's columns, label and ignored ones included
    resized: bool = False
    pixel_order: str = ""  # "rows" or "columns", for images that were the rows of a table

    @property
    def is_images(self) -> bool:
        return len(self.shape) == 2

    def __str__(self) -> str:
        if self.is_images:
            return f"images of {image_size(self.shape)} pixels"
        return f"rows of {counted(self.shape[0], 'measurement')}"


@dataclass(frozen=True)
class Samples:
    """Finite numbers, one sample along the first axis, and where each came from."""

    source: str
    X: np.ndarray  # (n, columns) of float64, or (n, rows, columns) of grey levels
    labels: np.ndarray  # (n,) of str; empty if read without labels
    places: Sequence[str] | Sequence[int]  # each sample's file name, or its row as an editor numbers it
    layout: Layout
    notes: tuple[str, ...] = ()  # everything that the reader inferred or left out
    row_names: Sequence[str] = ()  # from a table's identifier column, if it has one
    files: tuple[Path, ...] = ()  # those that were read, which no output may replace
    has_test_part: bool = False  # these are the folder "train", and a folder "test" lies beside it

    def place(self, index: int) -> str:
        place = self.places[index]
        is_numbered_image = self.layout.is_images and isinstance(self.places, range)  # a table's keep their rows
        return place if isinstance(place, str) else f"{'image' if is_numbered_image else 'row'} {place}"

    def __str__(self) -> str:
        classes = f" in {counted(len(np.unique(self.labels)), 'class')}" if len(self.labels) else ""
        form = str(self.layout).partition(" ")[2]
        return f"{counted(len(self.X), 'image' if self.layout.is_images else 'row')} {form}{classes}"


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts s2 before s10."""
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if k % 2 else piece for k, piece in enumerate(pieces)], name


def image_size(shape: Sequence[int]) -> str:
    """Width x height, as image tools write it."""
    return f"{shape[1]}x{shape[0]}"
