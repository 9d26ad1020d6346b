"""Tables, MAT-files and images, read into `Samples`. Each reader is imported only when a file needs it."""

from dataclasses import replace
from pathlib import Path

from pyport.readers.errors import BadInput, NoLabel
from pyport.readers.samples import Layout, ReadOptions, Samples

__all__ = ["BadInput", "Layout", "NoLabel", "ReadOptions", "Samples", "read_labelled", "read_like", "read_unlabelled"]

_DEFAULTS = ReadOptions()


def read_labelled(path: Path, options: ReadOptions = _DEFAULTS) -> Samples:
    """The samples in a table, MAT-file, image folder or zip, each with its class."""
    return _read(path, options, labelled=True, like=None)


def read_unlabelled(path: Path, options: ReadOptions = _DEFAULTS) -> Samples:
    """The samples alone: every column of a table is a measurement, and names of images mean nothing."""
    return _read(path, options, labelled=False, like=None)


def read_like(path: Path, layout: Layout, options: ReadOptions = _DEFAULTS) -> Samples:
    """New samples, in the form of those that a model was trained on."""
    return _read(path, options, labelled=False, like=layout)


def _read(path: Path, options: ReadOptions, labelled: bool, like: Layout | None) -> Samples:
    try:
        samples = _read_by_kind(path, options, labelled, like)
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename or path}: {error.strerror or error}.") from error
    return replace(samples, files=samples.files or (path,))


def _read_by_kind(path: Path, options: ReadOptions, labelled: bool, like: Layout | None) -> Samples:
    from pyport.readers.kinds import kind_of

    kind = kind_of(path)
    options.check_apply_to(kind, path)
    if like and kind != "mat" and (kind == "images") != like.is_images:
        raise BadInput(f"{path} holds {'images' if kind == 'images' else 'no image'}; the model takes {like}.")
    if kind == "images":
        from pyport.readers.images import read_images

        return read_images(path, options, labelled, like)
    if kind == "mat":
        from pyport.readers.mat_samples import read_mat

        return read_mat(path, options, labelled, like)
    from pyport.readers.rows import text_rows, workbook_rows
    from pyport.readers.table import read_table

    rows = workbook_rows(path, options.sheet) if kind == "workbook" else text_rows(path, options.encoding)
    return read_table(rows, options, labelled, like)
