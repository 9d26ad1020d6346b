"""The files of a folder or zip, and which of them are images."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from PIL import Image

from pyport.readers.limits import open_zip
from pyport.readers.samples import natural_order

FORMATS = ("BMP", "PPM", "PNG", "JPEG", "GIF", "TIFF", "WEBP")
# The last few are not read, but photographs must not be passed over as stray files.
IMAGE_SUFFIXES = frozenset(
    ".bmp .pgm .ppm .pbm .pnm .png .jpg .jpeg .jfif .gif .tif .tiff .webp .heic .heif .avif .jp2 .dng".split()  # noqa: SIM905
)
_HOUSEKEEPING = re.compile(
    r"(.*/)?((\.|__MACOSX/|@eaDir/).*|(readme|licen[cs]e|copying)(\.\w+)?|Icon\r"
    r"|[^/]*\.(txt|md|csv|tsv|json|xml|ya?ml|html?|pdf|docx?|xlsx?|db|ini|info|log|m|mat|py|ipynb|zip|gz|pyport))",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Entry:
    name: PurePosixPath  # inside the folder or zip
    shown: str  # as the user would find it
    open: Callable[[], IO[bytes]]

    @property
    def is_housekeeping(self) -> bool:
        return bool(_HOUSEKEEPING.fullmatch(str(self.name)))

    @property
    def has_image_suffix(self) -> bool:
        return self.name.suffix.lower() in IMAGE_SUFFIXES


def is_image(path: Path) -> bool:
    """For a file whose suffix does not tell. A table can start like an image: "BMI" and "P2" both do."""
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.open(path, formats=FORMATS).close()
    except Image.DecompressionBombError:  # the image reader refuses it
        return True
    except (ValueError, OSError):
        return False
    return True


@contextmanager
def entries_of(path: Path, name_encoding: str | None) -> Iterator[list[Entry]]:
    """Every file, in the same order from a folder and from a zip of it: 2 comes before 10."""
    if path.is_dir():
        files = [Entry(PurePosixPath(file.relative_to(path)), str(file), partial(_open, file)) for file in _walk(path)]
        yield sorted(files, key=_natural_order)
    elif path.suffix.lower() == ".zip":
        with open_zip(path, "a zip archive", name_encoding) as archive:
            names = {info: info.filename.replace("\\", "/") for info in archive.infolist()}
            files = [
                Entry(PurePosixPath(name), f"{path}/{name}", partial(archive.open, info))
                for info, name in names.items()
                if not name.endswith("/")
            ]
            yield sorted(files, key=_natural_order)
    else:
        yield [Entry(PurePosixPath("image.png"), str(path), partial(_open, path))]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _walk(folder: Path, above: frozenset[str] = frozenset()) -> Iterator[Path]:
    """Links to folders are followed, unless they lead back up."""
    if (real := os.path.realpath(folder)) in above:
        return
    for child in folder.iterdir():
        if child.is_dir():
            yield from _walk(child, above | {real})
        elif child.is_file() or child.is_symlink():
            yield child


def _natural_order(entry: Entry) -> tuple[list[str | int], str]:
    return natural_order(str(entry.name))
