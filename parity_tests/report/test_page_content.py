import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from parity_tests.parity.pairs import Pair
from parity_tests.report.examples import at, diverging, matching, row, side
from pyport.parity.figures import series_of
from pyport.parity.result import Figure, Location, Result, Series
from pyport.report.alignment.align import read_statements
from pyport.report.highlighting import highlight
from pyport.report.side_by_side.differences import differences
from pyport.report.side_by_side.figures import pictures
from pyport.report.side_by_side.page import as_html

VALUES = [
    np.zeros((0, 3)), np.array(True), np.ones((2, 3)) * 1j, np.ones((3, 2), bool), np.ones((4, 5, 6)),
    np.full(500, np.inf), np.array(["a", "b"]), "text" * 100_000, [], [[np.array(1)], None], {},
    {"a": {"b": np.arange(3)}},
]  # fmt: skip


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("reference", VALUES, ids=range(len(VALUES)))
def test_any_two_values_make_a_small_page(reference):
    for port in VALUES:
        assert len(as_html({"pair": diverging(reference, port)})) < 40_000


@pytest.mark.parametrize(
    ("matlab", "python", "topics"),
    [
        ("s = std(v);", "s = std(v)", ["n - 1"]),
        ("y = reshape(A, 6, 1);", 'y = A.reshape(6, order="F")', ["column-major"]),
        ("y = A \\ v;", "y = mldivide(A, v)", ["backslash"]),
        ("y = A(2, end);", "y = A[1, -1]", ["1-based", "end"]),
        ("y = v * v';", "y = np.outer(v, v)", ["outer product"]),
        ("y = 2 * v;", "y = 2 * v", []),
        ("[y, k] = max(v);", "y, k = v.max(), v.argmax()", ["position of an extreme"]),
        ("[y, k] = f(min(v, 2));", "y, k = f(min(v, 2))", []),
        ("y = 'std(v) \\ 2';  % reshape", "y = 'std(v)'", []),
        ("y = var + 1;", "y = var + 1", []),
    ],
)
def test_a_note_stands_only_where_the_languages_differ(matlab, python, topics):
    (left,), (right,) = read_statements(Path("a.m"), matlab), read_statements(Path("a.py"), python)
    assert [each.topic for each in differences(left, right, {"A", "v", "y", "var"})] == topics


def test_a_diverged_row_shows_the_step_that_its_divergence_is_about():
    result = diverging()
    first = replace(result.rows[1].samples[0], iteration=(("k", 4),))
    result.rows[1].steps, result.rows[1].samples = 9, [first, replace(first, iteration=(("k", 9),), error=50.0)]
    assert "The values are those of pass 4 of the k loop" in as_html({"pair": result})


def test_a_row_that_shares_its_python_statement_points_to_it():
    reference, port = side("a.m", "s.a = 1;\ns.b = 2;\n"), side("a.py", "s = dict(a=1, b=2)\n")
    rows = [row("s", at(reference, line), at(port, 1), np.array(line)) for line in (1, 2)]
    assert as_html({"pair": Result("match", "", reference, port, rows)}).count("see a.py:1") == 1


def test_every_row_of_a_matrix_is_coloured_as_numbers():
    assert highlight("A = [1 2; 3 4]';", "matlab").count('class="n"') == 4


def test_a_very_long_file_is_cut_but_keeps_its_divergence():
    source = "".join(f"v{n} = {n};\n" for n in range(5000))
    reference, port = side("long.m", source), side("long.py", source)
    places = [(Location(reference.file, n + 1, ""), Location(port.file, n + 1, "")) for n in range(5000)]
    rows = [row(f"v{n}", *place, np.eye(8) / 3) for n, place in enumerate(places)]
    rows[4500].status = "diverged"
    page = as_html({"long": Result("diverged", "", reference, port, rows)})
    assert re.search(r'class="diverged".{0,200}v4500', page)
    assert "2,495 rows without a divergence left out" in page
    assert len(page) < 5e6


def figure(function, *data, style=""):
    return Figure(1, series=[Series(function, style, data)])


@pytest.mark.filterwarnings("error")
def test_each_kind_of_series_is_drawn_and_a_dense_one_stays_small():
    x = np.arange(1.0, 6.0)
    result = matching()
    result.reference.figures = [
        figure("scatter", *np.random.default_rng(0).random((2, 50_000)), style="r"),
        figure("plot3", x, x, x, style="go"),
        figure("semilogy", x, x),
        figure("bar", x, x),
        figure("stem", x, x),
        figure("hist", np.append(x, np.nan)),
        figure("imagesc", np.full((3000, 2000), np.nan)),
    ]
    for number, each in enumerate(result.reference.figures):
        each.number = number
    drawn = pictures(result)
    assert [each.port for each in drawn] == [None] * 7
    assert all(0 < len(each.reference.uri) < 500_000 for each in drawn)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("function", ["contourf", "contour", "pcolor", "surf", "mesh", "imagesc"])
