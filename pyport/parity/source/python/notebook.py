"""A Jupyter notebook as one script. Each cell follows a heading line, and keeps its own lines, magics included."""

from __future__ import annotations

import json
import re
from pathlib import Path

_HEADING = "# %% cell "
_MAGIC = re.compile(
    r"(?P<indent>\s*)(?:(?P<target>\w+\s*=\s*)?[%!](?P<name>[\w./]+) *(?P<rest>.*)|\?*[\w.]+\?+|\?+[\w.]+)"
)
_CELLS_OF_PYTHON = ("time", "capture", "prun")


def script_of(notebook: str) -> str:
    """Raises ValueError if the text is no notebook."""
    try:
        cells = [each for each in json.loads(notebook)["cells"] if each["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (LookupError, TypeError) as error:
        raise ValueError("it has no cells of notebook format 4") from error
    return "".join(f"{_HEADING}{number}\n{text}\n" for number, text in enumerate(texts, 1))


def cells_of(script: str) -> list[tuple[int, int]]:
    """The cell, and the line within it, of each line of a notebook's script."""
    places, cell, line = [], 0, 0
    for text in script.split("\n"):
        cell, line = (cell + 1, 0) if text == f"{_HEADING}{cell + 1}" else (cell, line + 1)
        places.append((cell, line))
    return places


def code_of(path: Path, text: str) -> str:
    """A port's file as plain Python, whether it is a module or a notebook's script."""
    return without_magics(text) if path.suffix.lower() == ".ipynb" else text


def without_magics(script: str) -> str:
    """Plain Python, line for line."""
    lines, is_python, depth = [], True, 0
    for text, (_, line) in zip(script.split("\n"), cells_of(script)):
        if line == 0:
            is_python, depth = True, 0
        elif text.startswith("%%"):
            is_python, text = text[2:].partition(" ")[0] in _CELLS_OF_PYTHON, ""
        elif not is_python:
            text = ""
        elif depth <= 0 and (magic := _MAGIC.fullmatch(text.rstrip())):
            text = magic["indent"] + (magic["target"] or "") + _python_for(magic["name"], magic["rest"] or "")
        # Inside brackets, a line may start with the operator % or !=.
        code = re.sub(r"""(["']).*?\1|#.*""", "", text)
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        lines.append(text)
    return "\n".join(lines)


def _python_for(magic: str, rest: str) -> str:
    if magic == "time":
        return rest
    if magic == "pylab":
        return "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
    if magic == "cd":
        return f"__import__('os').chdir({rest.strip(chr(34) + chr(39))!r})"
    if magic == "run" and (file := re.search(r"(\w+)(?:\.py)?\s*$", rest)):
        return f"from {file[1]} import *"
    return "None"
