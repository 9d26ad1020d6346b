"""Installs a Chromium for the tests of the HTML reports, unless the machine or Playwright has one."""

import shutil
import sys
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from pyport.install import apt_recipes, install


def has_chromium() -> bool:
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


if __name__ == "__main__":
    recipes = chain(apt_recipes(["chromium"]), [[[sys.executable, "-m", "playwright", "install", "chromium"]]])
    if not (has_chromium() or install("Chromium", recipes, has_chromium)):
        print("Without Chromium the tests of the HTML reports will fail. The others can run.", file=sys.stderr)
