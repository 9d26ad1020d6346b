"""Each function of the port beside the same function in Octave, on a small input and a larger one."""

import numpy as np

from benchmarks.data import clusters, faces
from benchmarks.octave_calls import call_in_octave, port_call, same_outputs
from benchmarks.timing import alternate, duration, table, times_as_fast
from pyport.suite.function_pairs import every_call, function_pairs, pairs_for

TITLE = "The port beside the reference"
SECONDS_EACH = 0.03


def run() -> str:
    X, y = clusters(500, 30, 10)
    calls = every_call(X * 0.8 ** np.arange(30), y, faces()[1][:20].astype(float), np.random.default_rng(0))
    large = [pair for pair in pairs_for(calls) if "-" not in pair.name]
    small = {pair.name: pair for pair in function_pairs()}
    columns = zip(large, _compare([small[pair.name] for pair in large]), _compare(large), strict=True)
    heading = ("Function", "Small: port", "Octave", "Ratio", "Larger: port", "Octave", "Ratio")
    return table(heading, sorted((f"`{pair.name}`", *on_small, *on_large) for pair, on_small, on_large in columns))


def _compare(pairs):
    for pair in pairs:
        runs = alternate({"port": port_call(pair)}, seconds=SECONDS_EACH)
        port, [octave] = runs["port"], call_in_octave([(pair.reference.stem, pair.args)], SECONDS_EACH)
        if not same_outputs(octave.value, port.value):
            raise SystemExit(f"{pair.name}: the port and Octave disagree, so their speeds mean nothing.")
        yield duration(port.seconds), duration(octave.seconds), times_as_fast(octave.seconds / port.seconds)
