"""What Linux offers to confine a run: private mounts, Landlock, and the adoption of orphans.

Nothing here is felt outside the calling process and its children. Only the standard library is used.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import signal
import struct
import sys
from collections.abc import Sequence

_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_REMOUNT, _BIND, _RECURSIVE, _PRIVATE, _DETACH = 0x20, 0x1000, 0x4000, 0x40000, 2
_MOUNT_SETATTR, _HERE, _AND_BELOW, _READ_ONLY = 442, -100, 0x8000, 1
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVILEGES = 36, 38
_LANDLOCK_CREATE, _LANDLOCK_ADD, _LANDLOCK_RESTRICT = 444, 445, 446
_WRITING, _TRUNCATING = 0x3FF2, 0x4000
"""Landlock's rights to write, make, delete and move files (version 2), and to truncate them (version 3)."""

_libc = functools.cache(lambda: ctypes.CDLL(None, use_errno=True))


def call(name: str, *arguments: object) -> int:
    whole = (ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments)
    if (result := getattr(_libc(), name)(*whole)) < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return int(result)


def _mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    call("mount", os.fsencode(source), os.fsencode(target), kind.encode(), flags, options.encode())


def _set_read_only(path: str, is_on: bool, flags: int = 0) -> None:
    change = struct.pack("4Q", _READ_ONLY * is_on, _READ_ONLY * (not is_on), 0, 0)
    call("syscall", _MOUNT_SETATTR, _HERE, os.fsencode(path), flags, change, len(change))


def adopt_orphans() -> None:
    """What a descendant leaves running becomes our child, and so can be found and ended."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_orphans(but: int = 0) -> None:
    with contextlib.suppress(OSError):
        while sys.platform == "linux":
            with open(f"/proc/self/task/{os.getpid()}/children") as file:
                orphans = set(map(int, file.read().split())) - {but}
            if not orphans:
                return
            for orphan in orphans:
                os.kill(orphan, signal.SIGKILL)
                with contextlib.suppress(ChildProcessError):
                    os.waitpid(orphan, 0)


def leave_no_zombies() -> None:
    """The kernel collects our children as they end. One that is started after this would inherit that."""
    if sys.platform == "linux":
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)


def gain_no_privileges() -> None:
    """The kernel asks this of a process that confines itself."""
    call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)


def forbid_writes(scratch: str) -> None:
    """Have Landlock refuse any write outside `scratch` and the devices. It works in containers, from Linux 5.19."""
    with contextlib.suppress(OSError):
        version = call("syscall", _LANDLOCK_CREATE, None, 0, 1) if sys.platform == "linux" else 0
        if version < 2:
            return
        rights = _WRITING | (_TRUNCATING if version > 2 else 0)
        leeway = call("syscall", _LANDLOCK_CREATE, struct.pack("Q", rights), 8, 0)
        for folder in (scratch, "/dev"):
            handle = os.open(folder, os.O_PATH)
            call("syscall", _LANDLOCK_ADD, leeway, 1, struct.pack("=Qi", rights, handle), 0)
            os.close(handle)
        gain_no_privileges()
        call("syscall", _LANDLOCK_RESTRICT, leeway, 0)
        os.close(leeway)


def enter_namespace(scratch: str) -> None:
    """From here on this process can write only to `scratch`, to devices and to shared memory."""
    user, group = os.geteuid(), os.getegid()
    try:
        call("unshare", _NEW_MOUNTS)
    except PermissionError:
        call("unshare", _NEW_MOUNTS | _NEW_USER)
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
            with open(f"/proc/self/{name}", "w") as file:
                file.write(text)
    _mount("none", "/", "", _RECURSIVE | _PRIVATE)
    _mount(scratch, scratch, "", _BIND)
    _set_read_only("/", True, _AND_BELOW)
    _set_read_only(scratch, False)
    for path in ("/proc", "/dev/shm"):
        with contextlib.suppress(OSError):
            _set_read_only(path, False)


def cover(tops: Sequence[str], layers: str, scratch: str) -> list[str]:
    """Lay `layers`/0 over the first of `tops`, and so on. Returns what was mounted.

    The first must succeed. Another that the kernel refuses stays read-only.
    """
    # Names relative to the current folder need no escaping, and still lead there once the folder is covered.
    os.chdir(layers)
    mounted, real_scratch = [], os.open(scratch, os.O_PATH)
    for number, top in enumerate(tops):
        try:
            os.symlink(top, f"{number}.real")
            os.mkdir(f"{number}.work")
            options = f"lowerdir={number}.real,upperdir={number},workdir={number}.work,userxattr,volatile"
            _mount("overlay", top, "overlay", 0, options)
            mounted.append(top)
        except OSError:
            if number == 0:
                raise
    if any(scratch.startswith(top + "/") for top in mounted):
        _mount(f"/proc/self/fd/{real_scratch}", scratch, "", _BIND)
    os.close(real_scratch)
    return mounted


def forget_names(mounted: Sequence[str]) -> None:
    """A layer remembers what each name led to, and would miss a file that the user has replaced. A remount forgets."""
    for top in mounted:
        _mount("overlay", top, "", _REMOUNT)


def uncover(mounted: Sequence[str]) -> None:
    for top in mounted:
        call("umount2", os.fsencode(top), _DETACH)
