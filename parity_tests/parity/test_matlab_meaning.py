"""The reference computes what MATLAB would, whichever syntax it is written in and wherever its functions are."""

from functools import partial

import numpy as np
import pytest

from parity_tests.parity.traces import finished, reference_in, steps_at
from pyport.parity.octave.locate import find_octave
from pyport.parity.octave.packages import how_to_get
from pyport.parity.values import Opaque, plain

pytestmark = pytest.mark.octave


@pytest.fixture
def reference(tmp_path):
    return partial(reference_in, tmp_path)


@pytest.fixture
def result(reference):
    """The final value of `r`, as a list where it is an array."""

    def run(matlab, **options):
        value = plain(finished(reference(matlab, **options)).final["r"])
        return np.squeeze(value).tolist() if isinstance(value, np.ndarray) else value

    return run


OPERATORS = {
    "a = 3; r = -a^2 / [2];": -4.5,
    "p = [-1+5i, 2]; r = 0 | p < 1;": [True, False],
    "r = all(eig([0 1; -4 -0.4]) < 0);": True,
    "r = below(-1+5i);\nfunction t = below(z)\nt = z <= 0;\nend": True,
    "x = [1 2]; r = [1./x, -x.^2./x, 2.^x];": [1, 0.5, -1, -2, 2, 4],
    "r = [1 2] \\ 4;": [0, 2],
    "s.A = [1; 2]; for k = 1:2, r = 4 / s.A; end": [0, 2],
    "f = @(A) 4 / A; r = f([1; 2]);": [0, 2],
    "x = [2 4]; r = [1 -x(1)^2/2 x(1)'*2^-1];": [1, -2, 1],
}
NEWER = {
    'r = "run" + 3 + "_" + 0.5;': "run3_0.5",
    'n = ["alpha", "be"]; n(end + 1) = "c"; r = [numel(n), strlength(n(2)), n == "c"];': [3, 2, 0, 0, 1],
    'r = ""; for s = ["a", "b"], r = r + upper(s); end': "AB",
    'm = "fast"; switch m, case "slow", r = 1; case {"x", "fast"}, r = 2; end': 2,
    'f = "a"; s.(f) = 2; r = [s.a, numel(f + "bc"), isstring(f), ischar(f), isa(f, "string")];': [2, 1, 1, 0, 1],
    'r = sprintf("%s-%d", "a", 2) + "\\n";': "a-2\\n",
    'r = join(string([1 2]), "+") + class("a");': "1+2string",
    "r = 1; break; r = 2;": 1,
    "for k = 1:2 r = k; end": 2,
    'z = strings(1, 2); z(2) = "b"; r = join(z, "-");': "-b",
    "r = struct(A=1, B=2); r = r.B;": 2,
    "parfor (k = 1:3, 2)\n r(k) = k;\nend": [1, 2, 3],
    "[~, r] = ismember(2, [2 2]);": 1,
    "r = cellfun(@mean, {[1 3]}) + round(1.26, 1);": 3.3,
    "r = f([1; 2]);\nfunction y = f(x, g)\narguments\n x (1,:) double\n g = 2\nend\ny = [x * g, nargin];\nend": [
        2,
        4,
        1,
    ],
    "r = [f(1), f(1, 2, N=5), f(1, 'N', 7)];\nfunction y = f(x, g, o)\narguments\n x\n"
    " g (1,1) {mustBePositive} = 10\n o.N int8 = 2.6\nend\ny = x + g + o.N;\nend": [14, 8, 18],
}
OCTAVE = {
    "r = 1; r += 2; r *= 1 + 1; r++; # note\n--r;": 6,
    "r = [0 0]; for k = 1:2\n if k != 1 && !false, r(k) += 2 ** 3; endif\nendfor": [0, 8],
    "r = 0;\ndo\n r++;\nuntil r >= 3": 3,
    "r = 0; try\nunwind_protect\n error('x');\nunwind_protect_cleanup\n r = 5;\nend_unwind_protect\nend_try_catch": 5,
    '#{\nr = 1;\n#}\nr = ["a\\"" "b\\n"];': 'a"b\n',
    "1;\nfunction y = f(x)\n y = x + 1;\nendfunction\nr = max(f(1), # why\n 0);": 2,
    "r = 0; if (true) r += 2; end": 2,
    "a = b = r = 2; r = [a, b, r == 2];": [2, 2, 1],
    "1;\nfunction y = f(x, n = max(1, 2))\n persistent k = 5;\n y = x + n + k;\nend\nr = [f(1), f(1, 0)];": [8, 6],
    "x.do = 1; x.endif = 2; r = x.do + x.endif; disp endif": 3,
}
GRAPHICS = {
    "r = colormap(gray(2));": [[0, 0, 0], [1, 1, 1]],
    "h = plot(1:2, [3 4], 'r', 1:2, [5 6; 7 8]); h(2).LineWidth = 3;"
    "r = [numel(h), h(2).LineWidth, get(h(3), 'YData')];": [
        3,
        3,
        6,
        8,
    ],
    "xlim([2 5]); ax = gca; r = [xlim, ax.XLim(2)];": [2, 5, 5],
    "h = histogram([1 1 3], [0 2 4], 'FaceColor', 'r'); r = h.Values;": [2, 1],
    "r = styled(gca);\nfunction s = styled(a)\na.FontSize = 3; a.XAxis.Color = 'r'; s = a.FontSize;\nend": 3,
    "r = fplot(@(t) error('called'), [0 1]);": Opaque("graphics handle"),
    "s.h = figure; r = s.h;": Opaque("graphics handle"),
}


