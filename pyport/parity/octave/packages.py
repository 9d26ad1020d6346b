"""What to tell a user whose Octave lacks a package. The way to get one depends on where that Octave came from."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from pyport.parity.octave.locate import SYSTEM_PREFIX, is_from_apt, is_from_conda

_NEED_A_NEWER_OCTAVE = ("statistics", "optim")
"""Octave installs only a package's newest release. That of statistics, which optim needs, asks for Octave 11.1."""


def how_to_get(package: str, octave: Path | None) -> str:
    """`octave` is None for a recording that is read where there is no Octave."""
    if octave and is_from_apt(octave):
        return f"Install its {package} package with:\n    {_apt_line([f'octave-{package}'])}"
    command = f"\n    pyport doctor --install --package {package}"
    if not octave or not is_from_conda(octave):
        return f"Install its {package} package with:{command}"
    lack = f"It needs the {package} package, and conda-forge, where this Octave is from, has no packages for it."
    if package in _NEED_A_NEWER_OCTAVE:
        return f"{lack} The newest {package} cannot be built for an Octave before 11.1.\n{_another_octave([package])}"
    build = f"Or try building it from Octave Forge, which needs make and compilers for C++ and Fortran:{command}"
    return f"{lack}\n{_another_octave([package])}\n{build}"


def after_a_failure(packages: Sequence[str], octave: Path) -> str:
    """What is left to try when pyport could not install them."""
    if is_from_apt(octave):
        return f"For this Octave they come from apt:\n    {_apt_line([f'octave-{name}' for name in packages])}"
    return f"Building needs Octave Forge, make and compilers for C++ and Fortran.\n{_another_octave(packages)}"


def _another_octave(packages: Sequence[str]) -> str:
    if not shutil.which("apt-get"):
        return "Install your system's Octave and its packages, and set OCTAVE_EXECUTABLE to it."
    line = _apt_line(["octave", *(f"octave-{name}" for name in packages)])
    choice = f"export OCTAVE_EXECUTABLE={SYSTEM_PREFIX}/bin/octave-cli"
    return f"Use the system's Octave, which gets its packages from apt:\n    {line}\n    {choice}"


def _apt_line(names: Sequence[str]) -> str:
    sudo = "" if os.geteuid() == 0 else "sudo "
    return f"{sudo}apt-get install {' '.join(names)}"
