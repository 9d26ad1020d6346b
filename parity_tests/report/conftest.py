import shutil
import subprocess

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def starts(program):
    """Playwright's Chromium needs libraries of the system, which only root can add."""
    return shutil.which(program) and subprocess.run([program, "--version"], capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def browser():
    """The Chromium on the PATH, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        if not program and not starts(playwright.chromium.executable_path):
            pytest.skip("needs Chromium (Debian: chromium; elsewhere: playwright install --with-deps chromium)")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a page from disk, and fails the test if it logs anything or asks for another resource."""
    complaints = []
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))

    def open_file(file):
        page.goto(file.as_uri())
        return page

    yield open_file
    page.close()
    assert complaints == []
