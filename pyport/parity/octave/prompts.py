"""Nobody watches a run, so nothing in it may wait for a person. recorder/shadows has input, keyboard and pause."""

from __future__ import annotations

import os
import time
from pathlib import Path

SET_UP = "builtin('confirm_recursive_rmdir', false); "
"""MATLAB does not ask before rmdir(folder, 's')."""

QUESTIONS = (
    *("kbhit", "yes_or_no", "menu", "ginput", "questdlg", "inputdlg", "listdlg"),
    *("uigetfile", "uiputfile", "uigetdir", "uisetcolor", "uisetfont"),
)
_QUESTION = """function varargout = NAME(varargin)
% A question whose answer is dropped is a pause. kbhit(1) only asks whether a key has been pressed.
if strcmp('NAME', 'kbhit') && nargin > 0
    varargout = {''};
elseif nargout > 1
    error('pyport:input', 'NAME() would wait for an answer. Write the values in its place.');
elseif nargout > 0
    error('pyport:input', 'NAME() would wait for an answer. Give the variable its value with --input or inputs=.');
end
end
"""

_WAITS = ("uiwait", "waitfor", "gtext")
_TURN_PROMPTS_ON = ("confirm_recursive_rmdir", "dbstop", "debug_on_error", "debug_on_warning", "debug_on_interrupt")
_NOTHING = """function varargout = NAME(varargin)
varargout(1:nargout) = {false};
end
"""

_READ_FROM = """function pyport_read_from(device)
% Make a device Octave's standard input, and so that of each program that it starts.
% Without a terminal to come back to, as on Windows, nothing is changed.
terminal = builtin('fopen', '/dev/tty');
if terminal >= 0
    fid = builtin('fopen', device);
    dup2(fid, stdin);
    builtin('fclose', fid);
    builtin('fclose', terminal);
end
end
"""


def write_stand_ins(folder: Path) -> None:
    texts = {name: _QUESTION.replace("NAME", name) for name in QUESTIONS}
    texts |= {name: _NOTHING.replace("NAME", name) for name in (*_WAITS, *_TURN_PROMPTS_ON)}
    folder.mkdir()
    for name, text in (texts | {"pyport_read_from": _READ_FROM}).items():
        (folder / f"{name}.m").write_text(text)
        os.utime(folder / f"{name}.m", (time.time() - 60,) * 2)  # Octave reads a very new file again at each call.


def without_input(command: str) -> str:
    """The command, such that `rm -i` or a script's `read` meets the end of its input."""
    return f"pyport_read_from('/dev/null'); {command} pyport_read_from('/dev/tty');"
