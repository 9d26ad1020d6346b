import pytest


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    from parity_tests.report.chromium import find_chromium

    if not (program := find_chromium()):
        pytest.skip("needs Chromium (Debian: chromium; elsewhere: playwright install --with-deps chromium)")
    with sync_playwright() as playwright:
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
