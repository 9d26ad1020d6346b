"""Which variables of a MAT-file hold the samples and their classes, and which way round they lie."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import issparse

from pyport.readers.columns import find_column
from pyport.readers.errors import BadInput, NoLabel, listing, quoted
from pyport.readers.header import Column
from pyport.readers.identifiers import without_row_numbers
from pyport.readers.labels import class_labels
from pyport.readers.limits import check_values
from pyport.readers.matfile import Table, load_leniently
from pyport.readers.numbers import as_text
from pyport.readers.rows import Row, Rows, as_cell
from pyport.readers.samples import Layout, ReadOptions, Samples
from pyport.readers.table import read_table


class _Unclear(Exception):  # noqa: N818
    """A problem with the choice of variables, to be reported beside a list of them."""

    def __init__(self, problem: str, kind: type[BadInput] = BadInput) -> None:
        super().__init__(problem)
        self.kind = kind


def read_mat(path: Path, options: ReadOptions, labelled: bool, like: Layout | None) -> Samples:
    variables = dict(_with_fields(load_leniently(path), path))
    try:
        data = _data_variables(variables, options, like)
        if labelled and (samples := _with_a_variable_of_classes(path, data, variables, options)):
            return samples
        if len(data) > 1:
            raise _Unclear(f"the samples could be in {listing(data)}. Choose with --variable")
        name, value = data.popitem()
        source = f"{path}, variable {name}"
        is_images = like.is_images if like else not isinstance(value, Table) and value.ndim == 3
        # Beside other variables, a matrix more likely lacks its labels than holds them.
        may_hold_classes = not is_images and (options.label or isinstance(value, Table) or len(variables) == 1)
        if labelled and not may_hold_classes:
            advice = "" if is_images else ". If a column does, add --label POSITION"
            raise _Unclear(f"no variable gives one class for each sample of {name}{advice}", NoLabel)
    except _Unclear as problem:
        contents = listing((f"{name} ({_size(value)})" for name, value in variables.items()), most=30)
        raise problem.kind(f"{path}: {problem}. The file holds {contents or 'nothing'}.") from None
    if not is_images:
        return _as_table(source, value, options, labelled, like)
    stack = np.atleast_3d(value)
    return _samples(source, stack, _fitting_axes(stack, options, like) if like else _axes(stack, options)[-1:], options)


def _data_variables(variables: dict[str, Any], options: ReadOptions, like: Layout | None) -> dict[str, Any]:
    named = _named(options.variable, variables) if options.variable else variables
    data = {name: value for name, value in named.items() if _could_be_samples(value, options, like)}
    if not data:
        wanted = f"variable with the model's {like}" if like else "matrix, table or stack of images"
        raise _Unclear(f"found no {wanted}" + (f" named {options.variable}" if options.variable else ""))
    return data


def _with_a_variable_of_classes(
    path: Path, data: dict[str, Any], variables: dict[str, Any], options: ReadOptions
) -> Samples | None:
    """The samples, if one variable of `data` and one of classes agree in size."""
    named = _named(options.label, variables) if options.label else {}  # if it names no variable, it names a column
    classes = {name: _as_labels(value) for name, value in (named if options.label else variables).items()}
    matches = [
        (name, label, axes)
        for name, value in data.items()
        for label, texts in classes.items()
        if name != label
        and (named or len(set(texts)) < len(texts))  # column names or means agree in size too, but never repeat
        and (axes := [axis for axis in _axes(value, options) if value.shape[axis] == len(texts)])
    ]
    if len(matches) > 1:
        choices = listing(f"--variable {name} --label {label}" for name, label, _ in matches)
        raise _Unclear(f"more than one choice of samples and classes fits: {choices}")
    if named and not matches:
        raise _Unclear(f"{options.label} does not give one class for each sample of {listing(data)}")
    if not matches:
        return None
    name, label, axes = matches[0]
    samples = _samples(f"{path}, variable {name}", data[name], axes, options)
    labels, notes = class_labels(classes[label], lambda k: f"{path}, {label}({k + 1})")
    samples = replace(samples, labels=labels, notes=(*samples.notes, f"The classes are in {label}.", *notes))
    if samples.layout.is_images or options.image_shape:
        return samples
    columns = [Column(at, at, "", ()) for at in samples.layout.positions] if options.keep else []
    return without_row_numbers(samples, {find_column(each, columns, samples.source).position for each in options.keep})


def _with_fields(variables: dict[str, Any], path: Path, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Variables and the fields of structs alike, with sparse matrices and cells of images as plain arrays."""
    for name, value in variables.items():
        if type(value) is dict:
            yield from _with_fields(value, path, f"{prefix}{name}.")
        elif issparse(value):
            check_values(value.shape[0] * value.shape[1], f"{path}, variable {name},", "elements when full")
            yield prefix + name, value.toarray()
        elif isinstance(value, list) and value and all(isinstance(item, np.ndarray) for item in value):
            same_size = len({item.shape for item in value}) == 1
            yield prefix + name, np.stack(value, axis=-1).squeeze() if same_size else value
        else:
            yield prefix + name, value


