"""A path that a side makes from its own place is the same value in either view."""

import pytest

from parity_tests.parity.pairs import Pair

pytestmark = pytest.mark.octave


@pytest.mark.parametrize("theirs", ["fileparts(mfilename('fullpath'))", "pwd"])
@pytest.mark.parametrize("ours", ["Path(__file__).resolve().parent", "Path.cwd()"])
def test_a_folder_beside_the_script(kind, tmp_path, theirs, ours):
    matlab = f"folder = fullfile({theirs}, 'data');\nx = 1.7 / 3;"
    python = f"from pathlib import Path\nfolder = str({ours} / '<<data|other>>')\nx = 1.7 / 3"
    Pair(tmp_path, matlab, python).proves(strict=True)
