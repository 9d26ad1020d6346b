"""What the recogniser makes of strangers, and of people who gave one photograph."""

import numpy as np

from benchmarks.timing import table
from pyport.estimators import FaceRecognizer

DRAWS = {2: 100, 5: 40, 20: 10}
"""By the number of people enrolled."""


def strangers(samples) -> str:
    rows = [
        (str(people), str(photographs), *(f"{share:.1%}" for share in rates(samples, people, photographs, draws)))
        for photographs in (5, 2)
        for people, draws in DRAWS.items()
    ]
    return table(("People enrolled", "Photographs each", "Known faces passed", "Strangers flagged"), rows)


def rates(samples, people, photographs, draws):
    rng, found = np.random.default_rng(2011), []
    for _ in range(draws):
        enrolled = rng.permutation(np.unique(samples.labels))[:people]
        train = _drawn(samples, dict.fromkeys(enrolled, photographs), rng)
        known = np.isin(samples.labels, enrolled)
        others = rng.permutation(np.flatnonzero(~known))[:100]
        flags = FaceRecognizer().fit(samples.X[train], samples.labels[train]).is_unfamiliar
        found.append((1 - flags(samples.X[known & ~train]).mean(), flags(samples.X[others]).mean()))
    return np.mean(found, axis=0)


def uneven_enrolment(samples) -> str:
    rng, errors = np.random.default_rng(2011), {"network": [], "fisherfaces": []}
    for _ in range(10):
        everyone = rng.permutation(np.unique(samples.labels))
        train = _drawn(samples, {person: 8 if k % 2 else 1 for k, person in enumerate(everyone)}, rng)
        single = np.isin(samples.labels, everyone[::2])
        for stage, found in errors.items():
            model = FaceRecognizer(stage, preparation="details", calibrate=False).fit(
                samples.X[train], samples.labels[train]
            )
            wrong = model.predict(samples.X) != samples.labels
            found.append((wrong[single & ~train].mean(), wrong[~single & ~train].mean()))
    rows = [(stage, *(f"{share:.1%}" for share in np.mean(found, axis=0))) for stage, found in errors.items()]
    return table(("Stage", "Errors on people with one photograph", "With eight"), rows)


def _drawn(samples, counts, rng):
    chosen = [rng.permutation(np.flatnonzero(samples.labels == person))[:count] for person, count in counts.items()]
    return np.isin(np.arange(len(samples.X)), np.concatenate(chosen))