def _named(wanted: str, variables: dict[str, Any]) -> dict[str, Any]:
    if wanted in variables:
        return {wanted: variables[wanted]}
    return {name: value for name, value in variables.items() if name.casefold() == wanted.strip().casefold()}


def _size(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return "x".join(map(str, value.shape)) + (" complex" if value.dtype.kind == "c" else "")
    return (
        "table" if isinstance(value, Table) else f"list of {len(value)}" if isinstance(value, list) else quoted(value)
    )


def _could_be_samples(value: Any, options: ReadOptions, like: Layout | None) -> bool:
    if isinstance(value, Table):
        return not (like and like.is_images)
    if (
        not isinstance(value, np.ndarray)
        or value.dtype.kind not in "biuf"
        or value.ndim not in (2, 3)
        or not value.size
    ):
        return False
    if like:
        return bool(_fitting_axes(np.atleast_3d(value) if like.is_images else value, options, like))
    return min(value.shape) > 1


def _as_labels(value: Any) -> list[str]:
    """A vector of numbers or of texts, or a matrix with a single 1 for each sample; otherwise nothing."""
    if isinstance(value, list):
        return value if all(type(item) is str for item in value) else []
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf" or value.ndim > 2 or value.size < 2:
        return []
    if value.size == max(value.shape):
        return [as_text(number) for number in (value.ravel() + 0).tolist()]
    one_hot = value if value.shape[0] > value.shape[1] else value.T
    if ((one_hot == 0) | (one_hot == 1)).all() and (one_hot.sum(axis=1) == 1).all():
        return [str(k + 1) for k in one_hot.argmax(axis=1)]
    return []


def _axes(value: Any, options: ReadOptions) -> list[int]:
    """The axes along which the samples may lie: the first ("rows") or the last ("columns")."""
    if isinstance(value, Table):
        return []
    return {"rows": [0], "columns": [-1], None: [0, -1]}[options.samples_in]


def _fitting_axes(value: Any, options: ReadOptions, like: Layout) -> list[int]:
    shapes = (like.shape, (like.width,))
    return [axis for axis in _axes(value, options) if np.moveaxis(value, axis, 0).shape[1:] in shapes]


def _oriented(source: str, value: np.ndarray, axes: list[int]) -> tuple[np.ndarray, str]:
    if len(axes) > 1 and value.size > 1:
        raise BadInput(f"{source} is {_size(value)} and fits both ways. Add --samples-in rows or --samples-in columns.")
    along = ("rows", "columns") if value.ndim == 2 else ("slices along the first dimension", "pages")
    return np.moveaxis(value, axes[0], 0), f"The samples are the {along[axes[0]]} of {source}."


def _samples(source: str, value: np.ndarray, axes: list[int], options: ReadOptions) -> Samples:
    if not np.isfinite(value).all():
        at = np.argwhere(~np.isfinite(value))[0]
        raise BadInput(f"{source}: element ({', '.join(map(str, at + 1))}) is {value[tuple(at)]}, not a finite number.")
    if options.ignore:
        raise BadInput(f"{source}: --ignore applies only where the class is a column of the matrix.")
    X, note = _oriented(source, value, axes)
    X = np.ascontiguousarray(X, dtype=np.uint8 if X.ndim == 3 and X.dtype == np.uint8 else float)
    layout = Layout(X.shape[1:]) if X.ndim == 3 else Layout(X.shape[1:], (), tuple(range(X.shape[1])), X.shape[1])
    return Samples(source, X, np.array([], dtype=str), range(1, len(X) + 1), layout, (note,))


def _as_table(source: str, value: Any, options: ReadOptions, labelled: bool, like: Layout | None) -> Samples:
    """A table, or a matrix whose class is one of its columns, is read as a file of that table would be."""
    notes: tuple[str, ...] = ()
    if isinstance(value, Table):
        lines = [list(value), *zip(*value.values(), strict=True)]
        rows = (Row(k, [as_cell(item) for item in line]) for k, line in enumerate(lines))
    else:
        axes = _fitting_axes(value, options, like) if like else []
        X, note = _oriented(source, value, axes or _axes(value, options)[:1])
        rows, notes = (Row(k, line.tolist()) for k, line in enumerate(X.astype(float), start=1)), (note,)
    return read_table(
        Rows(source, rows, notes=notes), replace(options, header=isinstance(value, Table)), labelled, like
    )
