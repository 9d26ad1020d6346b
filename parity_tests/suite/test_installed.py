"""An installed copy carries the reference and runs from any folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def from_wheel(tmp_path):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT], check=True)
    return next(tmp_path.glob("*.whl"))


def from_git_url(tmp_path):
    repository = tmp_path / "repository"
    for folder in ("pyport", "matlab_reference"):
        shutil.copytree(ROOT / folder, repository / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, repository)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Everything"]):
        subprocess.run([*git, *command], cwd=repository, check=True)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        (from_wheel, ["parity", "pca_steps", "face_preparation", "pca_fit", "--html", "page"]),
        (from_git_url, ["parity", "lda_three_classes"]),
    ],
)
def test_parity_runs_from_another_folder(tmp_path, source, arguments):
    site = tmp_path / "site packages"
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source(tmp_path)], check=True)
    run = subprocess.run(
        [site / "bin" / "pyport", *arguments, "--json", "result.json"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    for pair in json.loads((tmp_path / "result.json").read_text())["pairs"]:
        assert Path(pair["matlab_path"]).is_relative_to(site)
        assert Path(pair["python_path"]).is_relative_to(site)
    assert (site / "pyport" / "matlab_reference" / "defects.toml").is_file()
    assert (site / "pyport" / "report" / "bugs" / "page.html").is_file()
