"""Each script as a reader would start it: from any folder, with no harness."""

import runpy

import matplotlib.pyplot as plt
import pytest

from pyport.suite.defects import as_published, load_defects
from pyport.suite.plain_octave import run_octave
from pyport.suite.script_pairs import SCRIPT_PAIRS

scripts = pytest.mark.parametrize(
    ("name", "figures", "printed"),
    [("pca_steps", 6, "1.28402"), ("face_preparation", 1, "128."), ("lda_three_classes", 4, "Discriminant axes")],
)


@pytest.fixture(scope="module")
def graphics():
    if not run_octave("disp(strjoin(available_graphics_toolkits()))").stdout.strip():
        pytest.skip("this Octave has no graphics toolkit (Debian: gnuplot-nox and fonts-freefont-otf)")


@pytest.mark.octave
@pytest.mark.parametrize(("defects", "series"), [([], 3), (["legend-series"], 364)])
def test_octave_draws_figure_4_as_one_series_a_class_only_with_the_fix(graphics, tmp_path, defects, series):
    file = SCRIPT_PAIRS["lda_three_classes"].reference
    (tmp_path / "lda.m").write_text(as_published(map(load_defects().get, defects)).get(file) or file.read_text())
    run = run_octave("set(0, 'DefaultFigureVisible', 'off'); lda; disp(numel(get(gca, 'children')))", cwd=tmp_path)
    assert run.stdout.split()[-1] == str(series), run.stderr


@pytest.mark.octave
@scripts
def test_the_reference_prints_and_draws(graphics, tmp_path, name, figures, printed):
    script = str(SCRIPT_PAIRS[name].reference).replace("'", "''")
    run = run_octave(
        f"set(0, 'DefaultFigureVisible', 'off'); source('{script}'); fprintf('%d figures', numel(get(0, 'children')))",
        cwd=tmp_path,
    )
    assert run.returncode == 0, run.stderr
    assert printed in run.stdout
    assert run.stdout.endswith(f"{figures} figures")


@pytest.mark.filterwarnings("ignore:.*non-interactive")
@scripts
def test_the_port_prints_and_draws(tmp_path, monkeypatch, capsys, name, figures, printed):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    plt.close("all")
    runpy.run_path(str(SCRIPT_PAIRS[name].port), run_name="__main__")
    drawn = [plt.figure(number) for number in plt.get_fignums()]
    plt.close("all")
    assert printed in capsys.readouterr().out
    assert len(drawn) == figures
    assert all(axes.has_data() for figure in drawn for axes in figure.axes)
