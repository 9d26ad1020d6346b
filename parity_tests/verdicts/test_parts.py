"""Values, files, prints and plots each get a verdict, and `--compare` chooses among them."""

import json
from io import BytesIO

import pytest
from PIL import Image
from typer.testing import CliRunner

from pyport.cli import app
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

MATLAB = """
    x = [1.5 2.25 4.75 8.5];
    m = mean(x);
    fprintf('sd %.4f\\n', std(x));
    csvwrite('out.csv', x / 4);
    plot(x, sqrt(x));
"""
RIGHT = {
    "values": "m = x.mean()",
    "prints": "print(f'sd {x.std(ddof=1):.4f}')",
    "files": "np.savetxt('out.csv', [x / 4], delimiter=',')",
    "plots": "plt.plot(x, np.sqrt(x))",
}
WRONG = {
    "values": "m = x.max()",
    "prints": "print(f'sd {x.std():.4f}')",
    "files": "np.savetxt('out.csv', [x / 5], delimiter=',')",
    "plots": "plt.plot(x, x / 4)",
}
HEAD = "import matplotlib.pyplot as plt\nx = np.array([1.5, 2.25, 4.75, 8.5])\n"


def with_lines(pair, **lines):
    return pair(MATLAB, HEAD + "\n".join((RIGHT | lines).values()) + "\n")


@pytest.mark.parametrize("part", RIGHT)
def test_a_mistake_in_one_part_leaves_the_others_their_match(pair, part):
    both = with_lines(pair, **{part: WRONG[part]})
    result = both.check()
    assert (result.verdict, result.parts) == ("diverged", dict.fromkeys(RIGHT, "match") | {part: "diverged"})
    assert f"{part.capitalize()}: diverged." in as_text(result)
    others = [each for each in RIGHT if each != part]
    rest = both.matches(compare=others)
    assert (set(rest.parts), "Every result" in rest.summary) == (set(others), False)
    assert both.check(compare=[part]).verdict == "diverged"


@pytest.mark.parametrize("part", RIGHT)
def test_a_part_that_the_port_leaves_out_is_in_doubt(pair, part):
    result = with_lines(pair, **{part: ""}).check()
    assert result.parts == dict.fromkeys(RIGHT, "match") | {part: "inconclusive"}


def test_every_result_is_said_to_agree_only_if_none_was_left_out(pair):
    both = with_lines(pair)
    assert both.matches().summary.startswith("Every result agrees")
    assert both.matches(ignore=["m"]).summary.startswith("What was compared agrees")


def test_ignoring_one_plot_leaves_the_next_one_checked(pair):
    both = pair(
        "x = [1.5 2.25 4.75 8.5];\nplot(x, cumsum(x));\nfigure\nplot(x, x / 3);", HEAD + "plt.plot(x, x / <<3|4>>)"
    )
    both.rejects(ignore=["model.m:2"])


@pytest.mark.parametrize("options", [{"compare": ["value"]}, {"compare": []}, {"ignore": ["model.m:99"]}])
def test_an_unknown_part_or_line_is_an_error(pair, options):
    assert with_lines(pair).check(**options).verdict == "error"


def test_the_command_takes_the_parts_and_writes_their_verdicts(pair, tmp_path):
    both, written = with_lines(pair, plots=""), tmp_path / "result.json"
    command = ["check", str(both.ref), str(both.port), "--json", str(written)]
    assert CliRunner().invoke(app, command).exit_code == 3
    document = json.loads(written.read_text(encoding="utf-8"))
    assert document["parts"] == {"values": "match", "files": "match", "prints": "match", "plots": "inconclusive"}
    assert [each["setting"] for each in document["doubts"]] == [{"option": "ignore", "value": "model.m:5"}]
    assert CliRunner().invoke(app, [*command, "--compare", "values,files,prints"]).exit_code == 0


def test_a_port_that_drifts_is_told_that_first(pair):
    result = pair(
        "p = 0.3;\nfor k = 1:200\n p = 3.9 * p * (1 - p);\nend",
        "p = 0.3\nfor k in range(200):\n    p = 3.9 * (p - p * p)",
    ).matches()
    assert result.summary.startswith("Run by itself the port drifts away, visibly in `p`")


def test_pairs_made_by_value_are_shown(pair):
    result = pair("x = [1.5 2.25];\nm = x(1) / x(2);", "x = [1.5, 2.25]\nslope = x[0] / x[1]").matches()
    assert result.paired_by_value == {"m": "slope"}
    assert "Paired by value: m = slope." in as_text(result)


def test_the_ports_figure_is_matplotlibs_own(pair):
    result = with_lines(pair, plots="plt.plot(x, np.sqrt(x), color='#ff00ff', linewidth=9)").matches(pictures=True)
    picture = Image.open(BytesIO(result.port.figures[0].picture)).convert("RGB")
    assert (255, 0, 255) in {colour for _, colour in picture.getcolors(1_000_000)}
