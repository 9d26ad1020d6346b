"""Drawn faces, so that the face scripts need no download, and the numbered folder that those scripts read.

`python -m pyport.suite.faces` writes `matlab_reference/faces` again.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.special import expit

from pyport.matlab import Index, Matrix
from pyport.reference import reference_folder

ROWS, COLS = 112, 92

# The range of each trait among people. Lengths are in half-widths of the image, tones in grey levels.
TRAITS = {
    "width": (0.62, 0.80),
    "height": (0.90, 1.05),
    "skin": (140, 200),
    "hair": (25, 115),
    "hairline": (-0.75, -0.45),
    "eye_gap": (0.24, 0.36),
    "eye_level": (-0.20, -0.06),
    "brow": (0.02, 0.05),
    "nose": (0.08, 0.15),
    "mouth": (0.18, 0.32),
    "mouth_level": (0.48, 0.62),
}


@dataclass(frozen=True)
class FaceFolder:
    """001.bmp, 002.bmp and so on, in 8-bit grey: all of the first person's images, then the second's."""

    folder: Path
    people: int
    per_person: int
    rows: int
    cols: int


def generated_faces(*, people: int = 8, per_person: int = 6, seed: int = 0) -> tuple[Matrix, Index]:
    """Images (people * per_person, 112, 92) as uint8, and who is in each, from 0."""
    rng = np.random.default_rng(seed)
    everyone = [{trait: rng.uniform(*span) for trait, span in TRAITS.items()} for _ in range(people)]
    labels = np.repeat(np.arange(people), per_person)
    return np.stack([_photograph(everyone[label], rng) for label in labels]), labels


def write_numbered(images: Matrix, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, image in enumerate(images, start=1):
        Image.fromarray(image).save(folder / f"{number:03d}.bmp")


def _photograph(person: dict[str, float], rng: np.random.Generator) -> Matrix:
    """One image of a person, with its own pose, expression, lighting and sensor noise."""
    down, across = np.mgrid[-ROWS / COLS : ROWS / COLS : ROWS * 1j, -1 : 1 : COLS * 1j]
    tilt, dx, dy = rng.normal(0, (0.05, 0.03, 0.03))
    x = np.cos(tilt) * across + np.sin(tilt) * down - dx
    y = np.cos(tilt) * down - np.sin(tilt) * across - dy
    light = rng.uniform(0.6, 1.15) * (1 + rng.normal(0, 0.1) * across)
    image = light * _portrait(person, x, y, smile=rng.uniform(-0.3, 1.2)) + rng.normal(0, 3, x.shape)
    return np.clip(np.rint(image), 0, 255).astype(np.uint8)


def _portrait(person: dict[str, float], x: Matrix, y: Matrix, smile: float) -> Matrix:
    def oval(u: Matrix, v: Matrix, width: float, height: float) -> Matrix:
        return expit((1 - np.hypot(u / width, v / height)) * min(width, height) / 0.012)

    skin, hair = person["skin"], person["hair"]
    eye_x, eye_y = np.abs(x) - person["eye_gap"], y - person["eye_level"]
    below_hairline = expit((y - person["hairline"] - 0.35 * x**2) / 0.025)
    back_to_front = [
        (oval(x, y - 1.1, 0.38, 0.5), 0.7 * skin),
        (oval(x, y + 0.2, person["width"] + 0.09, 0.9 * person["height"]), hair),
        (oval(x, y, person["width"], person["height"]) * below_hairline, skin * (1 - 0.35 * x**2)),
        (oval(eye_x, eye_y + 0.16 - 1.2 * eye_x**2, 0.16, person["brow"]), hair),
        (oval(eye_x, eye_y, 0.13, 0.06), 220),
        (oval(eye_x, eye_y, 0.055, 0.06), 30),
        (oval(x, y - 0.27, person["nose"], 0.05), 0.68 * skin),
        (oval(x, y - person["mouth_level"] + smile * x**2, person["mouth"], 0.045), 0.45 * skin),
    ]
    image = np.full(x.shape, 70.0)
    for cover, tone in back_to_front:
        image += cover * (tone - image)
    return image


if __name__ == "__main__":
    write_numbered(generated_faces()[0], reference_folder() / "faces")
