"""Add calls to the recorder's hooks to the port's syntax tree, and describe each statement as a Site.

    y = f(x)        becomes    y = _pp_callee(7, f)(x)
                               if _pp_step(7, y): y = _pp_take()
    y[k] = v        becomes    _pp_at(8, y)[k] = v
                               if _pp_step(8, y): y = _pp_take()

The hooks are built-ins, so the port's own namespaces hold no stranger.
"""

from __future__ import annotations

import ast
import copy
import marshal
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.source.model import SCRIPT, Flag, Kind, Site, root_name
from pyport.parity.source.python.expressions import (
    called_name,
    calls_of,
    expression_of,
    is_blank,
    reads_of,
    split_path,
    strings_of,
    targets_of,
)
from pyport.parity.source.python.notebook import cells_of, code_of
from pyport.parity.worker.job import Compiled

_GROWING = {"append", "extend", "insert", "pop", "remove", "appendleft", "popleft", "add"}
_MUTATING_METHODS = _GROWING | {"sort", "reverse", "fill", "put", "resize", "update", "clear", "setdiag", "partition"}
_MUTATING_FUNCTIONS = {"fill_diagonal", "put", "put_along_axis", "copyto", "place", "putmask", "shuffle", "at"}
_COMPILERS = {"jit", "njit"}
_COMPILERS_OF_ANOTHER_FUNCTION = {"guvectorize", "stencil", "cfunc", "jitclass"}


def compile_port(request: tuple[Sequence[tuple[str, str, str, bool]], frozenset[str]]) -> Compiled:
    """Instrument each (name, path, text, is_library). Only the first module takes the named inputs."""
    modules, inputs = request
    compiled = Compiled({}, [Site(0, "other", Path(modules[0][1]), 1, "", SCRIPT)])
    for name, file, text, is_library in modules:
        own = _compile_module(file, text, is_library, frozenset() if compiled.modules else inputs, len(compiled.sites))
        compiled.modules[name] = own.modules[""]
        compiled.sites += own.sites[len(compiled.sites) :]
        compiled.has_jit |= own.has_jit
    return compiled


@lru_cache(maxsize=256)
def _compile_module(file: str, text: str, is_library: bool, inputs: frozenset[str], first_id: int) -> Compiled:
    """Kept, so that an edit of one module does not compile the whole package again. Blanks stand for earlier sites."""
    path = Path(file)
    compiled = Compiled({}, [Site(0, "other", path, 1, "", SCRIPT)] * first_id)
    source = code_of(path, text)
    try:
        compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        compiled.modules[""] = file, (getattr(error, "lineno", 1) or 1, str(error.args[0]))
        return compiled
    tree = ast.parse(source)
    if is_library:
        # Its variables are nobody's steps: only its free choices are replayed, for the statement that called it.
        tree = _Callees(0).visit(tree)
    else:
        tree.body = _Instrumenter(path, text, tree, compiled, inputs).block(tree.body)
    code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
    compiled.modules[""] = file, marshal.dumps(code)
    return compiled


def _hook(name: str, *arguments: Any) -> ast.Call:
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(f"_pp_{name}", ast.Load()), nodes, [])


def _around(name: str, site: int, node: ast.expr, *more: Any) -> ast.expr:
    return ast.copy_location(_hook(name, site, node, *more), node)


def _with_context(node: ast.expr, context: ast.expr_context) -> Any:
    node = copy.copy(node)
    node.ctx = context  # type: ignore[attr-defined]
    return node


def _own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(function):
        if not isinstance(child, (ast.FunctionDef, ast.Lambda, ast.ClassDef)):
            yield child
            yield from _own_nodes(child)


def _parameters_of(node: ast.FunctionDef | ast.Lambda) -> tuple[str, ...]:
    return tuple(each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs))


class _Callees(ast.NodeTransformer):
    """Turns f(x) into _pp_callee(site, f)(x), so that only the user's own code meets a stand-in."""

    def __init__(self, site: int) -> None:
        self.site = site

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        is_ufunc = isinstance(node.func, ast.Attribute) and isinstance(vars(np).get(node.func.attr), np.ufunc)
        # np.sin and its like make no free choice, and stand in the tightest loops.
        if not is_ufunc and not called_name(node).startswith("_pp_"):
            node.func = _around("callee", self.site, node.func)
        return node


