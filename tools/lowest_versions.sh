#!/usr/bin/env bash
# Installs pyport with the lowest version of each dependency that pyproject.toml allows, and tries every one of them.
# Needs uv and Octave. PYTHON names the interpreter; it should be the oldest that pyport supports.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

uv venv --quiet --python "${PYTHON:-3.11}" venv
# Each bound is pinned. A resolver that is only asked for the lowest moves up in silence from one that cannot be had.
venv/bin/python - "$project/pyproject.toml" >lowest.txt <<'PYTHON'
import re
import sys
import tomllib

with open(sys.argv[1], "rb") as file:
    project = tomllib.load(file)["project"]
for group in (project["dependencies"], *project["optional-dependencies"].values()):
    for requirement in group:
        if not requirement.startswith(project["name"]):
            bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement) or sys.exit(f"{requirement} has no lower bound.")
            print(f"{bound[1]}=={bound[2]}")
PYTHON
# The extras need only go together with the rest.
uv pip compile --quiet --python venv/bin/python --only-binary :all: lowest.txt >/dev/null
uv pip install --quiet --python venv/bin/python --constraint lowest.txt --only-binary :all: \
    --no-binary matlab-pyport "$project"
PATH=$work/venv/bin:$PATH

# expect STATUS WORDS COMMAND...
expect() {
    local status=0
    "${@:3}" >out.txt 2>&1 || status=$?
    if [[ $status != "$1" ]] || ! grep -q "$2" out.txt || grep -q Traceback out.txt; then
        cat out.txt
        echo "FAILED at the lowest versions (status $status): ${*:3}" >&2
        exit 1
    fi
    echo "ok  ${*:3}"
}

cat >inputs.py <<'PYTHON'
import importlib
import pkgutil

import numpy as np
import openpyxl
import scipy.io

import pyport

for module in pkgutil.walk_packages(pyport.__path__, "pyport."):
    if not module.name.startswith(("pyport.scripts.", "pyport.__main__", "pyport.pytest_plugin")):
        importlib.import_module(module.name)
for library in ("h5py", "pandas", "pooch", "watchfiles"):  # pyport imports these only when it needs them.
    importlib.import_module(library)

X = np.random.default_rng(0).normal(size=(40, 3)) + np.repeat([[0], [4]], 20, axis=0)
scipy.io.savemat("inputs.mat", {"x": X[:, :1]})
book = openpyxl.Workbook()
for row in [("a", "b", "c", "label"), *((*point, "pq"[k // 20]) for k, point in enumerate(X))]:
    book.active.append(row)
book.save("table.xlsx")
print("written")
PYTHON
printf 'x = [1.5; 2.5; 4];\ns = std(x);\nz = x / s;\n' >model.m
printf 'import numpy as np\n\nx = np.array([1.5, 2.5, 4])\ns = np.std(x)\nz = x / s\n' >model.py

expect 0 written python inputs.py
expect 0 doctor pyport --help
expect 0 pca_steps pyport parity pca_steps
expect 1 model.py:4 pyport check model.m model.py --input inputs.mat --html report --junit junit.xml
expect 0 pca_steps pyport show pca_steps
expect 0 ccuracy pyport evaluate table.xlsx
