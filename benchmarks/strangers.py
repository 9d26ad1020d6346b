"""The test for strangers on each set of faces."""

from benchmarks.enrolment import DRAWS, rates
from benchmarks.face_sets import FILES, face_sets
from benchmarks.timing import table

TITLE = "Strangers, with five people enrolled from five photographs each"


def run() -> str:
    found = {name: rates(samples, 5, 5, DRAWS[5]) for name, samples in face_sets(FILES).items()}
    rows = [(name, *(f"{share:.1%}" for share in shares)) for name, shares in found.items()]
    return table(("Set", "Known faces passed", "Strangers flagged"), rows)
