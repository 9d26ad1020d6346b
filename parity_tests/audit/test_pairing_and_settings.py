"""Pairing, usage and pyport.toml: all that the audit learns without running anything."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from pyport.audit.config import Config, Settings, find_config, read_config
from pyport.audit.inputs.guessing import description, guesses
from pyport.audit.search.traits import traits_in
from pyport.audit.toolboxes.pairing import pair_up, port_only
from pyport.audit.toolboxes.port import read_package
from pyport.audit.toolboxes.reference import read_toolbox
from pyport.parity import CannotRun


def empty(name, parameters="x"):
    return f"function y = {name}({parameters})\ny = 1;\nend"


def paired(root, config=None):
    package = read_package(root / "port", [])
    pairs = pair_up(read_toolbox(root / "matlab"), package, config or Config())
    return {pair.name: pair.port and pair.port.label for pair in pairs}, port_only(pairs, package)


def function_of(project, text):
    return read_toolbox(project({"f.m": text}) / "matlab").functions[0]


def test_names_pair_in_any_spelling_across_folders(project):
    root = project(
        {
            "stats/WeightedMean.m": empty("WeightedMean"),
            "private/lambda.m": empty("lambda"),
            "lonely.m": empty("lonely") + "\nfunction inner()\nend",
            "demo_all.m": "WeightedMean(1);",
            "pkg/__init__.py": "",
            "pkg/deep/__init__.py": "def weighted_mean(x): ...\ndef lambda_(x): ...\ndef inner(): ...",
            "pkg/more.py": "def extra(): ...\ndef _hidden(): ...\nclass K:\n    def lonely(self): ...",
            "tests/test_it.py": "def lonely(x): ...",
        }
    )
    expected = {"lambda": "pkg.deep:lambda_", "lonely": None, "WeightedMean": "pkg.deep:weighted_mean"}
    assert paired(root) == (expected, ["pkg.more:extra"])


def test_namesakes_pair_by_their_folders(project):
    files = {f"{part}/fit.m": empty("fit") for part in ("linear", "robust", "other")}
    root = project(files | {f"{part}.py": "def fit(x): ..." for part in ("linear", "robust")})
    assert paired(root)[0] == {"linear/fit": "linear:fit", "other/fit": None, "robust/fit": "robust:fit"}


def test_pyport_toml_names_a_port(project):
    root = project({"f.m": empty("f"), "a.py": "class K:\n    def go(self, x): ...", "pyport.toml": ""})
    (root / "pyport.toml").write_text('functions.f.port = "a:K.go"')
    assert paired(root, read_config(root / "pyport.toml"))[0] == {"f": "a:K.go"}
    (root / "pyport.toml").write_text('functions.f.port = "K.goo"')
    with pytest.raises(CannotRun, match=r"no `K\.goo`.*Did you mean `K\.go`"):
        paired(root, read_config(root / "pyport.toml"))


def test_usage_follows_a_parameter_into_helpers_and_fields(project):
    usages = function_of(
        project,
        """
        function y = f(A, k, how, options, x)
        if nargin < 5, x = 1; end
        if any(A(:) < 0), error('no'); end
        y = pick(A, k) + round(x / 2);
        if numel(A) > 64 && x >= 2.5, y = 0; end
        switch lower(how)
            case {'sum', 'mean'}
                y = y * options.gain;
        end
        end
        function v = pick(B, j)
        v = B(j, 3);
        end
        """,
    ).usages
    assert "index" in usages["k"].roles
    assert "matrix" in usages["A"].roles and usages["A"].reach[1] == 3 and "signs" not in usages["A"].handles
    assert usages["how"].options == ["sum", "mean"] and usages["how"].is_option
    assert usages["x"].limits == {2.5} and "fractions" in usages["x"].handles and "optional" in usages["x"].roles
    assert usages.fields_of("options") == ["gain"]
    assert usages.sizes == {64}


def test_guesses_follow_the_help(project):
    function = function_of(
        project,
        """
        function y = f(W, Ci, X, w)
        % Scores the nodes of W, which need not be many.
        %   Inputs:  W,    binary undirected connection matrix
        %            Ci,   community affiliation vector
        %            X     n x d
        %            w     1 x d, positive
        y = W;
        end
        """,
    )
    first = {name: guesses(function, name)[0] for name in function.parameters}
    assert description(function, "Ci").strip() == "community affiliation vector"
    assert all({"binary", "symmetric", "hollow", "connected"} <= traits_in(each) for each in first["W"])
    assert all("labels" in traits_in(each) and len(each) == len(first["W"][0]) for each in first["Ci"])
    assert first["w"][0].shape == (1, first["X"][0].shape[1]) and all((each > 0).all() for each in first["w"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trys = 3", r"no key `trys` at the top\. Did you mean `tries`\?"),
        ("[function.f]", "Did you mean `functions`"),
        ("[functions.f]\nouputs = 1", r"no key `ouputs` in \[functions\.f\]\. Did you mean `outputs`"),
        ("outputs = 1", "belongs under a function"),
        ("[functions.f]\nsame = 'similar'", '`same` in .* must be "distribution"'),
        ("[inputs]\nx = [1, 2, 3]", "MATLAB expressions in quotes"),
        ("tries = true", "a whole number"),
        ("[functions.f]\npython.x = 'x +'", "Python expressions"),
        ("[[functions.f.accept]]\nreason = ''\ncall = '1'\nmark = 'a'", "a reason, a call and a mark"),
        ("paths = ['nowhere']", "there is no folder"),
        ("functions = 3", "a table for each function"),
        ("tries = ", "not valid TOML"),
        ("[functions.ff]", r"no function `ff`\. Did you mean `f`"),
        ("[inputs]\nX = '1'", "`X` in `inputs` is no parameter of the toolbox. Did you mean `x`"),
    ],
)
def test_a_wrong_key_gets_a_clear_error(project, text, message):
    file = project({"pyport.toml": text}) / "pyport.toml"
    with pytest.raises(CannotRun, match=message):
        read_config(file).require_known({"f": ("x",)})


def test_a_later_table_wins_key_by_key(project):
    text = """
        tries = 5
        inputs = { A = "1", B = "2" }
        [functions."*_und, other"]
        inputs.A = ["3", "4"]
        tries = 6
        [functions.degrees_und]
        tries = 7
        """
    config = read_config(project({"pyport.toml": text}) / "pyport.toml")
    assert [config.of(name).tries for name in ("degrees_dir", "other", "degrees_und")] == [5, 6, 7]
    assert config.of("degrees_und").inputs == {"A": ["3", "4"], "B": ["2"]}


def test_pyport_toml_is_not_taken_from_above_the_project(tmp_path, monkeypatch):
    deep = tmp_path / "project" / "src" / "port"
    deep.mkdir(parents=True)
    (tmp_path / "project" / ".git").mkdir()
    (tmp_path / "pyport.toml").touch()
    monkeypatch.chdir(deep)
    assert find_config(deep) is None
    (tmp_path / "project" / "pyport.toml").touch()
    monkeypatch.chdir(Path(tmp_path / "project" / ".git"))
    assert find_config(deep) == tmp_path / "project" / "pyport.toml"


def test_the_guide_has_every_key_and_its_settings_are_valid(project):
    guide = (Path(__file__).parents[2] / "docs" / "audit.md").read_text(encoding="utf-8")
    assert [each.name for each in fields(Settings) if f"`{each.name}" not in guide] == []
    blocks = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    assert [len(read_config(project({"pyport.toml": each}) / "pyport.toml").functions) for each in blocks] == [4, 1]
