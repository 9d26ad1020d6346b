"""MAT-files of every version, from v4 to v7.3, as plain Python values."""

import math
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io.matlab import loadmat, matfile_version, whosmat
from scipy.sparse import csc_array, issparse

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
    try:
        with path.open("rb") as file:
            header = file.read(128)
        if header.startswith((b"# Created by Octave", b"# name:", b"Octave-1-", b"\x89HDF")):
            raise BadInput(f"{path} is in one of Octave's own formats. Save it again with: save -v7 {path.name}")
        with warnings.catch_warnings(action="ignore"):
            warnings.filterwarnings("error", "Unreadable variable")  # or its value would be the text of the error
            # Only mat-io reads v7.3, and the strings, categoricals and tables that the "subsystem data" holds.
            # SciPy reads the rest: it is quicker to load, and mat-io cuts UTF-8 text short.
            has_subsystem = header.startswith(b"MATLAB") and bool(header[116:124].strip(b" \0"))
            if has_subsystem or matfile_version(path)[0] == 2:
                return _load_with_matio(path)
            return _load_with_scipy(path, "utf-16-be" if header.endswith(b"MI") else "utf-16-le")
    except BadInput:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except Exception as error:  # from zlib, HDF5 or the parser, wherever the damage lies
        raise BadInput(f"{path} is damaged, or is not a MAT-file ({error}).") from error


def _load_with_matio(path: Path) -> dict[str, Any]:
    import matio

    with suppress(IndexError):  # it cannot list a v7.3 struct that has no fields, though it reads one
        _check_size(matio.whosmat(path).values(), path)
    return _plain_variables(matio.load_from_mat(path))


def _load_with_scipy(path: Path, codec: str) -> dict[str, Any]:
    with path.open("rb") as file:
        _check_size([listed[1:] for listed in whosmat(file, chars_as_strings=False)], path)
        # MATLAB stores whole doubles as small integers. mat_dtype restores the class, but drops imaginary parts.
        text = {"uint16_codec": codec} if matfile_version(file)[0] else {}
        with warnings.catch_warnings(record=True) as dropped:
            warnings.simplefilter("always", np.exceptions.ComplexWarning)
            variables = _plain_variables(loadmat(file, mat_dtype=True, **text))
        return _with_imaginary_parts(variables, _plain_variables(loadmat(file, **text))) if dropped else variables


def _with_imaginary_parts(value: Any, as_stored: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_imaginary_parts(item, as_stored[name]) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_imaginary_parts, value, as_stored))
    if isinstance(value, np.ndarray) and np.iscomplexobj(as_stored):
        return as_stored.astype(np.complex64 if value.dtype == np.float32 else np.complex128)
    return value


def _check_size(shapes_and_classes: Iterable[Any], path: Path) -> None:
    sizes = [math.prod(map(int, shape)) for shape, kind in shapes_and_classes if kind != "sparse"]
    check_values(sum(sizes), path, "elements")


def _plain_variables(loaded: dict[str, Any]) -> dict[str, Any]:
    return {name: _plain(value) for name, value in loaded.items() if not name.startswith("__")}


def _plain(value: Any) -> Any:
    if issparse(value):
        return csc_array(value)
    if type(value) is not np.ndarray or value.dtype.kind in "mM":
        return _plain_object(value)
    if value.dtype.kind in "UT":
        texts = [str(text) for text in value.ravel(order="F")]
        return texts if len(texts) > 1 else "".join(texts)
    if value.dtype.names:
        structs = _listed(value, lambda struct: {name: _plain(struct[name]) for name in value.dtype.names or ()})
        return structs[0] if value.size == 1 else structs
    if value.dtype == object:
        return {} if value.size == 1 and value.item() is None else _listed(value, _plain)  # None: a struct()
    return value.astype(value.dtype.newbyteorder("="), copy=False)


def _plain_object(value: Any) -> Any:
    """By the name of its class, which SciPy and mat-io share, so that neither mat-io nor pandas need be loaded."""
    match type(value).__name__:
        case "DataFrame":
            return Table({str(name): column.tolist() for name, column in value.items()})
        case "Categorical":
            return _listed(np.asarray(value, dtype=object), str)
        case "MatlabCanonicalEmpty":
            return np.empty((0, 0))
        case "EmptyMatStruct":
            return {} if value.size == 1 else [{} for _ in range(value.size)]
        case "MatlabFunction":
            return Unsupported("a function handle")
    return Unsupported(f"an object of class {value.classname}" if hasattr(value, "classname") else "a MATLAB object")


def _listed(array: np.ndarray, convert: Any) -> list[Any]:
    if sum(length > 1 for length in array.shape) > 1:
        return [_listed(row, convert) for row in array]
    return [convert(item) for item in array.ravel()]


def _first_unsupported(value: Any) -> str | None:
    if isinstance(value, Unsupported):
        return value
    parts: Collection[Any] = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next(filter(None, map(_first_unsupported, parts)), None)
