"""Refuse changes to the mode, owner and dates of real files, which Landlock lets through.

A seccomp filter has the kernel hold each such call, and ask a process outside the run. That looks at the path, and lets
the call go on only inside the scratch folder. It needs Linux 5.5, and guards against accidents, not against malice.
"""

from __future__ import annotations

import contextlib
import ctypes
import errno
import os
import platform
import queue
import select
import socket
import struct
import sys
import threading
from typing import NamedTuple

from pyport.parity.isolation import linux
from pyport.parity.isolation.mirror import is_inside


class _Call(NamedTuple):
    """Which of a system call's arguments hold a descriptor, a path and flags."""

    descriptor: int | None
    path: int | None
    flags: int | None = None
    follows_links: bool = True


_BY_PATH, _OF_A_LINK, _BY_DESCRIPTOR = _Call(None, 0), _Call(None, 0, follows_links=False), _Call(0, None)
_CALLS = {
    # name: its number on x86-64 and on ARM64, and its arguments
    "chmod": (90, None, _BY_PATH),
    "fchmod": (91, 52, _BY_DESCRIPTOR),
    "fchmodat": (268, 53, _Call(0, 1)),
    "fchmodat2": (452, 452, _Call(0, 1, 3)),
    "chown": (92, None, _BY_PATH),
    "fchown": (93, 55, _BY_DESCRIPTOR),
    "lchown": (94, None, _OF_A_LINK),
    "fchownat": (260, 54, _Call(0, 1, 4)),
    "utime": (132, None, _BY_PATH),
    "utimes": (235, None, _BY_PATH),
    "futimesat": (261, None, _Call(0, 1)),
    "utimensat": (280, 88, _Call(0, 1, 3)),
    "setxattr": (188, 5, _BY_PATH),
    "lsetxattr": (189, 6, _OF_A_LINK),
    "fsetxattr": (190, 7, _BY_DESCRIPTOR),
    "removexattr": (197, 14, _BY_PATH),
    "lremovexattr": (198, 15, _OF_A_LINK),
    "fremovexattr": (199, 16, _BY_DESCRIPTOR),
    "truncate": (76, 45, _BY_PATH),  # Landlock covers it only from Linux 6.2.
}
_MACHINES = {"x86_64": (0, 0xC000003E, 317), "aarch64": (1, 0xC00000B7, 277)}
"""The column above, the kernel's name for the architecture, and the number of the seccomp call."""

_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _ASK = 0x7FFF0000, 0x7FC00000
_SET_FILTER, _NEW_LISTENER, _GO_ON = 1, 8, 1
_OPEN_PROCESS = 434
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_QUESTION, _ANSWER = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")
_CURRENT_FOLDER, _NO_FOLLOW, _LONGEST_PATH = -100, 0x100, 4096


def _calls() -> dict[int, _Call]:
    column = _MACHINES[platform.machine()][0]
    return {number: call for *numbers, call in _CALLS.values() if (number := numbers[column])}


def _hold_changes() -> int | None:
    """Put the filter on this thread and all that it starts. Returns the descriptor to answer on, or None."""
    if sys.platform != "linux" or platform.machine() not in _MACHINES or sys.maxsize < 2**32 or not _can_go_on():
        return None
    _, architecture, seccomp = _MACHINES[platform.machine()]
    numbers = list(_calls())
    steps = [(_LOAD, 0, 0, 4), (_JUMP_IF_EQUAL, 0, len(numbers) + 1, architecture), (_LOAD, 0, 0, 0)]
    steps += [(_JUMP_IF_EQUAL, len(numbers) - k, 0, number) for k, number in enumerate(numbers)]
    steps += [(_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _ASK)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in steps))
    try:
        os.close(linux.call("syscall", _OPEN_PROCESS, os.getpid(), 0))  # Answering needs it, and it may be refused.
        linux.gain_no_privileges()
        program = struct.pack("HP", len(steps), ctypes.addressof(code))
        return linux.call("syscall", seccomp, _SET_FILTER, _NEW_LISTENER, program)
    except OSError:
        return None


