"""`make mutants`: every mutant of every shipped port, or of the named ones."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, groupby

from rich.progress import track

from parity_tests.mutation.mutants import Mutant
from parity_tests.mutation.trial import LOCATED_SHARE, Trial, every_mutant, in_file_order, lot, try_mutant
from pyport.suite.every_core import collect_less
from pyport.suite.pair import Pair
from pyport.suite.pairs import select

LARGEST_BATCH = 100


def batches(mutants: list[tuple[list[Pair], Mutant]]) -> list[list[tuple[list[Pair], Mutant]]]:
    """A file's mutants need the same runs of the reference, so they go to one worker. The short batches come last."""
    files = [list(group) for _, group in groupby(mutants, key=lambda entry: entry[0][0].port)]
    parts = [file[start : start + LARGEST_BATCH] for file in files for start in range(0, len(file), LARGEST_BATCH)]
    return sorted(parts, key=len, reverse=True)


def try_batch(batch: list[tuple[list[Pair], Mutant]]) -> list[Trial]:
    return [try_mutant(*entry) for entry in batch]


def print_counts(trials: list[Trial]) -> None:
    print(f"{'':<12}{'mutants':>9}{'no change':>11}{'raise':>8}{'change':>8}{'caught':>8}{'located':>9}")
    for kind in [*sorted({trial.mutant.kind for trial in trials}), "all"]:
        chosen = [trial for trial in trials if kind in (trial.mutant.kind, "all")]
        outcomes = Counter(trial.outcome for trial in chosen)
        harmful = [trial for trial in chosen if trial.outcome != "changes nothing"]
        print(
            f"{kind:<12}{len(chosen):>9}{outcomes['changes nothing']:>11}{outcomes['raises an error']:>8}"
            f"{outcomes['changes a value']:>8}{sum(t.caught for t in harmful):>8}{sum(t.located for t in harmful):>9}"
        )


def print_list(title: str, trials: list[Trial]) -> None:
    print(f"\n{title}: {len(trials)}")
    for trial in trials:
        print(f"  {trial}" + ("" if trial.verdict == "match" else f"  [{trial.pair}: {trial.verdict}, {trial.said}]"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m parity_tests.mutation", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--jobs", type=int, help="worker processes (default: one a core)")
    parser.add_argument("--sample", type=int, help="try only so many, always the same ones")
    options = parser.parse_args()
    mutants = in_file_order(sorted(every_mutant(select(options.names)), key=lot)[: options.sample])
    # Not joblib's workers: they are restarted when they grow, and lose the reference's run that they keep.
    with ProcessPoolExecutor(options.jobs, initializer=collect_less) as workers:
        running = chain.from_iterable(workers.map(try_batch, batches(mutants)))
        trials = list(track(running, "Mutants", len(mutants), transient=True))
    trials.sort(key=lambda trial: (trial.port, trial.mutant.lines.start))

    harmful = [trial for trial in trials if trial.outcome != "changes nothing"]
    missed = [trial for trial in harmful if not trial.caught]
    print_list("Change nothing", [trial for trial in trials if trial.outcome == "changes nothing"])
    print_list("Caught at another line", [trial for trial in harmful if trial.caught and not trial.located])
    print_list("Not caught", missed)
    unfair = [trial for trial in trials if trial.blamed_within_tolerance]
    print_list("Blame a value that is within its tolerance", unfair)
    print()
    print_counts(trials)
    changing = [trial for trial in harmful if trial.outcome == "changes a value"]
    share = sum(trial.located for trial in changing) / len(changing)
    print(
        f"\nOf the {len(changing):,} that change a value and raise no error there, {share:.1%} are named at their line."
    )
    return int(bool(missed or unfair) or share < LOCATED_SHARE)


if __name__ == "__main__":
    sys.exit(main())
