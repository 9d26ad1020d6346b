"""Which reader a path needs."""

from pathlib import Path

from pyport.readers.errors import BadInput
from pyport.readers.image_files import IMAGE_SUFFIXES, is_image
from pyport.readers.samples import Kind

_TEXT_SUFFIXES = {".csv", ".tsv", ".txt", ".data", ".dat", ".tab"}
_UNREAD_SUFFIXES = {".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".json", ".npy", ".npz", ".h5", ".pdf", ".arff"}
_OTHER_ARCHIVES = {".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar", ".z"}


def kind_of(path: Path) -> Kind:
    suffix = path.suffix.lower()
    if path.is_dir():
        return "images"
    if path.stat().st_size == 0 and path.is_file():
        raise BadInput(f"{path} is empty.")
    if suffix in _UNREAD_SUFFIXES:
        raise BadInput(f"{path}: {suffix} files are not read. Save the table as CSV or xlsx.")
    if suffix in _OTHER_ARCHIVES:
        raise BadInput(f"{path}: only zip archives are read. Unpack it first.")
    if suffix == ".mat":
        return "mat"
    if suffix in {".xlsx", ".xlsm"}:
        return "workbook"
    if suffix in _TEXT_SUFFIXES or not path.is_file():  # a pipe can be read only once
        return "text"
    return "images" if suffix == ".zip" or suffix in IMAGE_SUFFIXES or is_image(path) else "text"
