"""With its defects put back, each script is the published listing. Both run in plain Octave."""

import shutil

import numpy as np
import pytest
from scipy.io import loadmat

from pyport.reference import reference_folder
from pyport.suite.defects import as_published, runnable_defects
from pyport.suite.plain_octave import run_octave, write_idle_drawing
from pyport.suite.script_pairs import SCRIPT_PAIRS

pytestmark = pytest.mark.octave
LISTINGS = {"pca_steps": "pca_tutorial", "face_preparation": "face_preparation", "lda_three_classes": "lda_post"}
ONLY_OURS = {"pca_steps": set(), "face_preparation": {"folder", "file", "before", "after"}, "lda_three_classes": set()}


def workspace(text, root):
    scripts = root / "scripts"
    shutil.copytree(reference_folder() / "faces", root / "faces")
    shutil.copytree(reference_folder() / "faces", scripts / "database" / "training")
    shutil.copytree(reference_folder() / "toolbox", root / "toolbox")
    write_idle_drawing(scripts)
    (scripts / "listing.m").write_text(text, encoding="utf-8")
    run = run_octave("addpath('../toolbox'); randn('state', 1); listing; save('-v6', 'workspace.mat')", cwd=scripts)
    assert run.returncode == 0, run.stderr
    return {name: value for name, value in loadmat(scripts / "workspace.mat").items() if not name.startswith("__")}


@pytest.mark.parametrize("name", SCRIPT_PAIRS)
def test_every_variable_equals_the_listings(shared, tmp_path, name):
    pair = SCRIPT_PAIRS[name]
    ours = workspace(as_published(runnable_defects(pair))[pair.reference], tmp_path / "ours")
    theirs = workspace((shared / "originals" / f"{LISTINGS[name]}.m").read_text(encoding="utf-8"), tmp_path / "theirs")
    assert ours.keys() ^ theirs.keys() == ONLY_OURS[name]
    for variable, value in theirs.items():
        np.testing.assert_array_equal(ours[variable], value, err_msg=variable, strict=True)


@pytest.mark.parametrize("pair", SCRIPT_PAIRS.values(), ids=SCRIPT_PAIRS)
def test_the_port_as_published_matches_the_reference_as_published(pair):
    assert pair.check(edits=as_published(runnable_defects(pair))).verdict == "match"
