"""Large arrays cross between processes as places in a file, which each side maps into its memory.

A strict check of a script on images records hundreds of megabytes. A pickle would copy them four times on each way,
and that takes far longer than either side's run.
"""

from __future__ import annotations

import contextlib
import mmap
import os
import threading
import weakref
from typing import Any, NamedTuple

import numpy as np

from pyport.parity.values import LARGEST_SHOWN

LARGE_BYTES = 64 * 1024
"""A smaller array is pickled as quickly."""

_ALIGNMENT = 64


class Stored(NamedTuple):
    """Where an array lies in a file."""

    file: str
    offset: int
    dtype: str
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))


class MappedFile(mmap.mmap):
    """A whole file, which cannot be written through this."""

    file: str

    @classmethod
    def of(cls, file: str) -> MappedFile:
        with open(file, "rb") as stream:
            mapped = cls(stream.fileno(), 0, access=mmap.ACCESS_READ)
        mapped.file = file
        return mapped

    @classmethod
    def taking_over(cls, file: str) -> MappedFile:
        """The file is deleted once no array needs it."""
        mapped = cls.of(file)
        weakref.finalize(mapped, _delete, file, os.getpid())
        return mapped

    def array(self, stored: Stored) -> np.ndarray:
        return np.ndarray(stored.shape, stored.dtype, self, stored.offset, stored.strides)

    def doubles(self) -> np.ndarray:
        return np.ndarray(len(self) // 8, "<f8", self)


def _delete(file: str, owner: int) -> None:
    if os.getpid() == owner:
        with contextlib.suppress(OSError):
            os.remove(file)


def is_large(value: Any) -> bool:
    return type(value) is np.ndarray and value.nbytes >= LARGE_BYTES and value.dtype.kind in "biufc"


def stored_if_mapped(value: Any) -> Any:
    """The place of a large array that lies in a mapped file; any other value as it is."""
    owner = value
    while isinstance(owner, np.ndarray):
        owner = owner.base
    if not is_large(value) or not isinstance(owner, MappedFile):
        return value
    offset = value.ctypes.data - np.ndarray(0, np.uint8, owner).ctypes.data
    return Stored(owner.file, offset, value.dtype.str, value.shape, value.strides)


class ArrayReader:
    """Maps each file once."""

    def __init__(self) -> None:
        self._files: dict[str, MappedFile] = {}

    def loaded(self, value: Any) -> Any:
        if type(value) is not Stored:
            return value
        if value.file not in self._files:
            self._files[value.file] = MappedFile.of(value.file)
        return self._files[value.file].array(value)


class ArrayWriter:
    """Adds arrays to the end of a file. The port's threads may call it at once."""

    def __init__(self, file: str) -> None:
        self._file, self._owner, self._lock = file, os.getpid(), threading.Lock()
        self._stream = open(file, "wb")  # noqa: SIM115

    def takes(self, value: Any) -> bool:
        """A process that the port forks must not write between our arrays. A broadcast view may be of any size."""
        return is_large(value) and value.size <= LARGEST_SHOWN and os.getpid() == self._owner

    def stored(self, array: np.ndarray) -> Stored:
        # The axes keep their order in memory, so that a transposed array is not copied first.
        axes = np.argsort([-abs(stride) for stride in array.strides], kind="stable")
        packed = np.ascontiguousarray(array.transpose(axes))
        strides = packed.transpose(np.argsort(axes)).strides
        with self._lock:
            self._stream.write(bytes(-self._stream.tell() % _ALIGNMENT))
            offset = self._stream.tell()
            self._stream.write(packed.data)
            self._stream.flush()
        return Stored(self._file, offset, array.dtype.str, array.shape, strides)
