"""Find Octave without importing oct2py, which is slow and prints a traceback where there is none."""

import os
import re
import shutil
import sys
from pathlib import Path

PRIVATE_PREFIX = Path(sys.prefix, "octave")
"""Where the set-up puts a conda-forge Octave: inside this Python environment."""

SYSTEM_PREFIX = Path("/usr")


def find_octave() -> Path | None:
    """The Octave that OCTAVE_EXECUTABLE names if that is set, else the one on the PATH, else one in a usual place."""
    named = os.environ.get("OCTAVE_EXECUTABLE")
    others = [PRIVATE_PREFIX / "bin" / "octave-cli", *_installed_on_windows()]
    candidates = [named] if named else ["octave-cli", "octave", *map(str, others)]
    return next((Path(found).absolute() for found in map(shutil.which, candidates) if found), None)


def _installed_on_windows() -> list[Path]:
    """Octave's installer does not add it to the PATH. The newest comes first."""
    homes = [Path(os.environ[name]) for name in ("PROGRAMFILES", "LOCALAPPDATA") if name in os.environ]
    pattern = "GNU Octave/Octave-*/mingw64/bin/octave-cli.exe"
    found = [file for home in homes for folder in (home, home / "Programs") for file in folder.glob(pattern)]
    return sorted(
        found, key=lambda file: [int(part) for part in re.findall(r"\d+", file.parents[2].name)], reverse=True
    )


def environment_for(octave: Path) -> dict[str, str]:
    """The variables that this Octave's process needs: a conda build cannot find its own files without them."""
    return {"OCTAVE_HOME": str(_prefix(octave))} if is_from_conda(octave) else {}


def is_from_conda(octave: Path) -> bool:
    return (_prefix(octave) / "conda-meta").is_dir()


def is_from_apt(octave: Path) -> bool:
    """Only this Octave sees the packages that apt installs."""
    return _prefix(octave) == SYSTEM_PREFIX and shutil.which("apt-get") is not None


def _prefix(octave: Path) -> Path:
    return octave.resolve().parent.parent
