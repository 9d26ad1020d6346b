import pytest
from typer.testing import CliRunner

from pyport.cli import app


@pytest.fixture
def pyport(tmp_path, monkeypatch):
    """Runs the command in this process, on its warm Octave, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
