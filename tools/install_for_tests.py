"""Installs what a few tests need beyond Octave, where it can be had. Without it they skip, and say why."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from pyport.install import apt_recipes, install, install_packages
from pyport.parity.octave.locate import find_octave, is_from_apt

OCTAVE_PACKAGES = ("signal", "statistics")


def has_chromium() -> bool:
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def download_chromium() -> bool:
    """Playwright's own needs no root. Many networks do not reach its download, which is no fault of the set-up."""
    print("Chromium was not found. Asking Playwright for one.", flush=True)
    download = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True)
    return download.returncode == 0


def main() -> None:
    octave = find_octave()
    if octave and is_from_apt(octave):  # For any other, they would have to be compiled.
        install_packages(octave, OCTAVE_PACKAGES)
    if not (has_chromium() or install("Chromium", apt_recipes(["chromium"]), has_chromium) or download_chromium()):
        print("There is no Chromium to be had here, so the tests that open a report in a browser will skip.")


if __name__ == "__main__":
    main()
