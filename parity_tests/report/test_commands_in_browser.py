"""The pages as the commands write them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from parity_tests.report.examples import AWKWARD
from parity_tests.report.page_checks import assert_usable
from pyport.cli import app


@pytest.fixture
def page_from(visit, tmp_path):
    def run(*arguments, status=0):
        outcome = CliRunner().invoke(app, [*map(str, arguments), "--html", str(tmp_path / "report")])
        assert outcome.exit_code == status, outcome.output
        return visit(tmp_path / "report" / "index.html")

    return run


def test_evaluation_of_a_table(page_from, tmp_path):
    points = np.random.default_rng(0).normal(size=(30, 3)) + np.arange(30)[:, None] % 3
    labels = ["one", "둘", AWKWARD] * 10
    rows = [f"{x},{y},{z},{label}" for (x, y, z), label in zip(points, labels, strict=True)]
    (tmp_path / "표.csv").write_text("\n".join(["x,y,z,kind", *rows]), encoding="utf-8")
    page = page_from("evaluate", tmp_path / "표.csv", "--splits", 2)
    assert page.locator("#injected, script").count() == 0
    expect(page.locator("main")).to_contain_text("표.csv")
    assert_usable(page)


def test_evaluation_of_faces(page_from):
    page = page_from("evaluate", "--splits", 1, "--model", "constant", "--set", "n_rules=1")
    assert page.locator("img.photo").count() > 5
    assert_usable(page)


@pytest.mark.octave
def test_the_shipped_pairs(page_from, tmp_path):
    page = page_from("parity")
    assert (tmp_path / "report" / "index.html").stat().st_size < 5_000_000
    published = page.locator("section").filter(has=page.locator("h2", has_text=re.compile("pca_steps|lda_three")))
    for side in ("Reference", "Port"):
        assert published.locator(f'img.plot[alt^="{side}"]').count() == 10
        for title in ("Faces as read", "Faces normalised"):
            expect(page.locator(f'img[alt^="{side}"][alt*="{title}"]')).to_be_visible()
    styling = page.locator(".row", has_text="title('Original data');")
    expect(styling.locator("xpath=following-sibling::*[1]")).to_contain_text("Figure 1: Original data")
    for matlab, python, note in [
        ("st = std(temp);", "st = std(temp)", "divide by n - 1"),
        ("temp = reshape(img', N, 1);", 'order="F"', "column by column"),
        ("v = sw \\ SB;", "mldivide(sw, SB)", "solves A X = B"),
        ("E = E(:, order);", "E[:, order]", "counts from 1"),
    ]:
        row = page.locator("summary").filter(has=page.locator(".matlab", has_text=matlab))
        expect(row.locator(".python")).to_contain_text(python)
        expect(row.locator(".status")).to_have_text("match")
        expect(row.get_by_text(note)).to_be_visible()
    assert_usable(page)


@pytest.mark.octave
def test_a_long_loop_is_summarised(page_from, tmp_path):
    (tmp_path / "합.m").write_text(f"% {AWKWARD}\ns = 0;\nfor i = 1:2000\n  s = s + 1 / i;\nend\n", encoding="utf-8")
    (tmp_path / "합.py").write_text("s = 0\nfor i in range(1, 2001):\n    s = s + (i != 1500) / i\n")
    page = page_from("check", tmp_path / "합.m", tmp_path / "합.py", status=1)
    expect(page.locator(".fault")).to_contain_text("pass 1,500 of the i loop")
    expect(page.locator(".iterations tr", has_text="pass 1,500")).to_contain_text("differs")
    expect(page.locator(".listing")).to_contain_text(AWKWARD)
    assert page.locator(".iterations tr").count() < 15
    assert len(page.content()) < 40_000


@pytest.mark.octave
def test_bug_report(page_from):
    page = page_from("bugs", "sw")
    expect(page.locator("main")).to_contain_text("sw = s1 + s2 + s2")
    assert_usable(page)
