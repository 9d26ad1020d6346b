"""Find Octave without importing oct2py, which is slow and prints a traceback where there is none."""

import os
import shutil
import sys
from pathlib import Path

PRIVATE_PREFIX = Path(sys.prefix, "octave")
"""Where the set-up puts a conda-forge Octave: inside this Python environment."""


def find_octave() -> Path | None:
    """The Octave that OCTAVE_EXECUTABLE names if that is set, else the one on the PATH, else the private one."""
    named = os.environ.get("OCTAVE_EXECUTABLE")
    candidates = [named] if named else ["octave-cli", "octave", str(PRIVATE_PREFIX / "bin" / "octave-cli")]
    return next((Path(found) for found in map(shutil.which, candidates) if found), None)


def environment_for(octave: Path) -> dict[str, str]:
    """The variables that this Octave's process needs: a conda build cannot find its own files without them."""
    prefix = octave.resolve().parents[1]
    return {"OCTAVE_HOME": str(prefix)} if (prefix / "conda-meta").is_dir() else {}