class _Instrumenter:
    def __init__(self, path: Path, text: str, tree: ast.Module, compiled: Compiled, inputs: frozenset[str]) -> None:
        self.path, self.lines, self.compiled, self.inputs = path, text.split("\n"), compiled, inputs
        self.sites = compiled.sites
        self.scope, self.owner = SCRIPT, ""
        self.loops: tuple[int, ...] = ()
        self.guards: tuple[int, ...] = ()
        self.bound: set[tuple[str, str]] = set()
        self.heads: dict[int, ast.expr] = {}
        self.cells = cells_of(text) if path.suffix.lower() == ".ipynb" else []
        imports = [alias for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
        self.modules = frozenset(root_name(alias.asname or alias.name) for alias in imports)
        last_of_cell = {self.cells[each.lineno - 1][0]: each for each in tree.body} if self.cells else {}
        self.displayed = set(last_of_cell.values())

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        rewritten = []
        for statement in statements:
            for each in getattr(self, f"_{type(statement).__name__.lower()}", self._compound)(statement):
                rewritten.append(each if hasattr(each, "lineno") else _placed(each, statement))
        return rewritten

    def _site(self, kind: Kind, node: ast.stmt, variable: str, used: Sequence[ast.AST], **details: Any) -> Site:
        """The first of `used` is the statement's expression."""
        reads = {name for each in used for name in reads_of(each) if root_name(name) not in self.modules}
        last = max([node.lineno, *(getattr(each, "end_lineno", 0) for each in used)]) if hasattr(node, "body") else None
        lines = self.lines[node.lineno - 1 : last or node.end_lineno]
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
            strings=tuple(text for each in used for text in strings_of(each)),
            guards=self.guards,
            cell=self.cells[node.lineno - 1] if self.cells else (),
            **details,
        )
        if used:
            site.expression = expression_of(used[0], self.modules)
        self.sites.append(site)
        return site

    def _step(self, site: Site, head: ast.expr) -> ast.stmt:
        self.heads[site.id] = head
        replace = ast.Assign([_with_context(head, ast.Store())], _hook("take"))
        report = _hook("step", site.id, _with_context(head, ast.Load()))
        if "in place" not in site.flags:
            self.bound.add((self.scope, site.variable))
        return ast.If(report, [replace], []) if self._may_rebind(site) else ast.Expr(report)

    def _may_rebind(self, site: Site) -> bool:
        """To assign a name that the function only changes would make a global local."""
        return self.scope == SCRIPT or "." in site.variable or (self.scope, site.variable) in self.bound

    def _writes(
        self, node: ast.stmt, targets: list[ast.expr], values: list[ast.expr], flags: set[Flag]
    ) -> list[ast.stmt]:
        """The statement, with a step for each variable that it writes. `values` has each target's right side."""
        first = len(self.sites)
        before: list[ast.stmt] = []
        after: list[ast.stmt] = []
        sites: dict[str, Site] = {}
        for target, value in zip(targets, values):
            path, head = split_path(target)
            if head is None or path == "_" or root_name(path) in self.modules:
                continue
            is_first = path not in sites
            if is_first:
                own: set[Flag] = {"part", "in place"} if head is not target else set()
                own |= {"blank"} if is_blank(value) and not own | flags else set()
                own |= {"copies"} if split_path(value)[1] is not None and not flags else set()
                used = [value, target] if "in place" in own | flags else [value]
                sites[path] = site = self._site(
                    "assign", node, path, used, flags=frozenset(flags | own), output=len(sites)
                )
                site.target = expression_of(target)
                if "in place" in site.flags and self._may_rebind(site):
                    before.append(self._unshare(site, head))
                if path in self.inputs and "in place" not in site.flags:
                    given = _hook("input", path, _with_context(head, ast.Load()))
                    after.append(ast.Assign([_with_context(head, ast.Store())], given))
                after.append(self._step(site, _with_context(head, ast.Load())))
            if (
                is_first
                and isinstance(target, ast.Subscript)
                and head is not target
                and isinstance(target.ctx, ast.Store)
            ):
                target.value = _around("at", sites[path].id, target.value)
        if not sites:
            self._site("other", node, "", values)
        self._watch_lambdas(node, next(iter(sites), ""))
        return [*before, _Callees(first).visit(node), *after]

    def _unshare(self, site: Site, head: ast.expr) -> ast.stmt:
        """if site in _pp_unshared: x = _pp_own_copy(x)"""
        is_asked = ast.Compare(ast.Constant(site.id), [ast.In()], [ast.Name("_pp_unshared", ast.Load())])
        own = ast.Assign([_with_context(head, ast.Store())], _hook("own_copy", _with_context(head, ast.Load())))
        return ast.If(is_asked, [own], [])

    def _watch_lambdas(self, node: ast.stmt, name: str) -> None:
        for function in [each for each in ast.walk(node) if isinstance(each, ast.Lambda)]:
            names = _parameters_of(function)
            site = self._site("return", node, name, [function.body], flags=frozenset({"lambda"}), parameters=names)
            function.body = _around("result", site.id, function.body, *(ast.Name(each, ast.Load()) for each in names))

    def _assign(self, node: ast.Assign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        listed = node.targets if isinstance(node, ast.Assign) else [node.target]
        targets = [each for target in listed for each in targets_of(target)]
        if "input" in calls_of(node.value) and any(split_path(each)[0] in self.inputs for each in targets):
            node.value = ast.copy_location(ast.Constant(None), node.value)
        # In a, b = x, y each name has its own right side.
        is_parallel = isinstance(node.value, ast.Tuple) and len(listed) == 1 < len(targets) == len(node.value.elts)
        values = node.value.elts if isinstance(node.value, ast.Tuple) and is_parallel else [node.value] * len(targets)
        return self._writes(node, targets, values, set())

    _annassign = _assign

    def _augassign(self, node: ast.AugAssign) -> list[ast.stmt]:
        whole = ast.copy_location(ast.BinOp(_with_context(node.target, ast.Load()), node.op, node.value), node)
        return self._writes(node, [node.target], [whole], {"in place"})

    def _expr(self, node: ast.Expr) -> list[ast.stmt]:
        call = node.value
        if isinstance(call, ast.Constant):
            return [node]
        changed, flags = self._changed_by(call) if isinstance(call, ast.Call) else ([], set())
        statements = self._writes(node, changed or [call], [call] * max(len(changed), 1), flags) if changed else []
        if not changed:
            site = self._site("other", node, called_name(call) if isinstance(call, ast.Call) else "", [call])
            statements = [_Callees(site.id).visit(node)]
        is_quiet = self.lines[(node.end_lineno or 1) - 1].partition("#")[0].rstrip().endswith(";")
        if node in self.displayed and not is_quiet:
            node.value = ast.copy_location(_hook("display", node.value), node.value)
        return statements

    def _changed_by(self, call: ast.Call) -> tuple[list[ast.expr], set[Flag]]:
        """What a call that stands alone changes, or may."""
        name, changed = called_name(call), [keyword.value for keyword in call.keywords if keyword.arg == "out"]
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        if owner and name in _MUTATING_METHODS and root_name(split_path(owner)[0]) not in self.modules:
            return [*changed, owner], {"in place", "part"} if name in _GROWING else {"in place"}
        if name in _MUTATING_FUNCTIONS or changed:
            return changed or call.args[:1], {"in place"}
        if owner is None and name not in ("print", "display"):
            return [each for each in call.args if isinstance(each, ast.Name)], {"in place", "guest"}
        return [], set()

    def _return(self, node: ast.Return) -> list[ast.stmt]:
        def watched(value: ast.expr, output: int, count: int) -> ast.expr:
            name = value.id if isinstance(value, ast.Name) else ""
            site = self._site("return", node, name, [value], output=output, returns=("",) * count)
            return _around("result", site.id, _Callees(site.id).visit(value))

        if isinstance(node.value, ast.Tuple) and not any(isinstance(each, ast.Starred) for each in node.value.elts):
            node.value.elts = [watched(each, k, len(node.value.elts)) for k, each in enumerate(node.value.elts)]
        elif node.value:
            node.value = watched(node.value, 0, 1)
        return [node]

    def _condition(self, node: ast.If | ast.While) -> int:
        leaves = isinstance(node, ast.If) and isinstance(node.body[-1], (ast.Break, ast.Continue, ast.Return))
        site = self._site("condition", node, "", [node.test], flags=frozenset({"leaves"} if leaves else ()))
        node.test = _around("test", site.id, _Callees(site.id).visit(node.test))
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
        before: list[ast.stmt] = []
        if isinstance(node, ast.For):
            counters = tuple(split_path(each)[0] for each in targets_of(node.target))
            loop = self._site("loop", node, counters[0] if counters else "", [node.iter], parameters=counters)
            self.bound.update((self.scope, name) for name in counters)
            node.iter = _around("loop", loop.id, _Callees(loop.id).visit(node.iter))
            self.loops += (loop.id,)
        else:
            loop = self._site("loop", node, "while", [node.test])
            before = [ast.Expr(_hook("loop", loop.id, None))]
            self.loops += (loop.id,)
            self._condition(node)
        node.body = [_placed(ast.Expr(_hook("new_pass", loop.id)), node), *self.block(node.body)]
        self.loops = self.loops[:-1]
        built = [each for each in self.sites[loop.id :] if "part" in each.flags and each.scope == self.scope]
        node.orelse = self.block(node.orelse)
        return [
            *before,
            node,
            *(self._loop_end(loop, each) for each in {each.variable: each for each in built}.values()),
        ]

    _while = _for

    def _loop_end(self, loop: Site, last: Site) -> ast.stmt:
        """A step for the whole of what a loop wrote in parts. It may be unset if the loop never ran."""
        site = copy.copy(last)
        site.id, site.output, site.loops, site.guards = len(self.sites), 0, (*self.loops, loop.id), self.guards
        site.flags = frozenset({"loop end", "in place"})
        self.sites.append(site)
        unset = ast.Tuple(
            [ast.Name(name, ast.Load()) for name in ("NameError", "KeyError", "AttributeError")], ast.Load()
        )
        return ast.Try([self._step(site, self.heads[last.id])], [ast.ExceptHandler(unset, None, [ast.Pass()])], [], [])

    def _functiondef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        written = [ast.unparse(each).partition("(")[0] for each in node.decorator_list]
        decorators = [each.rpartition(".")[2] for each in written]
        if _COMPILERS_OF_ANOTHER_FUNCTION & set(decorators) or {"vectorize", "numba.vectorize", "nb.vectorize"} & set(
            written
        ):
            return [node]
        if not _COMPILERS & set(decorators):
            return [self._traced(node)]
        # A compiler cannot follow the hooks. The verdict takes the compiled function, an experiment the plain one.
        self.compiled.has_jit = True
        plain = copy.deepcopy(node)
        plain.decorator_list = [each for each, name in zip(plain.decorator_list, decorators) if name not in _COMPILERS]
        return [ast.If(ast.Name("_pp_compiles", ast.Load()), [node], [self._traced(plain)])]

    _asyncfunctiondef = _functiondef

    def _traced(self, node: ast.FunctionDef) -> ast.FunctionDef:
        outer = self.scope, self.owner, self.loops, self.guards
        self.scope, self.owner, self.loops, self.guards = self.owner + node.name, "", (), ()
        names = _parameters_of(node)
        self.bound.update((self.scope, name) for name in names)
        is_generator = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in _own_nodes(node))
        site = self._site("other" if is_generator else "function", node, node.name, [], parameters=names)
        docstring = node.body[:1] if ast.get_docstring(node) is not None else []
        body = self.block(node.body[len(docstring) :]) or [ast.Pass()]
        if not is_generator:
            parameters = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
            enter = ast.Assign([parameters], _hook("enter", site.id, *(ast.Name(name, ast.Load()) for name in names)))
            body = [enter, ast.Try(body, [], [], [ast.Expr(_hook("leave", site.id))])]
        node.body = docstring + body
        self.scope, self.owner, self.loops, self.guards = outer
        return node

    def _classdef(self, node: ast.ClassDef) -> list[ast.stmt]:
        if not any("jitclass" in ast.unparse(each) for each in node.decorator_list):
            outer, self.owner = self.owner, f"{self.owner}{node.name}."
            members = (self.block([each]) if isinstance(each, ast.FunctionDef) else [each] for each in node.body)
            node.body = [each for member in members for each in member]
            self.owner = outer
        return [node]

    def _compound(self, node: ast.stmt) -> list[ast.stmt]:
        for holder in (node, *getattr(node, "items", ()), *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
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
