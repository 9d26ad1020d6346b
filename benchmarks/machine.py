"""What the figures were measured on."""

import os
import platform
from importlib.metadata import version

import numpy as np

from pyport.suite.plain_octave import run_octave


def description() -> str:
    blas = np.show_config("dicts")["Build Dependencies"]["blas"]
    octave = run_octave("fprintf('Octave %s on %s', version, version('-blas'))").stdout
    packages = ", ".join(f"{name} {version(name)}" for name in ("scikit-learn", "scikit-fuzzy", "oct2py"))
    return (
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, "
        f"BLAS threads: {os.environ['OPENBLAS_NUM_THREADS']}. Python {platform.python_version()}, "
        f"NumPy {np.__version__} on {blas['name']} {blas['version']}, {packages}. {octave}."
    )
