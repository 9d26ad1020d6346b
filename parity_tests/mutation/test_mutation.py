"""The harness notices a seeded sample of the mutants. `make mutants` tries them all."""

import pytest

from parity_tests.mutation.mutants import mutants_of
from parity_tests.mutation.oracle import outcome, results_of
from parity_tests.mutation.trial import LOCATED_SHARE, every_mutant, in_file_order, lot, try_mutant
from pyport.suite.pairs import shipped_pairs
from pyport.suite.script_pairs import LDA_THREE_CLASSES, PCA_STEPS

SAMPLE = 100


@pytest.mark.octave
def test_a_sample_of_mutants_is_caught_at_the_mutated_line(say):
    sample = in_file_order(sorted(every_mutant(shipped_pairs().values()), key=lot)[:SAMPLE])
    trials = [try_mutant(*each) for each in sample]
    harmful = [trial for trial in trials if trial.outcome != "changes nothing"]
    changing = [trial for trial in trials if trial.outcome == "changes a value"]
    misplaced = [f"{trial}: {trial.said}" for trial in changing if not trial.located]
    say(f"{len(changing)} of {SAMPLE} mutants change a value, {len(changing) - len(misplaced)} named at their line")
    assert len(changing) > SAMPLE / 3
    assert [f"{trial}: {trial.verdict}" for trial in harmful if not trial.caught] == []
    assert [str(trial) for trial in trials if trial.blamed_within_tolerance] == []
    assert len(misplaced) <= (1 - LOCATED_SHARE) * len(changing), misplaced


def test_each_kind_of_slip_is_made_and_lines_stay_in_place():
    source = "s2 = 'a'\ns3 = 'b'\ny = f(s3.T\n      + 2, axis=0)\nz = 'c'\n"
    mutants = mutants_of(source)
    assert {(mutant.kind, mutant.before, mutant.after) for mutant in mutants} == {
        ("operator", "s3.T + 2", "s3.T - 2"),
        ("transpose", "s3.T", "s3"),
        ("variable", "s3", "s2"),
        ("constant", "2", "3"),
        ("axis", "0", "1"),
    }
    assert all(mutant.lines == range(3, 5) and mutant.source.splitlines()[4] == "z = 'c'" for mutant in mutants)


@pytest.mark.parametrize(
    ("pair", "fixed", "slip", "expected"),
    [
        (LDA_THREE_CLASSES, "sw = s1 + s2 + s3", "sw = s1 + s2 + s2", "changes a value"),
        (LDA_THREE_CLASSES, "sw = s1 + s2 + s3", "sw = s3 + s2 + s1.T", "changes nothing"),
        (LDA_THREE_CLASSES, "s1 = d1.T @ d1", "s1 = d1 @ d1", "raises an error"),
        (PCA_STEPS, "np.ones(x1.shape)", "np.ones(x2.shape)", "changes nothing"),
        (PCA_STEPS, "np.zeros(X_p.shape)", "np.ones(X_p.shape)", "changes nothing"),
        (PCA_STEPS, "np.zeros(X_p.shape)", "np.zeros((10, 3))", "changes a value"),
        (PCA_STEPS, "plt.plot(x1, x2,", "plt.plot(x2, x2,", "changes a value"),
    ],
)
def test_the_oracle_tells_a_change_from_none(pair, fixed, slip, expected):
    source = pair.port.read_text()
    line = source[: source.index(fixed)].count("\n") + 1
    assert outcome(pair, source.replace(fixed, slip), line, results_of(pair, source, line)) == expected


@pytest.mark.octave
def test_a_share_of_0_for_1_is_named_at_its_line_and_not_taken_for_an_index():
    pair = shipped_pairs()["face_recognition"]
    right = "accuracy = np.mean(named == person[is_test])"
    source = pair.port.read_text()
    result = pair.check(edits={pair.port: source.replace(right, right.replace("==", "!="))}, fixes=False)
    assert [each.python.line for each in result.divergences] == [source.splitlines().index(right) + 1]
