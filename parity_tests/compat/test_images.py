"""Reading, resizing and filtering images."""

import numpy as np
import pytest
from PIL import Image

from parity_tests.compat.examples import (
    ANSWERS,
    HELP,
    Example,
    check,
    definition,
    detected,
    each_of,
    literal,
    printed,
    rule,
    run_all,
    unremarked,
    write_package_functions,
)

pytestmark = pytest.mark.octave

SHRUNK = printed("w3toppers.com/matlab-vs-c-vs-opencv-imresize")
GROWN = printed("manongdao.com/q-286597.html")
DIAGONAL = np.uint8([[255, 0], [0, 255]])
STORED = definition("the values that the file holds")
RAMP = np.float32(np.arange(144).reshape(12, 12) % 17)
COLOUR = Example("matlab_imread('colour.bmp')", "uint8(cat(3, [255 0; 0 255], [0 255; 255 0], [0 0; 0 0]))", STORED)

EXAMPLES = [
    Example("matlab_imresize(reshape(0:15, 4, 4)', 0.5, 'bilinear')", "[3.125 4.875; 10.125 11.875]", SHRUNK),
    Example(
        "matlab_imresize(reshape(0:15, 4, 4)', 0.5, 'bilinear', 'AntiAliasing', false)", "[2.5 4.5; 10.5 12.5]", SHRUNK
    ),
    Example("matlab_imresize([1 2; 3 4], [4 4], 'bilinear')", "[1 1.25 1.75 2] + [0; 0.5; 1.5; 2]", GROWN),
    Example(
        f"matlab_imresize({literal(RAMP)}, [6 NaN])(3:4, 3:4)",
        np.asarray(Image.fromarray(RAMP).resize((6, 6), Image.Resampling.BICUBIC))[2:4, 2:4],
        definition("Pillow's bicubic, away from the edges", 1e-5),
    ),
    Example(
        "matlab_imresize(uint8(cat(3, [1 2], [3 4])), [1 4], 'nearest')",
        "uint8(cat(3, [1 1 2 2], [3 3 4 4]))",
        definition("the nearest pixel"),
    ),
    Example(
        "matlab_imgaussfilt([1 2 1; 2 1 2; 1 2 1], 1.6)",
        "[1.3271 1.3532 1.3271; 1.3532 1.3754 1.3532; 1.3271 1.3532 1.3271]",
        printed(ANSWERS + "2139746"),
    ),
    Example(
        "matlab_imgaussfilt([1 0 0], 1e9, 'FilterSize', [1 3], 'Padding', 'circular')",
        "[1 1 1] / 3",
        rule(HELP + "images/ref/imgaussfilt.html"),
    ),
    Example(
        "matlab_fspecial('log')(1:3, 1:3)",
        "[0.0448 0.0468 0.0564; 0.0468 0.3167 0.7146; 0.0564 0.7146 -4.9048]",
        printed("the default kernel, as public code lists it"),
    ),
    unremarked("matlab_fspecial('sobel')", "'from the package'"),
    Example(
        "matlab_rgb2gray(reshape(eye(3), 1, 3, 3))",
        "[0.298936021293775 0.587043074451121 0.114020904255103]",
        printed("the weights of MATLAB's rgb2gray page, as public code quotes them", 1e-15),
    ),
    Example("matlab_im2gray(uint8(cat(3, 100, 150, 200)))", "uint8(141)", definition("rgb2gray")),
    Example("matlab_imbinarize(uint8([51 52]), 0.2)", "[false true]", definition("above the share of the range")),
    Example("matlab_imread('grey.png')", "uint8([255 0; 0 255])", STORED),
    COLOUR,
    unremarked("matlab_imread('bits.png')", "logical([1 0; 0 1])"),
    detected("matlab_imread('grey.tif')"),
    detected("matlab_edge(magic(4))"),
    detected("matlab_histeq(magic(4))"),
    detected("matlab_imrotate(magic(4), 30)"),
    unremarked("matlab_imrotate(magic(4), -90)", "'from the package'"),
]


def write_files(folder):
    write_package_functions(folder, "edge", "fspecial", "histeq", "imrotate")
    Image.fromarray(DIAGONAL).save(folder / "grey.png")
    Image.fromarray(DIAGONAL).save(folder / "grey.tif")
    Image.fromarray(DIAGONAL > 0).save(folder / "bits.png")
    Image.fromarray(np.dstack([DIAGONAL, ~DIAGONAL, 0 * DIAGONAL])).save(folder / "colour.bmp")


@each_of(EXAMPLES)
def test_example(number, outcomes):
    check(EXAMPLES[number], outcomes[number])


@pytest.mark.parametrize("leftover", ["1", "85", "255"])
def test_a_colour_image_is_read_alike_whatever_was_left_in_memory(leftover, tmp_path, monkeypatch):
    # The C library fills new memory with this. The class that Octave's own imread gives depends on it.
    monkeypatch.setenv("MALLOC_PERTURB_", leftover)
    write_files(tmp_path)
    check(COLOUR, run_all([COLOUR], tmp_path)[0])
