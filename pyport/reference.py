"""Where the MATLAB reference is."""

from pathlib import Path


def reference_folder() -> Path:
    """`matlab_reference/`, which a wheel carries inside the package and a checkout keeps beside it."""
    package = Path(__file__).resolve().parent
    packaged = package / "matlab_reference"
    return packaged if packaged.is_dir() else package.parent / "matlab_reference"