@pytest.mark.parametrize(("matlab", "expected"), (OPERATORS | NEWER | OCTAVE | GRAPHICS).items())
def test_the_value_is_matlabs(result, matlab, expected):
    assert result(matlab) == expected


def test_a_statement_is_shown_as_it_was_written(reference):
    trace = finished(reference("x = 1;\nx += -x^2; % less"))
    assert steps_at(trace, 2)[0].site.text == "x += -x^2"


def test_remarks_name_the_statement_and_come_only_where_a_difference_is_met(reference):
    trace = finished(
        reference("a = eye(2) \\ [1; 2];\nfor k = 1:3\n b = [1 2] \\ 4;\nend\nn = length('é');\nplot(ylim);")
    )
    assert [(each.variable, each.location.line) for each in trace.supplied] == [("mldivide", 3)]
    assert [(each.variable, each.location.line) for each in trace.differences] == [("length", 5), ("ylim", 6)]
    assert "MATLAB" in trace.supplied[0].reason


def test_the_users_function_goes_before_a_supplied_one(result):
    files = {"lib/contains.m": "function y = contains(a, b)\ny = 7;"}
    assert result("folder = 'lib'; addpath(folder); r = contains('a', 'b');", files=files) == 7


CLASS = """
    classdef Store < handle
        properties
            value (1,1) double = 0
        end
        properties (Dependent)
            twice
        end
        methods
            function obj = Store(v)
                obj.value = v;
            end
            function set(obj, v)
                obj.value = v;
            end
            function v = mean(obj)
                v = obj.value + 0.5;
            end
            function v = get.twice(obj)
                v = 2 * obj.value;
            end
        end
        methods (Static)
            function obj = empty_one()
                obj = Store(0);
            end
        end
    end
"""


def test_a_class_is_traced_and_its_methods_go_before_stand_ins(reference):
    script = """
        c = Store.empty_one(); set(c, 4); set(gca, 'Box', 'on');
        r = [mean(c), mean([1 3]), c.twice, isa(c, 'Store')]; k = class(c);
    """
    trace = finished(reference(script, files={"Store.m": CLASS}))
    assert (trace.final["r"].tolist(), trace.final["k"]) == ([[4.5, 2, 8, 1]], "Store")
    assert trace.final["c"]["value"] == 4
    assert set(trace.calls) == {"Store", "Store.set", "Store.mean", "Store.empty_one"}


def test_packages_and_namesakes_have_scopes_of_their_own(reference):
    files = {
        "+geo/+flat/area.m": "function a = other_name(r)\na = helper(r);\nfunction y = helper(x)\ny = x^2;",
        "twice.m": "function a = twice(r)\na = helper(r);\nend\nfunction y = helper(x)\ny = 2 * x;\nend",
    }
    trace = finished(reference("f = @geo.flat.area;\nr = geo.flat.area(3) + f(1) + feval('twice', 5);", files=files))
    assert trace.final["r"] == 20
    assert set(trace.calls) == {"geo.flat.area", "geo.flat.area>helper", "twice", "twice>helper"}


def test_an_installed_package_loads_by_itself_and_replaces_nothing(reference):
    trace = reference("r = normpdf(0);\neval('w = sgolay(1, 3);');\nhome = which('std');").trace
    if trace.is_gap:
        assert trace.stopped.message.endswith(
            tuple(how_to_get(name, find_octave()) for name in ("statistics", "signal"))
        )
        pytest.skip("Octave's statistics and signal packages are not installed.")
    assert trace.final["r"] == pytest.approx((2 * np.pi) ** -0.5)
    assert "packages" not in trace.final["home"]


@pytest.mark.parametrize(
    ("use", "matters"),
    [
        ("p(3) = p(3) * 2; set(gca, 'Position', p);", False),
        ("w = p(3) * 2;", True),
        ("line(p, p);", True),
        ("disp(p);", True),
        ("if p(1) > 0, w = 1; end", True),
    ],
)
def test_what_is_read_from_a_figure_matters_unless_it_only_arranges_one(reference, use, matters):
    trace = finished(reference(f"p = get(gca, 'Position');\n{use}"))
    assert (bool(trace.differences), isinstance(trace.final["p"], Opaque)) == (matters, not matters)


def test_a_script_that_is_run_by_name_is_traced(reference):
    trace = finished(reference("run('setup.m')\nr = q;", files={"setup.m": "q = round(1.26, 1);\nplot(q);"}))
    assert (trace.final["r"], [step.site.file.name for step in trace.plotted]) == (1.3, ["setup.m"])
