"""What pyport.toml says of one pair, in the terms of `check`."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from pyport.audit.config import find_config, read_config
from pyport.audit.inputs import written
from pyport.audit.inputs.finding import CONFIG
from pyport.audit.search.adapting import Adapter
from pyport.audit.search.checking import check_options
from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.toolboxes.reference import read_function
from pyport.audit.values import Arguments
from pyport.parity.values import AsUsual, Differently


@dataclass
class Configured:
    """The arguments and keywords for `check`. `file` is the pyport.toml that added something to them, if one did."""

    args: list[Any]
    options: dict[str, Any] = field(default_factory=dict)
    file: Path | None = None


def configured(ref: Path, port: str, args: list[Any], options: dict[str, Any]) -> Configured:
    """What the command line gave wins, and its lists and names are added to the file's. Raises CannotRun."""
    port_file = Path(port.rpartition(":")[0] or port).resolve()
    config = read_config(find_config(ref.resolve().parent, *[port_file.parent] * port_file.is_file()))
    if not config.file or not ref.is_file():
        return Configured(args, options)
    settings = config.of(ref.stem)
    pair = Pair(ref.stem, read_function(ref.resolve()), None, settings, (*settings.paths, *options.get("paths", ())))
    merged = dict(options)
    for name, value in check_options(replace(pair, paths=tuple(settings.paths))).items():
        given = options.get(name)
        if isinstance(value, dict | list):
            merged[name] = value | (given or {}) if isinstance(value, dict) else [*value, *(given or ())]
        elif given is None:
            merged[name] = value
    arguments = tuple(each.matlab for each in args) or _first_input(pair, config.file.parent)
    is_changed = bool(arguments) and (not args or bool(settings.python))
    if is_changed:
        for_port = Adapter.fitted(pair, [arguments], {}).for_port(arguments)
        args = list(map(Differently if settings.python else AsUsual, arguments, for_port))
    return Configured(args, merged, config.file if is_changed or merged != options else None)


def _first_input(pair: Pair, home: Path) -> Arguments:
    parameters = pair.function.parameters
    for call in pair.settings.calls if parameters else ():
        return written.evaluated_call(pair, call, home, CONFIG)
    if not parameters or parameters[0] not in pair.settings.inputs:
        return ()
    values = written.evaluated_inputs(pair, home, CONFIG)[0]
    return tuple(values[name] for name in takewhile(values.__contains__, parameters))