@pytest.mark.parametrize("as_matrices", [False, True])
def test_a_matrix_is_redrawn_at_its_coordinates(function, as_matrices):
    grid = np.linspace(6000, 8000, 300), np.linspace(200, 400, 250)
    heights = np.random.default_rng(0).random((250, 300))
    result = matching()
    series = series_of([function, *(np.meshgrid(*grid) if as_matrices else grid), heights])
    result.reference.figures = [Figure(1, series=series)]
    drawing = b64decode(pictures(result)[0].reference.uri.partition(",")[2]).decode()
    assert ">7000<" in drawing and ">300<" in drawing
    assert len(drawing) < 500_000


def test_a_result_that_still_differs_is_not_marked_as_a_mistake():
    result = diverging()
    result.rows[2].status = "diverged"
    statuses = re.findall(r'class="status">([^<]*)', as_html({"pair": result}))
    assert statuses == ["match", "diverged", "also differs"]


def test_a_figure_that_the_port_lacks_does_not_shift_the_others():
    result = matching()
    image = [Series("imagesc", "", (np.eye(2),))]
    result.reference.figures, result.port.figures = (
        [Figure(1, series=image), Figure(2, series=image)],
        [Figure(2, series=image)],
    )
    first, second = pictures(result)
    assert first.port is None
    assert second.reference == second.port


def test_an_image_is_redrawn_on_the_scale_that_its_call_gave():
    result = matching()
    result.reference.figures = [Figure(1, series=[Series("imshow", "", (np.array([[51.0, 102]]),), (0, 255))])]
    drawn = pictures(result)[0].reference
    assert np.asarray(Image.open(BytesIO(b64decode(drawn.uri.partition(",")[2])))).tolist() == [[51, 102]]
    assert "black is 0, white 255" in drawn.caption


def test_a_figure_comes_after_the_statement_that_draws_it():
    reference, port = side("a.m", "figure; plot(x, y);\n"), side("a.py", "plt.plot(x, y)\n")
    reference.figures = [replace(figure("plot", np.arange(3), np.arange(3)), location=at(reference, 1))]
    page = as_html({"pair": Result("match", "", reference, port)})
    assert page.index("(x, y);") < page.index("Reference, Figure 1")


def test_a_row_never_gives_a_smaller_error_than_it_lists():
    result = matching()
    result.rows[2].samples[1] = replace(result.rows[2].samples[1], error=3e-9)
    page = as_html({"pair": result})
    assert "worst error 3.0e-09" in page
    assert 'error-size">3.0e-09' in page


def test_the_index_describes_each_pair_by_its_opening_comment():
    described = replace(matching(), reference=side("f.m", "function f\n% Adds up the rows\n% of X. Slowly.\nx = 1;"))
    assert '"about">Adds up the rows of X.<' in as_html({"one": described, "other": matching()})


def test_a_series_that_cannot_be_drawn_does_not_cost_the_page():
    result = matching()
    result.port.figures = [figure("plot", np.arange(3), np.arange(4))]
    assert "cannot be drawn" in as_html({"pair": result})


def test_a_loop_of_100_000_steps_is_summarised():
    result = matching()
    loop = result.rows[2]
    loop.steps, loop.samples = 100_000, loop.samples[:1] * 100_000
    page = as_html({"pair": result})
    assert "All 100,000 steps were compared; 12 are listed." in page
    assert len(page) < 30_000


@pytest.mark.octave
def test_a_helper_that_was_never_called_says_so(tmp_path):
    helpers = {f"{name}.m": f"function y = {name}(x)\ny = x / 3;\nend" for name in ("used", "spare")}
    helpers |= {f"{name}.py": f"def {name}(x):\n    y = x / 3\n    return y" for name in ("used", "spare")}
    python = "from spare import spare\nfrom used import used\ns = used(2)\nif s > 1:\n    s = spare(s)"
    page = as_html({"pair": Pair(tmp_path, "s = used(2);\nif s > 1\n s = spare(s);\nend", python, helpers).matches()})
    assert re.findall(r"Helper: (\w+)\.m[^<]*never called", page) == ["spare"]