def _can_go_on() -> bool:
    """An older kernel can hold a call, but cannot let it go on."""
    major, minor, *_ = platform.release().replace("-", ".").split(".")
    return (int(major), int(minor)) >= (5, 5) if major.isdigit() and minor.isdigit() else False


def guard_this_thread(scratch: str) -> None:
    """For a process that only starts the run's, and so can spare a thread to answer."""
    listeners: queue.SimpleQueue[int | None] = queue.SimpleQueue()

    def answer() -> None:
        if (listener := listeners.get()) is not None:
            _answer_all(listener, scratch)

    threading.Thread(target=answer, daemon=True).start()  # It must start first, to be outside the filter.
    listeners.put(_hold_changes())


def guard_this_fork(to_parent: socket.socket) -> None:
    """For the run's own process, whose threads may all be held up. Its parent must call `answer_for_fork`."""
    with to_parent:
        if (listener := _hold_changes()) is not None:
            socket.send_fds(to_parent, [b"!"], [listener])
            os.close(listener)


def answer_for_fork(from_fork: socket.socket, pid: int, scratch: str) -> None:
    """Returns once the fork has ended, or has closed its end without putting the filter on."""
    with from_fork:
        listeners = socket.recv_fds(from_fork, 1, 1)[1]
    for listener in listeners:
        try:
            ended = linux.call("syscall", _OPEN_PROCESS, pid, 0)
            _answer_all(listener, scratch, ended)
            os.close(ended)
        finally:
            os.close(listener)


def _answer_all(listener: int, scratch: str, *ended: int) -> None:
    """Until no process has the filter any more, or the descriptor of a process shows that it has `ended`."""
    waiting = select.poll()
    for descriptor in (listener, *ended):
        waiting.register(descriptor, select.POLLIN)
    while True:
        events = dict(waiting.poll())
        if events.keys() & set(ended) or events[listener] & (select.POLLHUP | select.POLLNVAL):
            return
        # POLLERR says only that a signal came while the kernel looked.
        if events[listener] & select.POLLIN:
            _answer_one(listener, scratch)


def _answer_one(listener: int, scratch: str) -> None:
    with contextlib.suppress(OSError):  # The caller may have been killed meanwhile.
        question = ctypes.create_string_buffer(_QUESTION.size)
        linux.call("ioctl", listener, _RECEIVE, question)
        key, pid, _, number, _, _, *arguments = _QUESTION.unpack(question.raw)
        is_allowed = _is_harmless(pid, _calls()[number], arguments, scratch)
        answer = _ANSWER.pack(key, 0, 0, _GO_ON) if is_allowed else _ANSWER.pack(key, 0, -errno.EACCES, 0)
        linux.call("ioctl", listener, _SEND, answer)


def _is_harmless(pid: int, call: _Call, arguments: list[int], scratch: str) -> bool:
    """A call that cannot be looked into goes on, as it would without the filter."""
    try:
        file = _file_of(pid, call, arguments)
    except (OSError, OverflowError):
        return True
    return is_inside(file, scratch) or is_inside(file, "/dev") or not os.path.lexists(file)


def _file_of(pid: int, call: _Call, arguments: list[int]) -> str:
    descriptor = _CURRENT_FOLDER if call.descriptor is None else ctypes.c_int(arguments[call.descriptor]).value
    start = f"/proc/{pid}/cwd" if descriptor == _CURRENT_FOLDER else f"/proc/{pid}/fd/{descriptor}"
    name = _text_at(pid, arguments[call.path]) if call.path is not None and arguments[call.path] else ""
    # The C library names an open file in this way.
    path = os.path.join(start, name.replace("/proc/self/", f"/proc/{pid}/")) if name else start
    follows_links = call.follows_links and (call.flags is None or not arguments[call.flags] & _NO_FOLLOW)
    if follows_links or not name:
        return os.path.realpath(path)
    return os.path.normpath(os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path)))


def _text_at(pid: int, address: int) -> str:
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        return os.fsdecode(os.pread(memory.fileno(), _LONGEST_PATH, address).partition(b"\0")[0])
