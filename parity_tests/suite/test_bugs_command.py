import json
from dataclasses import replace
from pathlib import Path

import pytest

from pyport.suite import defects


@pytest.mark.octave
def test_the_terminal_the_json_and_the_page_tell_the_same_story(pyport):
    run = pyport("bugs", "SB", "e-max", "flat-image", "--json", "bugs.json", "--html", "page")
    assert run.exit_code == 0, run.output
    report, page = json.loads(Path("bugs.json").read_text()), Path("page/index.html").read_text()
    SB, e_max, flat = report["defects"]
    assert list(SB["matlab"]["published"].values()) == ["SB = sb1+sb2+sb2;"]
    assert list(SB["python"]["fixed"].values()) == ["SB = sb1 + sb2 + sb3"]
    assert SB["first_step"]["variable"] == "SB"
    assert SB["effect"]["SB_error"] == pytest.approx(0.53, abs=0.02)
    assert "'e_max' undefined" in e_max["octave_error"]
    assert flat["measures"]["NaN pixels in X"] == {"published": 112 * 92, "fixed": 0}
    for text in (" ".join(run.stdout.split()), page):
        assert "This bug does not lower accuracy" in text
        assert "all as published" in text and "only the two duplicate-class" in text
        assert "undefined" in text
    assert page.count("<img") == 4
    assert sorted(path.name for path in Path().iterdir()) == ["bugs.json", "page"]


@pytest.mark.octave
def test_a_defect_that_is_not_caught_makes_the_status_1(pyport, monkeypatch):
    real = defects.load_defects()["grand-mean"]
    harmless = replace(real, edits={file: {"(n1 + n2 + n3)": "(n3 + n2 + n1)"} for file in real.edits})
    monkeypatch.setattr(defects, "load_defects", lambda: {real.id: harmless})
    run = pyport("bugs", "--brief")
    assert (run.exit_code, "a test fails for grand-mean" in run.stdout) == (1, True)


def test_an_unknown_defect_is_refused_with_the_list(pyport):
    run = pyport("bugs", "sx")
    assert (run.exit_code, "Choose from: sw, SB," in run.stderr) == (2, True)
