"""Sizes past which input is refused, before the memory is taken."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pyport.readers.errors import BadInput

MAX_VALUES = 250_000_000  # cells of a table, elements of a MAT-file or pixels of all images: 2 GB as doubles
MAX_IMAGE_PIXELS = 80_000_000
MAX_UNPACKED_BYTES = 4 * 2**30
MAX_CLASSES = 10_000


def check_values(count: int, source: object, unit: str, advice: str = "Use a part of it.") -> None:
    if count > MAX_VALUES:
        raise BadInput(f"{source} holds {count:,} {unit} or more; the limit is {MAX_VALUES:,}. {advice}")


def open_zip(path: Path, expected: str, name_encoding: str | None = None) -> ZipFile:
    """A zip archive that is safe to unpack: zipfile never reads past the size that an entry declares."""
    try:
        archive = ZipFile(path, metadata_encoding=name_encoding)
    except (UnicodeError, LookupError) as error:
        raise BadInput(f"{path}: its file names cannot be read as {name_encoding or 'UTF-8'}.") from error
    except (BadZipFile, NotImplementedError) as error:
        raise BadInput(f"{path} is damaged, or is not {expected}.") from error
    size = sum(entry.file_size for entry in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        archive.close()
        raise BadInput(f"{path} unpacks to {size:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}.")
    return archive
