"""The browser in which the HTML reports are tested."""

import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PLAYWRIGHT = [sys.executable, "-m", "playwright"]


def find_chromium() -> str | None:
    """The one on the PATH, or else Playwright's own. None too where Playwright or its browser cannot start."""
    if not starts(PLAYWRIGHT):
        return None
    if program := next(filter(None, map(shutil.which, BROWSERS)), None):
        return program
    with sync_playwright() as playwright:
        program = playwright.chromium.executable_path
    return program if shutil.which(program) and starts([program]) else None


def starts(command: list[str]) -> bool:
    """Playwright and its browser need libraries of the system, which only root can add."""
    return subprocess.run([*command, "--version"], capture_output=True).returncode == 0
