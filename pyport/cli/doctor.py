"""`pyport doctor`."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from pyport.reference import reference_folder

LIBRARIES = ("matlab-pyport", "numpy", "scipy", "oct2py", "tree-sitter-matlab", "matplotlib", "scikit-learn")

# One line of output a fact. An image is read because a build of Octave may lack the library for it.
QUESTIONS = """
disp(version()); disp(version('-blas'));
disp(strjoin(available_graphics_toolkits(), ', '));
disp(strjoin(cellfun(@(p) p.name, pkg('list'), 'UniformOutput', false), ', '));
try, imread('faces/001.bmp'); disp('yes'); catch, disp('no'); end
"""


def doctor(
    install: Annotated[
        bool, typer.Option("--install", help="Install Octave if there is none, and its common packages.")
    ] = False,
    package: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --install: this package, not the common ones. May be repeated."),
    ] = None,
    no_packages: Annotated[bool, typer.Option("--no-packages", help="With --install: Octave alone.")] = False,
) -> None:
    """Say which Octave was found and what is missing. Exits with 2 if checks cannot run."""
    _check_options(install, package or [], no_packages)
    _fact("Python", f"{platform.python_version()}  {sys.executable}")
    _fact("Libraries", ", ".join(map(_library, LIBRARIES)))
    _fact("Reference", str(reference_folder()))
    octave = _find_octave(install)
    if package:
        _install_named_packages(octave, package)
    elif install and not no_packages:
        _install_common_packages(octave)
    release, blas, toolkits, packages, reads_images = _ask(octave)
    _fact("Octave", f"{release}  {octave}")
    _fact("BLAS", blas)
    _fact("Packages", packages or "none (the shipped pairs need none)")
    _fact("", "If a script of yours needs another, add it with: pyport doctor --install --package NAME")
    _fact("Graphics", toolkits or "none (checks need none; a script run alone in Octave cannot draw)")
    if reads_images != "yes":
        _fail("This Octave cannot read BMP images, which the face scripts need. Install one built with GraphicsMagick.")
    print("Ready.")


def _check_options(install: bool, packages: list[str], no_packages: bool) -> None:
    if (packages or no_packages) and not install:
        raise typer.BadParameter("--package and --no-packages go with --install.")
    if packages and no_packages:
        raise typer.BadParameter("Give --package or --no-packages, not both.")
    for name in packages:
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            raise typer.BadParameter(f"{name!r} is not the name of an Octave package, such as signal.")


def _find_octave(may_install: bool) -> Path:
    from pyport.install import as_one_line, install, octave_recipes
    from pyport.parity.octave.locate import find_octave

    named = os.environ.get("OCTAVE_EXECUTABLE")
    if may_install and not named and not find_octave():
        install("GNU Octave", octave_recipes(), find_octave)
    if octave := find_octave():
        return octave
    if named:
        _fail(f"OCTAVE_EXECUTABLE is {named}, which is not a program. Correct it, or unset it to search the PATH.")
    recipe = next(octave_recipes(), None)
    how = f"Install it with:\n    {as_one_line(recipe)}" if recipe else "Install it from https://octave.org/download"
    if recipe and recipe[0][0] == "sudo":
        how += "\nWithout root, put micromamba or conda on the PATH and run `pyport doctor --install`."
    _fail(f"GNU Octave was not found. {how}\nIf you have one that is not on the PATH, set OCTAVE_EXECUTABLE to it.")


def _install_common_packages(octave: Path) -> None:
    """Checks run without them, so a failure here is no failure of the command."""
    from pyport.install import COMMON_PACKAGES
    from pyport.parity.octave.locate import is_from_conda

    if is_from_conda(octave):
        _fact("", "conda-forge has no packages for its Octave, so one is built only when --package names it.")
    elif missing := _install_packages(octave, COMMON_PACKAGES):
        _fact("", f"Not installed: {', '.join(missing)}.")


def _install_named_packages(octave: Path, names: Sequence[str]) -> None:
    from pyport.parity.octave.packages import after_a_failure

    if missing := _install_packages(octave, names):
        _fail(f"Not installed: {', '.join(missing)}. {after_a_failure(missing, octave)}")


def _install_packages(octave: Path, names: Sequence[str]) -> list[str]:
    """Returns those that are still missing."""
    from pyport.install import install_packages

    _ask(octave)  # One that does not start is reported as such.
    return install_packages(octave, names)


def _ask(octave: Path) -> list[str]:
    from pyport.suite.plain_octave import run_octave

    try:
        run = run_octave(QUESTIONS, cwd=reference_folder())
    except (OSError, subprocess.TimeoutExpired) as error:
        _fail(f"{octave} does not start: {error}")
    answers = run.stdout.splitlines()
    if run.returncode or len(answers) != 5:
        _fail(f"{octave} does not answer as Octave does (exit status {run.returncode}).\n{run.stderr}".rstrip())
    return answers


def _library(name: str) -> str:
    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        _fail(f"The Python package {name} is missing. Install it with:\n    {sys.executable} -m pip install {name}")


def _fact(label: str, value: str) -> None:
    print(f"{label:<11}{value}", flush=True)


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(2)
