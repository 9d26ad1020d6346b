from pathlib import Path

import pytest

import pyport
from pyport.reference import reference_folder
from pyport.report.alignment.faithful import departures

FOLDERS = ("scripts", "functions", "toolbox")
PORTS = Path(pyport.__file__).parent
REFERENCES = [file for folder in FOLDERS for file in sorted((reference_folder() / folder).glob("*.m"))]


@pytest.mark.parametrize("reference", REFERENCES, ids=lambda file: file.stem)
def test_shipped_pair_is_line_faithful(reference):
    port = PORTS / reference.parent.name / f"{reference.stem}.py"
    found = departures(reference, port, functions=[file.stem for file in REFERENCES])
    if found:
        pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_port_has_its_reference(folder):
    ports = {file.stem for file in (PORTS / folder).glob("*.py")} - {"__init__"}
    assert ports
    assert ports == {file.stem for file in REFERENCES if file.parent.name == folder}
