"""The real `patch`, which a bare system may lack."""

import shutil

import pytest


def skip_without_patch() -> None:
    if not shutil.which("patch"):
        pytest.skip("needs the program `patch` (Debian: patch)")
