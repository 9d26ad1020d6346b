"""Make sqlite3 ask where a database is. It opens its files in C, and takes their names in more than one form."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from pyport.parity.isolation.routing import Use

MODULES = ("_sqlite3", "sqlite3.dbapi2", "sqlite3")
"""Each has its own names for `connect` and `Connection`."""

_BESIDE = ("-wal", "-shm", "-journal")
"""Until its writer has closed it, a part of a database is in these files."""

_URI = re.compile(r"file:(?://(?:localhost)?(?=/))?([^?#]*)(\?[^#]*)?(#.*)?", re.DOTALL)
_POSITION_OF_FACTORY = 4

Route = Callable[[str, Use], str]


def routed_database(database: Any, route: Route) -> Any:
    """The name to open instead. Even a reader writes beside a database in WAL mode, so each counts as a writer."""
    if not isinstance(database, (str, bytes, os.PathLike)):
        return database
    name = os.fsdecode(database)
    uri = _URI.fullmatch(name)
    path, query = (unquote(uri[1], errors="surrogateescape"), uri[2] or "") if uri else (name, "")
    if path in ("", ":memory:") or parse_qs(query[1:]).get("mode") == ["memory"]:
        return database
    if uri and os.name == "nt":
        path = re.sub(r"^/(?=[A-Za-z]:)", "", path)
    for ending in _BESIDE:
        route(path + ending, Use.UPDATE)
    if (place := route(path, Use.UPDATE)) == path:
        return database
    return f"file:{quote(os.fsencode(place), safe='/:')}{query}" if uri else place


def wrap(route: Route) -> None:
    core = sys.modules.get(MODULES[0])
    if not hasattr(core, "connect"):
        return
    assert core
    if not hasattr(core.connect, "is_routed"):
        connection = _routed_class(core, route)
        vars(core).update(connect=_routed_function(core.connect, connection, route), Connection=connection)
    for module in filter(None, map(sys.modules.get, MODULES[1:])):
        vars(module).update(connect=core.connect, Connection=core.Connection)


def _routed_class(core: Any, route: Route) -> type:
    def bring_what_is_attached(action: int, name: Any, *_: Any) -> int:
        if action == core.SQLITE_ATTACH:
            routed_database(name, route)
        return int(core.SQLITE_OK)

    class Connection(core.Connection):
        def __init__(self, database: Any, *arguments: Any, **options: Any) -> None:
            super().__init__(routed_database(database, route), *arguments, **options)
            self.set_authorizer(bring_what_is_attached)

    return Connection


def _routed_function(connect: Callable[..., Any], connection: type, route: Route) -> Callable[..., Any]:
    @functools.wraps(connect)
    def routed(database: Any, *arguments: Any, **options: Any) -> Any:
        if len(arguments) <= _POSITION_OF_FACTORY:
            options.setdefault("factory", connection)
        return connect(routed_database(database, route), *arguments, **options)

    routed.is_routed = True  # type: ignore[attr-defined]
    return routed
