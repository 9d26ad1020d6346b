"""Which of a Python module's definitions can matter to code that never names them."""

from __future__ import annotations

import ast

ANY_NAME = "*"
"""Among the words of some code, it says that the code may reach a definition by a name that it builds."""

_WRAPPING_ONLY = {
    *("staticmethod", "classmethod", "property", "setter", "cached_property", "cache", "lru_cache", "contextmanager"),
    *("dataclass", "jit", "njit", "vectorize", "errstate", "deprecated", "dcite"),
}
"""Decorators that are known to put their function nowhere but under its own name."""

_PLAIN_BASES = {"object", "NamedTuple", "Enum", "Exception", "ValueError", "RuntimeError", "TypeError", "Warning"}
_LOOK_UP_BY_TEXT = {
    *("globals", "vars", "locals", "eval", "exec", "__import__", "__dict__", "__globals__", "__getattribute__"),
    *("f_globals", "import_module", "getmembers", "attrgetter", "methodcaller", "resolve_name", "pickle", "dill"),
}


def acts_on_import(node: ast.stmt) -> bool:
    """Whether running a definition may do more than bind its name, as `@f.register` or a subclass's creation does."""
    if isinstance(node, ast.FunctionDef):
        is_wrapped_only = all(_last_name(each) in _WRAPPING_ONLY for each in node.decorator_list)
        return not is_wrapped_only or _has_call(node.args)
    if isinstance(node, ast.ClassDef):
        is_wrapped_only = all(_last_name(each) in _WRAPPING_ONLY for each in node.decorator_list)
        is_plain = not node.keywords and all(_last_name(each) in _PLAIN_BASES for each in node.bases)
        return not is_wrapped_only or not is_plain or any(map(acts_on_import, node.body))
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return _has_call(node) or not all(isinstance(each, ast.Name) for each in targets)
    return not isinstance(node, ast.Pass) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def needs_at_import(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    """The names outside a definition's functions' bodies. One that is undefined stops the whole module."""
    if isinstance(node, ast.FunctionDef):
        parts: list[ast.AST] = [node.args, *node.decorator_list, *filter(None, [node.returns])]
    else:
        parts = [*node.bases, *node.decorator_list, *node.body]
    names: list[str] = []
    for part in parts:
        if isinstance(part, ast.FunctionDef | ast.ClassDef):
            names += needs_at_import(part)
        else:
            names += [ast.unparse(each) for each in ast.walk(part) if isinstance(each, ast.Name | ast.Attribute)]
    return names


def looks_up_by_text(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and _last_name(node) in ("getattr", "hasattr"):
        return len(node.args) < 2 or not isinstance(node.args[1], ast.Constant)
    return isinstance(node, ast.Name | ast.Attribute) and _last_name(node) in _LOOK_UP_BY_TEXT


def _last_name(node: ast.expr) -> str:
    """`cache` for `functools.cache`, and for `cache(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Call) for each in ast.walk(node))
