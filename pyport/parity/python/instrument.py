"""Add calls to the observer's hooks to the port's syntax tree. The names of the hooks start with `_pp_`."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.python.expressions import (
    called_name,
    calls_of,
    is_blank,
    reads_of,
    split_path,
    strings_of,
    targets_of,
)
from pyport.parity.trace import SCRIPT, Flag, Kind, Site, root_name

_GROWING = {"append", "extend", "insert", "pop", "remove", "appendleft", "popleft"}
_MUTATING_METHODS = _GROWING | {"sort", "reverse", "fill", "put", "resize", "update", "clear", "setdiag", "partition"}
_MUTATING_FUNCTIONS = {"fill_diagonal", "put", "put_along_axis", "copyto", "place", "putmask", "shuffle", "at"}
_COMPILERS = {"jit", "njit"}


def instrument_module(path: Path, text: str, tree: ast.Module, sites: list[Site], inputs: set[str]) -> ast.Module:
    """Rewrite `tree`, adding its sites to `sites`."""
    tree.body = _Instrumenter(path, text, tree, sites, inputs).block(tree.body)
    return ast.fix_missing_locations(tree)


def watch_calls(path: Path, tree: ast.Module, sites: list[Site]) -> ast.Module:
    """For library code, whose variables are nobody's steps: only its free choices are replayed."""
    sites.append(Site(len(sites), "other", path, 1, "", SCRIPT))
    return ast.fix_missing_locations(_Callees(sites[-1].id).visit(tree))


def _hook(name: str, *arguments: Any) -> ast.Call:
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(f"_pp_{name}", ast.Load()), nodes, [])


def _with_context(node: ast.expr, context: ast.expr_context) -> Any:
    node = copy.copy(node)
    node.ctx = context  # type: ignore[attr-defined]
    return node


def _own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(function):
        if not isinstance(child, (ast.FunctionDef, ast.Lambda, ast.ClassDef)):
            yield child
            yield from _own_nodes(child)


class _Callees(ast.NodeTransformer):
    """Turns f(x) into _pp_callee(site, f)(x), so that only the user's own code meets a stand-in."""

    def __init__(self, site: int) -> None:
        self.site = site

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and isinstance(getattr(np, node.func.attr, None), np.ufunc):
            return node  # np.sin and its like make no free choice, and stand in the tightest loops
        node.func = ast.copy_location(_hook("callee", self.site, node.func), node.func)
        return node


