"""Installing a missing program with whichever package manager the machine has."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from pyport.parity.octave.locate import PRIVATE_PREFIX, environment_for, is_from_apt, is_from_conda
from pyport.suite.plain_octave import run_octave

Recipe = list[list[str]]
"""Commands to run one after the other."""

# Debian's default BLAS is many times slower, and without gnuplot and a font the scripts cannot draw when run alone.
DEBIAN_OCTAVE = ["octave", "libopenblas0-pthread", "gnuplot-nox", "fonts-freefont-otf"]

COMMON_PACKAGES = ("signal", "statistics", "image", "optim", "control")
"""The Octave packages that stand for MATLAB's most used toolboxes."""
_NEEDS = {"signal": ("control",), "optim": ("struct", "statistics")}

_BUILD_TOOLS = {"CC": "gcc", "CXX": "g++", "F77": "gfortran", "AR": "ar", "RANLIB": "ranlib"}
"""conda-forge's Octave remembers those of the machine that built it, by paths that exist nowhere else."""

_LINES_OF_A_FAILURE = 15


def octave_recipes() -> Iterator[Recipe]:
    """The ways to get Octave here. Those that change nothing outside this Python environment come first."""
    for conda in filter(shutil.which, ("micromamba", "mamba", "conda")):
        channel = ["--override-channels", "-c", "conda-forge"]
        yield [[conda, "create", "-y", "-q", "-p", str(PRIVATE_PREFIX), *channel, "octave"]]
    yield from apt_recipes(DEBIAN_OCTAVE)
    if shutil.which("brew"):
        yield [["brew", "install", "octave"]]


def apt_recipes(packages: list[str]) -> Iterator[Recipe]:
    if shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        yield [[*apt, "update", "-qq"], [*apt, "install", "-y", "-qq", "--no-install-recommends", *packages]]


def install_packages(octave: Path, names: Sequence[str]) -> list[str]:
    """Give the Octave in use those of the packages that it lacks. Returns those that it still lacks."""
    if not (missing := _lacking(names)):
        return []
    if is_from_apt(octave):
        recipes = apt_recipes([f"octave-{name}" for name in missing])
        install(f"Octave's {', '.join(missing)}", recipes, lambda: not _lacking(missing))
    else:
        for name in missing:
            _build(octave, name)
    return _lacking(names)


def _lacking(names: Sequence[str]) -> list[str]:
    installed = run_octave("for package = pkg('list'), disp(package{1}.name); end").stdout.split()
    return [name for name in names if name not in installed]


def _build(octave: Path, name: str) -> None:
    """From Octave Forge, one package to a command: Octave installs none of a list if it refuses one."""
    start, options = [str(octave), "--no-history", "--eval"], "-forge"
    if is_from_conda(octave):
        tools = {variable: os.environ.get(variable, tool) for variable, tool in _BUILD_TOOLS.items()}
        start = ["env", *(f"{key}={value}" for key, value in (environment_for(octave) | tools).items()), *start]
    if octave.is_relative_to(PRIVATE_PREFIX):
        options += " -global"  # into the prefix, so that deleting the Python environment removes all
    if needed := _lacking([*_NEEDS.get(name, ()), name]):
        recipe = [[*start, f"pkg install {options} {package}"] for package in needed]
        install(f"Octave's {name}", [recipe], lambda: not _lacking([name]))


def as_one_line(recipe: Recipe) -> str:
    return " && ".join(map(shlex.join, recipe))


def install(program: str, recipes: Iterable[Recipe], is_there: Callable[[], object]) -> bool:
    """Try each recipe that this user may run, announcing it first, until the program is there."""
    for recipe in recipes:
        if recipe[0][0] == "sudo" and not _may_use_sudo():
            continue
        print(f"Installing {program} with:\n    {as_one_line(recipe)}", flush=True)
        if all(map(_succeeds, recipe)) and is_there():
            return True
        print("That did not work.", flush=True)
    return False


def _may_use_sudo() -> bool:
    """With no password, or with one that an administrator is there to type."""
    if not shutil.which("sudo"):
        return False
    if subprocess.run(["sudo", "-n", "apt-get", "--version"], capture_output=True).returncode == 0:
        return True
    groups = subprocess.run(["id", "-Gn"], capture_output=True, text=True).stdout.split()
    return sys.stdin.isatty() and not {"sudo", "wheel", "admin"}.isdisjoint(groups)


def _succeeds(command: list[str]) -> bool:
    """A package manager prints much that looks like trouble and is none, so only a failure's output is shown."""
    if command[0] == "sudo" and not sys.stdin.isatty():
        command = ["sudo", "-n", *command[1:]]  # nobody is there to type a password
    run = subprocess.run(
        command,
        env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if run.returncode:
        print("\n".join(run.stdout.splitlines()[-_LINES_OF_A_FAILURE:]), file=sys.stderr, flush=True)
    return run.returncode == 0
