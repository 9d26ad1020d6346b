import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from parity_tests.report.examples import at, diverging, matching, row, side
from pyport.parity.result import Figure, Location, Result, Series
from pyport.report.alignment.align import read_statements
from pyport.report.highlighting import highlight
from pyport.report.side_by_side.differences import differences
from pyport.report.side_by_side.figures import pictures
from pyport.report.side_by_side.page import as_html
from pyport.report.side_by_side.values import comparisons


def marked(table):
    cells = (
        (label, column, cell) for label, cells in table.rows for column, cell in zip(table.columns, cells, strict=True)
    )
    return [(label, column, text) for label, column, (text, is_marked) in cells if is_marked]


def test_a_small_value_is_a_whole_table_numbered_as_each_language_counts():
    (shown,) = comparisons("A", np.eye(3), np.eye(3) + np.eye(3, k=2), error=1, agrees=False)
    assert (marked(shown.reference), marked(shown.port)) == ([("1", "3", "0")], [("0", "2", "1")])
    assert len(shown.port.rows) == 3
    assert not shown.heat_map


@pytest.mark.parametrize("wrong", [0.5, np.nan])
def test_one_wrong_element_of_a_large_value_shows_in_the_excerpt_and_the_heat_map(wrong):
    reference, port = np.zeros((5000, 30)), np.zeros((5000, 30))
    port[4000, 7] = wrong
    (shown,) = comparisons("A", reference, port, error=1, agrees=False)
    assert marked(shown.port) == [("4000", "7", str(wrong))]
    assert "row 4,001, column 8" in shown.heat_caption
    heat = np.asarray(Image.open(BytesIO(b64decode(shown.heat_map.partition(",")[2]))))
    assert np.argwhere(heat[..., 1] < 200).tolist() == [[4000 * len(heat) // 5000, 7]]


def test_pixels_do_not_wrap_round_in_the_difference():
    (shown,) = comparisons("A", np.zeros((20, 20), np.uint8), np.ones((20, 20), np.uint8), error=1, agrees=False)
    assert "darkest is 1.0e+00" in shown.heat_caption


def test_a_struct_is_shown_field_by_field():
    struct = {"name": "a", "parts": [np.array(1.0), np.eye(2)]}
    shown = comparisons("s", struct, struct, error=0, agrees=True)
    assert [each.name for each in shown] == ["s.name", "s.parts{1}", "s.parts{2}"]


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
        ("y = 'std(v) \\ 2';  % reshape", "y = 'std(v)'", []),
        ("y = var + 1;", "y = var + 1", []),
    ],
)
def test_a_note_stands_only_where_the_languages_differ(matlab, python, topics):
    (left,), (right,) = read_statements(Path("a.m"), matlab), read_statements(Path("a.py"), python)
    assert [each.topic for each in differences(left, right, {"A", "v", "y", "var"})] == topics


def test_a_diverged_row_shows_the_step_that_its_hint_is_about():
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
        figure("imagesc", np.full((3000, 2000), np.nan)),
    ]
    for number, each in enumerate(result.reference.figures):
        each.number = number
    drawn = pictures(result)
    assert [each.port for each in drawn] == [None] * 6
    assert all(0 < len(each.reference.uri) < 500_000 for each in drawn)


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
