"""Results that are collected piece by piece, saved, or read only in part. A wrong piece must not pass."""

import pytest

pytestmark = pytest.mark.octave

X = "x = [1 2 4 9; 2 3 7 20; 1 5 6 30];\n", "x = np.array([[1, 2, 4, 9], [2, 3, 7, 20], [1, 5, 6, 30.0]])\n"
COLUMNS = "for s = 1:3\n T(s, 1) = max(x(s, :));\n T(s, 2) = median(x(s, :));\nend\ntops = T(:, 1);"
RECORDS = "for s = 1:3\n r(s).top = max(x(s, :));\n r(s).amp = median(x(s, :));\nend\ntotal = sum([r.top]);"

LOCATED = {
    "a DataFrame for a struct array": (
        RECORDS,
        "import pandas as pd\nr = pd.DataFrame({'top': x.max(1), 'amp': np.<<median|mean>>(x, axis=1)})\n"
        "total = r.top.sum()",
    ),
    "a dict made at once": (
        "r.top = max(x);\nr.amp = median(x);\ntotal = sum(r.top);",
        "r = {'top': x.max(0), 'amp': np.<<median|mean>>(x, axis=0)}\ntotal = r['top'].sum()",
    ),
    "saved, then overwritten": (
        "y = median(x);\nsave('first.mat', 'y');\ny = max(x);\nz = y * 2;",
        "y = np.<<median|mean>>(x, axis=0)\nnp.save('first', y)\ny = x.max(0)\nz = y * 2",
    ),
}

IN_DOUBT = {
    "rows appended as lists": (
        COLUMNS,
        "T = []\nfor s in range(3):\n    T.append([x[s].max(), np.<<median|mean>>(x[s])])\n"
        "T = np.array(T)\ntops = T[:, 0]",
    ),
    "a table under another name": (
        COLUMNS,
        "table = np.c_[x.max(1), np.<<median|mean>>(x, axis=1)]\ntops = table[:, 0]",
    ),
    "a call without a semicolon": ("y = x * 2;\nmean(y)", "y = x * 2\nprint(np.<<mean|median>>(y, axis=0))"),
}

NOT_PASSED = {
    "saved": (
        "[~, k] = max(amp);\ndlmwrite('amp.txt', amp);",
        "k = level.argmax() + 1\nnp.savetxt('level.txt', [level], delimiter=',')",
    ),
    "only counted": ("n = numel(amp);", "n = level.size"),
}


@pytest.mark.parametrize(("matlab", "python"), LOCATED.values(), ids=LOCATED)
def test_a_wrong_piece_is_located(pair, matlab, python):
    pair(X[0] + matlab, X[1] + python).proves()


@pytest.mark.parametrize(("matlab", "python"), IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_wrong_piece_that_no_sure_result_shows_is_a_doubt_and_located_once_it_is_held(pair, matlab, python):
    both = pair(X[0] + matlab, X[1] + python)
    assert both.doubts()
    [doubt] = both.wrong().doubts
    both.proves(**{"rename": dict([doubt.otherwise.value.split("=")])} if doubt.otherwise else {"strict": True})


@pytest.mark.parametrize(("matlab", "python"), NOT_PASSED.values(), ids=NOT_PASSED)
def test_a_wrong_variable_under_another_name_is_no_match(pair, matlab, python):
    pair(X[0] + "amp = median(x);\n" + matlab, X[1] + "level = np.<<median|mean>>(x, axis=0)\n" + python).rejects()


def test_items_that_are_stored_one_place_early_and_only_summed_are_located_by_a_strict_check(pair):
    pair(
        X[0] + "parts = cell(1, 2);\nfor f = 1:2\n parts{f} = x(1:f, :) / 3;\nend\n"
        "total = sum(cellfun(@(p) sum(p(:)), parts));",
        X[1] + "parts = [None, None]\nfor f in range(1, 3):\n    parts[f - <<1|2>>] = x[:f] / 3\n"
        "total = sum(p.sum() for p in parts)",
    ).proves(strict=True)


def test_results_are_not_said_to_agree_when_a_table_of_them_differs(pair):
    matlab, python = LOCATED["a DataFrame for a struct array"]
    assert pair(X[0] + matlab, X[1] + python).wrong().summary.startswith("The port goes wrong at `r.amp`")


def test_an_index_that_only_picks_what_is_printed_may_be_ignored(pair):
    both = pair(
        X[0] + "v = x(3, :) / 7;\n[top, k] = max(v);\nhalf = v(k) / 2;\n[low, k] = min(v);\nfprintf('%.3f', v(k));",
        X[1] + "v = x[2] / 7\nk = v.argmax()\ntop = v[k]\nhalf = v[k] / 2\nlow = v.min()\n"
        "print(f'{v[v.<<argmin|argmax>>()]:.3f}')",
    )
    assert both.matches_as_advised() == ["k"]
    both.rejects(compare=["prints"])


def test_a_factor_of_two_is_not_put_down_to_ddof(pair):
    _, wrong = pair(X[0] + "y = x / 6;", X[1] + "y = x / <<6|12>>").proves()
    assert wrong.hint == "The port's values are 0.5 times the reference's."
