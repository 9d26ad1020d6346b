"""Installs what a few tests need beyond Octave, where it can be had. Without it they skip, and say why."""

import shutil
import subprocess

from parity_tests.report.chromium import PLAYWRIGHT, find_chromium, starts
from pyport.install import apt_recipes, install, install_packages
from pyport.parity.octave.locate import find_octave, is_from_apt

OCTAVE_PACKAGES = ("signal", "statistics")


def install_chromium() -> None:
    if install("Chromium", apt_recipes(["chromium"]), find_chromium):
        return
    # Playwright's own needs no root. Many networks do not reach its download, which is no fault of the set-up.
    if starts(PLAYWRIGHT):
        print("Chromium was not found. Asking Playwright for one.", flush=True)
        subprocess.run([*PLAYWRIGHT, "install", "chromium"], capture_output=True)
    if not find_chromium():
        print("There is no Chromium to be had here, so the tests that open a report in a browser will skip.")


def main() -> None:
    octave = find_octave()
    if octave and is_from_apt(octave):  # For any other, they would have to be compiled.
        install_packages(octave, OCTAVE_PACKAGES)
    if not shutil.which("patch"):
        install("patch", apt_recipes(["patch"]), lambda: shutil.which("patch"))
    if not find_chromium():
        install_chromium()


if __name__ == "__main__":
    main()
