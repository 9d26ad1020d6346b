"""MAT-files of every version, from v4 to v7.3, as plain Python values."""

import math
import warnings
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pyport.readers.errors import BadInput
from pyport.readers.limits import check_values


class Table(dict[str, Any]):
    """A MATLAB table: its columns by name."""


class Unsupported(str):
    """Stands for a value with no plain form, such as a function handle. The text says what it is."""


def load_variables(path: Path | str) -> dict[str, Any]:
    """The file's variables, in the file's order (which in v7.3 is alphabetical).

    Numeric and logical arrays keep their class and their two or more dimensions, and sparse ones stay sparse.
    Text is a `str`, or a list of them for several rows. A struct is a dict. A cell or struct array is a list,
    or a list of rows if it has both several rows and several columns.
    """
    variables = load_leniently(Path(path))
    for name, value in variables.items():
        if kind := _first_unsupported(value):
            raise BadInput(f"{path}: the variable {name} holds {kind}, which cannot be read. Save the file without it.")
    return variables


def load_leniently(path: Path) -> dict[str, Any]:
    """As `load_variables`, with an `Unsupported` in place of each value that cannot be read."""
    import matio  # takes a second, as it loads pandas

    try:
        _check_written_for_matlab(path)
        with warnings.catch_warnings(action="ignore"):
            warnings.filterwarnings("error", "Unreadable variable")  # or its value would be the text of the error
            _check_size(path)
            raw = matio.load_from_mat(path, spmatrix=False)
        return {name: _plain(value) for name, value in raw.items() if not name.startswith("__")}
    except BadInput:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except Exception as error:  # from zlib, HDF5 or the parser, wherever the damage lies
        raise BadInput(f"{path} is damaged, or is not a MAT-file ({error}).") from error


def _check_written_for_matlab(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(32)
    if start.startswith((b"# Created by Octave", b"# name:", b"Octave-1-", b"\x89HDF")):
        raise BadInput(f"{path} is in one of Octave's own formats. Save it again with: save -v7 {path.name}")


def _check_size(path: Path) -> None:
    import matio

    with suppress(IndexError):  # mat-io cannot list a v7.3 struct that has no fields, though it reads one
        sizes = [math.prod(map(int, shape)) for shape, kind in matio.whosmat(path).values() if kind != "sparse"]
        check_values(sum(sizes), path, "elements")


def _plain(value: Any) -> Any:
    import pandas as pd
    from matio.utils import matclass
    from scipy.sparse import csc_array, issparse

    if issparse(value):
        return csc_array(value)
    if isinstance(value, pd.DataFrame):
        return Table({str(name): column.tolist() for name, column in value.items()})
    if isinstance(value, pd.Categorical):
        return _listed(np.atleast_2d(np.asarray(value, dtype=object)), str)
    if isinstance(value, matclass.MatlabCanonicalEmpty):
        return np.empty((0, 0))
    if isinstance(value, matclass.EmptyMatStruct):
        return {} if value.size == 1 else [{} for _ in range(value.size)]
    if isinstance(value, matclass.MatlabFunction):
        return Unsupported("a function handle")
    if type(value) is not np.ndarray or value.dtype.kind in "mM":
        return Unsupported(f"an object of class {getattr(value, 'classname', 'datetime or duration')}")
    if value.dtype.kind in "UT":
        texts = [str(text) for text in value.ravel(order="F")]
        return texts if len(texts) > 1 else "".join(texts)
    if value.dtype.names:
        structs = _listed(value, lambda struct: {name: _plain(struct[name]) for name in value.dtype.names or ()})
        return structs[0] if value.size == 1 else structs
    if value.dtype == object:
        return _listed(value, _plain)
    return value.astype(value.dtype.newbyteorder("="), copy=False)


def _listed(array: np.ndarray, convert: Any) -> list[Any]:
    if sum(length > 1 for length in array.shape) > 1:
        return [_listed(row, convert) for row in array]
    return [convert(item) for item in array.ravel()]


def _first_unsupported(value: Any) -> str | None:
    if isinstance(value, Unsupported):
        return value
    parts: Collection[Any] = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next(filter(None, map(_first_unsupported, parts)), None)
