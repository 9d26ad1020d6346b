"""What a divergence tells the user."""

import pytest

pytestmark = pytest.mark.octave

A = (
    "A = [4.5 1.25 0.5; 2.5 3.75 1.5; 0.25 1.75 6.5];\n",
    "A = np.array([[4.5, 1.25, 0.5], [2.5, 3.75, 1.5], [0.25, 1.75, 6.5]])\n",
)


def test_the_worst_element_is_named_as_matlab_would_write_it(pair):
    wrong = pair(A[0] + "y = A * 2;", A[1] + "y = A * 2<<| + [[0.1, 0, 0], [0, 0, 4], [0, 0, 0]]>>").catches()
    assert (wrong.element, wrong.element_values) == ("(2,3)", (3, 7))


def test_an_element_written_by_index_is_named_in_the_whole_array(pair):
    wrong = pair(
        A[0] + "y = zeros(3);\ny(3, :) = A(1, :);", A[1] + "y = np.zeros((3, 3))\ny[2] = A[0]<<| * [1, 2, 1]>>"
    ).catches()
    assert wrong.element == "(3,2)"


def test_steps_are_grouped_under_their_headings(pair):
    result = pair("%% Data\n" + A[0] + "%% Scale\ny = A * 2;", A[1] + "y = A * 3").check()
    assert [(stage.name, stage.status) for stage in result.stages] == [("Data", "match"), ("Scale", "diverged")]


@pytest.mark.both_octaves
def test_where_octave_is_known_to_differ_from_matlab_the_port_is_held_to_matlab_and_that_is_said(pair):
    solution = "<<np.r_[np.linalg.solve(A[:2, :2], [1, 2]), 0]|np.linalg.pinv(A[:2]) @ [1, 2]>>"
    result, _ = pair(A[0] + "w = A(1:2, :) \\ [1; 2];", A[1] + f"w = {solution}").proves()
    assert [each.location.line for each in result.supplied if "many solutions" in each.reason] == [2]


def test_the_result_names_octave_and_its_version(pair):
    assert pair(A[0] + "y = A * 2;", A[1] + "y = A * 2").matches().versions["Octave"][0].isdigit()
