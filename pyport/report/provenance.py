"""What a reader needs to repeat a run."""

from hashlib import sha256
from pathlib import Path

from pyport.parity.result import Result


def file_hashes(result: Result) -> dict[Path, str]:
    """The SHA-256 of each source as it was checked, in UTF-8: the file on disk may have changed since."""
    sources = {**result.reference.sources, **result.port.sources}
    return {path: sha256(text.encode(errors="replace")).hexdigest() for path, text in sources.items()}