class _Instrumenter:
    def __init__(self, path: Path, text: str, tree: ast.Module, sites: list[Site], inputs: set[str]) -> None:
        self.path, self.lines, self.sites, self.inputs = path, text.split("\n"), sites, inputs
        self.scope = SCRIPT
        self.loops: tuple[int, ...] = ()
        self.guards: tuple[int, ...] = ()
        self.bound: set[tuple[str, str]] = set()
        self.heads: dict[int, ast.expr] = {}
        self.modules = {
            root_name(alias.asname or alias.name)
            for node in ast.walk(tree)
            if isinstance(node, ast.Import)
            for alias in node.names
        }

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        rewritten = []
        for statement in statements:
            for each in getattr(self, f"_{type(statement).__name__.lower()}", self._compound)(statement):
                rewritten.append(each if hasattr(each, "lineno") else _placed(each, statement))
        return rewritten

    def _site(self, kind: Kind, node: ast.stmt, variable: str, used: Sequence[ast.AST], **details: Any) -> Site:
        is_header = hasattr(node, "body")
        reads = {name for each in used for name in reads_of(each) if root_name(name) not in self.modules}
        lines = self.lines[node.lineno - 1 : node.lineno if is_header else node.end_lineno]
        site = Site(
            len(self.sites),
            kind,
            self.path,
            node.lineno,
            "\n".join(line.strip() for line in lines),
            self.scope,
            variable,
            self.loops,
            reads=frozenset(reads),
            calls=frozenset(name for each in used for name in calls_of(each)),
            guards=self.guards,
            **details,
        )
        self.sites.append(site)
        return site

    def _step(self, site: Site, head: ast.expr) -> ast.stmt:
        """if _pp_step(site, x): x = _pp_take()"""
        self.heads[site.id] = head
        replace = ast.Assign([_with_context(head, ast.Store())], _hook("take"))
        report = _hook("step", site.id, _with_context(head, ast.Load()))
        # To assign a name that the statement only changes would make a global local.
        if "in place" not in site.flags:
            self.bound.add((self.scope, site.variable))
        may_rebind = "in place" not in site.flags or (self.scope, root_name(site.variable)) in self.bound
        return ast.If(report, [replace], []) if may_rebind else ast.Expr(report)

    def _steps(
        self, node: ast.stmt, targets: list[ast.expr], used: list[ast.AST], flags: set[Flag]
    ) -> tuple[int, list[ast.stmt]]:
        """The first site of a statement, and a step for each variable that it writes."""
        first = len(self.sites)
        steps: list[ast.stmt] = []
        seen = set()
        for target in targets:
            path, head = split_path(target)
            if head is None or path in seen or path == "_" or root_name(path) in self.modules:
                continue
            seen.add(path)
            own: set[Flag] = {"part", "in place"} if head is not target else set()
            also = [target] if head is not target else []
            site = self._site("assign", node, path, used + also, flags=frozenset(flags | own), output=len(steps))
            steps.append(self._step(site, head))
        if not steps:
            self._site("other", node, "", used)
        return first, steps

    def _assign(self, node: ast.Assign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        listed = node.targets if isinstance(node, ast.Assign) else [node.target]
        targets = [each for target in listed for each in targets_of(target)]
        is_whole = all(split_path(target)[1] is target for target in targets)
        flags: set[Flag] = {"blank"} if is_blank(node.value) and is_whole else set()
        if split_path(node.value)[1] is not None:
            flags.add("copies")
        given = [path for target in targets if (path := split_path(target)[0]) in self.inputs and is_whole]
        first, steps = self._steps(node, targets, [node.value], flags)
        self._describe_singly(listed[0], node.value, first)
        replaced: list[ast.stmt] = [
            ast.Assign([_with_context(head, ast.Store())], _hook("input", path, _with_context(head, ast.Load())))
            for path, head in map(split_path, targets)
            if head and path in given
        ]
        if given and "input" in calls_of(node.value):
            node.value = ast.copy_location(ast.Constant(None), node.value)
        return [_Callees(first).visit(node), *replaced, *steps]

    _annassign = _assign

    def _describe_singly(self, target: ast.expr, value: ast.expr, first: int) -> None:
        """In a, b = x, y each name has its own right side."""
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            for name, item in zip(target.elts, value.elts, strict=True):
                for site in (each for each in self.sites[first:] if self.heads.get(each.id) is name):
                    site.reads, site.calls = site.reads & set(reads_of(item)), frozenset(calls_of(item))
                    site.flags |= {"blank"} if is_blank(item) else set()

    def _augassign(self, node: ast.AugAssign) -> list[ast.stmt]:
        first, steps = self._steps(node, [node.target], [node.target, node.value], {"in place"})
        return [_Callees(first).visit(node), *steps]

    def _expr(self, node: ast.Expr) -> list[ast.stmt]:
        call = node.value
        if not isinstance(call, ast.Call):
            return [node] if isinstance(call, ast.Constant) else self._compound(node)
        name = called_name(call)
        if name == "print" or ast.unparse(call.func).endswith("stdout.write"):
            site = self._site("print", node, name, [call], strings=tuple(strings_of(call)))
            return [_Callees(site.id).visit(node)]
        flags: set[Flag] = {"in place"}
        changed = [keyword.value for keyword in call.keywords if keyword.arg == "out"]
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        if owner and name in _MUTATING_METHODS and root_name(split_path(owner)[0]) not in self.modules:
            changed.append(owner)
            flags |= {"part"} if name in _GROWING else set()
        elif name in _MUTATING_FUNCTIONS:
            changed += call.args[:1]
        elif not changed and owner is None:
            changed = [argument for argument in call.args if isinstance(argument, ast.Name)]
            flags.add("guest")
        first, steps = self._steps(node, changed, [call], flags)
        return [_Callees(first).visit(node), *steps]

    def _return(self, node: ast.Return) -> list[ast.stmt]:
        def given(value: ast.expr, output: int, count: int) -> ast.expr:
            name = value.id if isinstance(value, ast.Name) else ""
            site = self._site("return", node, name, [value], output=output, returns=("",) * count)
            return ast.copy_location(_hook("give", site.id, _Callees(site.id).visit(value)), value)

        if isinstance(node.value, ast.Tuple) and not any(isinstance(each, ast.Starred) for each in node.value.elts):
            node.value.elts = [given(each, k, len(node.value.elts)) for k, each in enumerate(node.value.elts)]
        elif node.value:
            node.value = given(node.value, 0, 1)
        return [node]

    def _condition(self, node: ast.If | ast.While) -> int:
        leaves = isinstance(node, ast.If) and isinstance(node.body[-1], (ast.Break, ast.Continue, ast.Return))
        site = self._site("condition", node, "", [node.test], flags=frozenset({"leaves"} if leaves else ()))
        node.test = ast.copy_location(_hook("test", site.id, _Callees(site.id).visit(node.test)), node.test)
        return site.id

    def _if(self, node: ast.If) -> list[ast.stmt]:
        outer, condition = self.guards, self._condition(node)
        self.guards = (*outer, condition)
        node.body = self.block(node.body)
        self.guards = (*outer, -condition)
        node.orelse = self.block(node.orelse)
        self.guards = outer
        return [node]

    def _for(self, node: ast.For | ast.While) -> list[ast.stmt]:
        targets = list(targets_of(node.target)) if isinstance(node, ast.For) else []
        header = [node.iter] if isinstance(node, ast.For) else [node.test]
        loop = self._site("loop", node, split_path(targets[0])[0] if targets else "while", header)
        self.loops += (loop.id,)
        steps: list[ast.stmt] = []
        if isinstance(node, ast.For):
            steps = self._steps(node, targets, [node.iter], {"guest"})[1]
            node.iter = _Callees(loop.id).visit(node.iter)
        else:
            self._condition(node)
        opening = [_placed(each, node) for each in (ast.Expr(_hook("new_pass", loop.id)), *steps)]
        node.body = [*opening, *self.block(node.body)]
        self.loops = self.loops[:-1]
        inside = [site for site in self.sites[loop.id :] if site.kind == "assign" and loop.id in site.loops]
        node.orelse = self.block(node.orelse)
        return [
            node,
            *(self._loop_end(loop, site, inside) for site in {site.variable: site for site in inside}.values()),
        ]

    _while = _for

    def _loop_end(self, loop: Site, last: Site, inside: list[Site]) -> ast.stmt:
        """A step for a variable's value after the loop. It may be unset if the loop never ran."""
        is_guest = all("guest" in site.flags for site in inside if site.variable == last.variable)
        flags = frozenset({"loop end"} | last.flags & ({"in place", "guest"} if is_guest else {"in place"}))
        site = Site(len(self.sites), "assign", self.path, last.line, last.text, self.scope, last.variable)
        site.loops, site.flags = (*self.loops, loop.id), flags  # type: ignore[assignment]
        self.sites.append(site)
        unset = ast.Tuple(
            [ast.Name(name, ast.Load()) for name in ("NameError", "KeyError", "AttributeError")], ast.Load()
        )
        return ast.Try([self._step(site, self.heads[last.id])], [ast.ExceptHandler(unset, None, [ast.Pass()])], [], [])

    def _functiondef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        # A compiler cannot follow the hooks, and the plain function gives the same values.
        node.decorator_list = [
            each
            for each in node.decorator_list
            if ast.unparse(each).partition("(")[0].rpartition(".")[2] not in _COMPILERS
        ]
        outer = self.scope, self.loops, self.guards
        self.scope, self.loops, self.guards = node.name, (), ()
        names = tuple(each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs))
        self.bound.update((node.name, name) for name in names)
        is_generator = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in _own_nodes(node))
        site = self._site("other" if is_generator else "function", node, node.name, [], parameters=names)
        docstring = node.body[:1] if ast.get_docstring(node) is not None else []
        body = self.block(node.body[len(docstring) :]) or [ast.Pass()]
        if not is_generator:
            parameters = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
            enter = ast.Assign([parameters], _hook("enter", site.id, *(ast.Name(name, ast.Load()) for name in names)))
            body = [enter, ast.Try(body, [], [], [ast.Expr(_hook("leave", site.id))])]
        node.body = docstring + body
        self.scope, self.loops, self.guards = outer
        return [node]

    _asyncfunctiondef = _functiondef

    def _classdef(self, node: ast.ClassDef) -> list[ast.stmt]:
        for member in node.body:
            if isinstance(member, ast.FunctionDef):
                self._functiondef(member)
        return [node]

    def _compound(self, node: ast.stmt) -> list[ast.stmt]:
        for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            for name, value in ast.iter_fields(holder):
                if name in ("body", "orelse", "finalbody"):
                    setattr(holder, name, self.block(value))
                elif isinstance(value, ast.expr) and calls_of(value):
                    setattr(holder, name, _Callees(self._site("other", node, "", [value]).id).visit(value))
        return [node]


def _placed(new: ast.stmt, beside: ast.stmt) -> ast.stmt:
    new.lineno = new.end_lineno = beside.lineno
    new.col_offset = new.end_col_offset = beside.col_offset
    return new
