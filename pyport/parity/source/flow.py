"""Who reads what, as far as the source tells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from pyport.parity.source import builtins
from pyport.parity.source.model import SCRIPT, Expression, Site, overlaps, root_name


def written_path(site: Site) -> str:
    """The variable that a site writes, with the field in `s(k).a = ...`."""
    path = _path_of(site.target)
    return path if root_name(path) == root_name(site.variable) and len(path) > len(site.variable) else site.variable


def _path_of(node: Expression) -> str:
    if node.kind == "name":
        return node.text
    inner = _path_of(node.children[0]) if node.kind in ("index", "field") and node.children else ""
    return f"{inner}.{node.text}" if inner and node.kind == "field" and node.text else inner


@lru_cache(maxsize=32_768)
def is_literal(site: Site) -> bool:
    """Whether a statement only states or loads a value."""
    nodes = list(site.expression.walk())
    is_stated = all(each.kind not in ("name", "call", "range") or each.text in builtins.CONSTANTS for each in nodes)
    is_loaded = site.expression.text in builtins.LOADING or (
        "hidden" in site.flags and not site.calls & {"eval", "run"}
    )
    return is_loaded or (is_stated and not site.guards and not site.reads and "part" not in site.flags)


def _reads(node: Expression, is_glance: bool = False) -> Iterator[tuple[str, bool]]:
    """Each path that an expression reads, and whether it only glances at it, as `numel(x)` and `any(x)` do."""
    if path := _path_of(node):
        while node.kind != "name":
            for subscript in node.children[1:]:
                yield from _reads(subscript, is_glance)
            node = node.children[0]
        yield path, is_glance
        return
    for child in node.children:
        yield from _reads(child, is_glance or (node.kind == "call" and node.text in builtins.GLANCING))


class Flow:
    """The statements of one program that ran. `ran` is their ids."""

    def __init__(self, sites: Sequence[Site], ran: frozenset[int]) -> None:
        self.sites = sites
        self.running = [site for site in sites if site.id in ran and "loop end" not in site.flags]
        self.functions = {site.scope: site for site in sites if site.kind == "function"}
        self._behind: dict[Site, set[Site]] = {}
        self._made_from: dict[Site, set[Site]] = {}
        self._writers: dict[tuple[str, str], list[Site]] = defaultdict(list)
        for site in self.running:
            if site.kind in ("assign", "loop") and "lambda" not in site.flags:
                self._writers[site.scope, root_name(site.variable)].append(site)

    def writers(self, scope: str, path: str) -> list[Site]:
        return [site for site in self._writers.get((scope, root_name(path)), ()) if overlaps(written_path(site), path)]

    def reads(self, site: Site) -> list[tuple[str, bool]]:
        return self._reads_by_site[site]

    @cached_property
    def _reads_by_site(self) -> dict[Site, list[tuple[str, bool]]]:
        found: dict[Site, list[tuple[str, bool]]] = defaultdict(list)
        for site in self.running:
            subscripts = (each for node in site.target.walk() if node.kind == "index" for each in node.children[1:])
            found[site] = [read for node in (site.expression, *subscripts) for read in _reads(node)]
            # save('out.mat', 'x') names its variables in text.
            named = site.strings if site.kind == "write" else ()
            known = {root_name(name) for name, _ in found[site]}
            found[site] += [(name, False) for name in (*site.reads, *named) if root_name(name) not in known]
        return found

    def definitions(self, reader: Site, path: str) -> list[Site]:
        """The statements whose value of `path` may reach a reader."""
        writers = self.writers(reader.scope, path)
        place = reader.statement
        found = []
        for site in reversed([each for each in writers if self._place(each) < place]):
            found.append(site)
            replaces = "part" not in site.flags and (path + ".").startswith(written_path(site) + ".")
            if replaces and set(site.guards) <= set(reader.guards):
                # Only the loops that the reader has and this statement has not can bring a later value round.
                loops = set(reader.loops) - set(site.loops)
                break
        else:
            loops = set(reader.loops)
        return found + [each for each in writers if self._place(each) >= place and loops & set(each.loops)]

    def feeding(self, reader: Site) -> list[Site]:
        """The other statements whose values one reads, or writes a part of."""
        names = [name for name, _ in self.reads(reader)] + [reader.variable] * ("part" in reader.flags)
        return [each for name in names for each in self.definitions(reader, name) if each is not reader]

    def feeds_subscript(self, site: Site) -> bool:
        """Whether an index is made from what a statement wrote."""
        readers = (reader for reader, _, _ in self.readers.get(site, ()))
        return any(
            self.is_subscript(each.scope, each.variable) or self.is_position(each.scope, each.variable)
            for each in readers
        )

    def only_supplies_subscripts(self, site: Site) -> bool:
        """Whether all that is done with a table is to take subscripts from it, as with the edges of a graph."""
        readers = [reader for reader, _, is_glance in self.readers.get(site, ()) if not is_glance]
        return bool(readers) and all(
            _path_of(each.expression) == site.variable
            and self.is_subscript(each.scope, each.variable)
            and not self.only_ends_ranges(each.scope, each.variable)
            for each in readers
        )

    def _place(self, site: Site) -> int:
        """A variable that `load` assigned has a site of its own, which stands after all others."""
        if "hidden" not in site.flags:
            return site.statement
        return next(
            each.id
            for each in self.sites
            if (each.file, each.line) == (site.file, site.line) and "hidden" in each.flags
        )

    @cached_property
    def readers(self) -> dict[Site, list[tuple[Site, str, bool]]]:
        """For each statement, those that may read what it wrote: by which path, and whether only at a glance."""
        found: dict[Site, list[tuple[Site, str, bool]]] = defaultdict(list)
        for reader in self.running:
            own = [(written_path(reader), False)] if "part" in reader.flags and reader.kind == "assign" else []
            for path, is_glance in self.reads(reader) + own:
                for site in self.definitions(reader, path):
                    found[site].append((reader, path, is_glance))
        return found

    @cached_property
    def sources(self) -> dict[Site, set[Site]]:
        """For each statement, those whose values or outcomes it depends on directly, across calls too."""
        found: dict[Site, set[Site]] = defaultdict(set)
        for reader, read in self._read_by.items():
            found[reader].update(read)
        by_scope: dict[str, list[Site]] = defaultdict(list)
        for site in self.running:
            by_scope[site.scope].append(site)
        acting = {
            scope: [each for each in sites if each.kind in ("other", "print") and self.called_by(each)]
            for scope, sites in by_scope.items()
        }
        for site in self.running:
            found[site].update(self.sites[abs(each)] for each in (*site.guards, *site.loops))
            # A condition may leave the loop or the function, and so decides about all that could follow it.
            found[site].update(
                each
                for each in by_scope[site.scope]
                if each.kind == "condition" and (each.id < site.id or set(each.loops) & set(site.loops))
            )
            found[site].update(
                each for each in by_scope[site.scope] if "lambda" in each.flags and each.line == site.line
            )
            # f = lambda: ...  is called by the name of its variable.
            found[site].update(each for name in site.calls for each in self.definitions(site, name))
            # A call that stands alone is there for what it does to global or shared variables.
            found[site].update(
                each for each in acting[site.scope] if each.id < site.id or set(each.loops) & set(site.loops)
            )
            for scope in self.called_by(site):
                found[site].update(by_scope[scope])
                found[self.functions[scope]].add(site)
            if site.scope in self.functions:
                found[site].add(self.functions[site.scope])
        return found

    def called_by(self, site: Site) -> list[str]:
        """The scopes of the user's functions that a statement calls, or hands on."""
        # A property is called by reading it.
        properties = {name.rpartition(".")[2] for name in site.reads if "." in name}
        names = site.calls | site.reads
        scopes = [scope for name in names for scope in self._scopes_by_name.get(name, ())]
        scopes += [scope for name in properties for scope in self._scopes_by_name.get(name, ()) if "." in scope]
        return sorted(set(scopes), key=lambda scope: self.functions[scope].id)

    @cached_property
    def _scopes_by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for scope, function in self.functions.items():
            for name in {scope.rpartition(".")[2], function.variable}:
                found[name].append(scope)
        return found

    @cached_property
    def called_back(self) -> set[Site]:
        """The statements of the functions that a solver may be handed, and of all that those call."""
        upstream = self.upstream(site for site in self.running if site.calls & builtins.SOLVERS)
        nodes = [node for site in upstream for node in site.expression.walk()]
        handed = [node for node in nodes if not node.children]
        handed += [inner for node in nodes if node.kind == "lambda" for inner in node.walk()]
        names = (node.text for node in handed if node.kind in ("call", "text"))
        scopes = [scope for name in names for scope in self._scopes_by_name.get(name, ())]
        found = {site for site in upstream if "lambda" in site.flags}
        for scope in scopes:
            inside = {site for site in self.sites if site.scope == scope} - found
            found |= inside
            scopes += [called for site in inside for called in self.called_by(site)]
        return found

    def upstream(self, sites: Iterable[Site], known: Collection[Site] = ()) -> set[Site]:
        """These statements, and all that they depend on, back to those that are `known` and without them."""
        found, waiting = set[Site](), list(sites)
        while waiting:
            if (site := waiting.pop()) not in found:
                found.add(site)
                waiting += [each for each in self.sources.get(self.writing(site), ()) if each not in known]
        return found

    def needed_by(self, sites: Iterable[Site]) -> set[Site]:
        """As `upstream`, but a statement in a function needs only the arguments of its call, not its whole body."""
        functions, found, waiting = set(self.functions.values()), set[Site](), list(sites)
        while new := self.upstream(waiting, functions) - found:
            found |= new
            entered = {self.functions[site.scope] for site in new if site.scope in self.functions}
            callers = (caller for function in entered for caller in self.sources.get(function, ()))
            waiting = [site for caller in callers for site in self.feeding(caller)]
        return found

    def behind(self, site: Site) -> set[Site]:
        """All that is upstream of one statement. It is kept, so do not change it."""
        if site not in self._behind:
            self._behind[site] = self.upstream([site])
        return self._behind[site]

    def writing(self, site: Site) -> Site:
        """The statement that the end of a loop stands for; any other stands for itself."""
        writers = self.writers(site.scope, site.variable) if "loop end" in site.flags else []
        return next((each for each in writers if each.line == site.line), site)

    def is_subscript(self, scope: str, name: str) -> bool:
        return (scope, name) in self._subscripts

    @cached_property
    def _subscripts(self) -> set[tuple[str, str]]:
        found = {(site.scope, name) for site in self.sites for name in site.subscripts}
        for site in self.sites:
            calls = (
                node for node in site.expression.walk() if node[:2] == ("call", "sparse") and len(node.children) > 2
            )
            # sparse(i, j, v) puts v at (i, j).
            found |= {(site.scope, each.text) for call in calls for each in call.children[:2] if each.kind == "name"}
        return found

    @cached_property
    def bare_subscripts(self) -> set[tuple[str, str]]:
        """The scope and name of each variable that is a whole subscript of a statement that ran."""
        found = set()
        for site in self.running:
            for node in (*site.expression.walk(), *site.target.walk()):
                if node.kind == "index":
                    found |= {(site.scope, each.text) for each in node.children[1:] if each.kind == "name"}
        return found

    @cached_property
    def ends_of_stretches(self) -> set[tuple[str, str]]:
        """The scope and name of both places in `x(first:last)`, and in a loop over such subscripts."""
        found = set()
        for site in self.running:
            indexing = (node for tree in (site.expression, site.target) for node in tree.walk() if node.kind == "index")
            ranges = [each for node in indexing for each in node.children[1:]]
            ranges += [site.expression] if site.kind == "loop" and self.is_subscript(site.scope, site.variable) else []
            for node in (each for each in ranges if each.kind == "range" and each.children[0].kind == "name"):
                found |= {(site.scope, each.text) for each in (node.children[0], node.children[-1])}
        return found

    def may_be_left_early(self, site: Site) -> bool:
        """Whether it is a loop with a condition that can end it."""
        leaving = (each for each in self.running if "leaves" in each.flags)
        return site.kind == "loop" and any(each.loops[-1:] == (site.id,) for each in leaving)

    def only_ends_ranges(self, scope: str, name: str) -> bool:
        """The k of `V(:, 1:k)` is how many are taken, and Python's `:k` takes as many."""
        sites = [site for site in self.running if site.scope == scope and name in site.subscripts]
        nodes = [node for site in sites for tree in (site.expression, site.target) for node in tree.walk()]
        ends = [node.children[-1] for node in nodes if node.kind == "range" and node.children]
        variable = Expression("name", name)
        return 0 < ends.count(variable) == nodes.count(variable)

    def is_position(self, scope: str, path: str) -> bool:
        """Whether a variable holds places in an array, as what `find` gives does, and not a count or a quantity."""
        return (scope, path) in self._positions or (scope, root_name(path)) in self._positions

    def stores_a_quantity(self, scope: str, path: str) -> bool:
        """Whether a variable is given a loop's counter that is computed with, besides being a subscript."""
        assigning = [site for site in self.running if site.kind == "assign" and site.scope == scope]
        counters = {site.variable for site in self.running if site.kind == "loop" and site.scope == scope}
        stored = {name for site in self.writers(scope, path) for name in site.operands} & counters
        return any(stored & site.operands and not self.is_position(scope, written_path(site)) for site in assigning)

    def is_offset_position(self, scope: str, path: str) -> bool:
        """Whether a position is shifted, as in `1999 + find(dry)` or `at - n`, and is then never a subscript."""
        shifting = (site for site in self._making_positions(scope, path) if site.expression.text in ("+", "-"))
        is_shifted = any(not self.is_subscript(site.scope, site.variable) for site in shifting)
        return is_shifted and not self.is_subscript(scope, path)

    def is_mere_range(self, scope: str, path: str) -> bool:
        """Whether its places come only from a range such as 1:n, and are never used as subscripts."""
        making = self._making_positions(scope, path)
        is_used = any(self.is_subscript(site.scope, site.variable) for site in making)
        return bool(making) and not is_used and not self.is_found_position(scope, path)

    def _making_positions(self, scope: str, path: str) -> list[Site]:
        making = {each for site in self.writers(scope, path) for each in self.made_from(site)}
        return [site for site in making if site.kind == "assign" and self.is_position(site.scope, written_path(site))]

    def has_computed_keys(self, site: Site) -> bool:
        """Whether the run may decide which fields a statement's struct has."""
        making = self.writers(site.scope, site.variable)
        for each in making:
            if each.calls & builtins.KEYING or any(node[:2] == ("field", "") for node in each.target.walk()):
                return True
            # The struct may be a copy of another, or a function's output.
            names = [(scope, name) for scope in self.called_by(each) for name in self.functions[scope].returns]
            names += [(each.scope, node.text) for node in (each.expression,) if node.kind == "name"]
            making += [other for name in names for other in self.writers(*name) if other not in making]
        return False

    def is_found_position(self, scope: str, path: str) -> bool:
        """Whether it holds places that were searched for. A range such as 1:n may as well be a quantity."""
        return (scope, path) in self._found_positions

    @cached_property
    def _found_positions(self) -> set[tuple[str, str]]:
        return self._spread_positions(from_ranges=False)

    @cached_property
    def _positions(self) -> set[tuple[str, str]]:
        """A place plus an offset is a place. But 1:n, which may number places, is a quantity once it is added to."""
        return self._found_positions | self._spread_positions(from_ranges=True)

    def _spread_positions(self, from_ranges: bool) -> set[tuple[str, str]]:
        counters = {(site.scope, site.variable) for site in self.sites if site.kind == "loop"}
        found = counters & self._subscripts
        before = -1
        while len(found) > before:
            before = len(found)
            for site in (each for each in self.running if each.kind == "assign"):
                # After its loop, a counter is a count.
                is_past = any((site.scope, name) in counters for name in site.operands) and not site.loops
                for path, expression in _assigned_by(site) if not is_past else ():
                    if self._gives_positions(site, expression, found, from_ranges):
                        found.add((site.scope, path))
        return found

    def _gives_positions(self, site: Site, node: Expression, known: set[tuple[str, str]], from_ranges: bool) -> bool:
        if path := _path_of(node):
            return (site.scope, path) in known
        if node.kind == "call" and (scope := next(iter(self.called_by(site)), None)) and node.text in scope:
            return any((scope, name) in known for name in self.functions[scope].returns[site.output :][:1])
        if node.kind == "call" and site.output in builtins.POSITION_OUTPUTS.get(node.text, ()):
            return True
        inside = [self._gives_positions(site, each, known, from_ranges) for each in node.children]
        if node.kind == "operator":
            is_shifted = (node.text == "+" and any(inside)) or (node.text == "-" and inside == [True, False])
            return any(inside) if node.text in ("'", ".'") else is_shifted and not from_ranges
        if from_ranges and node.kind == "range" and len(node.children) == 2 and node.children[0].text == "1":
            return True
        is_selection = node.kind in ("list", "range") or (node.kind == "call" and node.text in builtins.SELECTING)
        return is_selection and any(inside)

    @cached_property
    def sorted_later(self) -> set[int]:
        """The eig statements whose eigenvalues the reference goes on to order, or to pick the largest of."""
        eigs = [site for site in self.running if "eig" in site.calls]
        return {eig.statement for eig in eigs if any(each.calls & builtins.ORDERING for each in self.downstream([eig]))}

    def is_before_sorting(self, site: Site) -> bool:
        """Whether what a statement gives may hold eigenvalues in the order of the library that found them."""
        if site.calls & builtins.ORDERING:
            # The second output says where each value stood.
            return site.output > 0
        if site.calls & builtins.DECOMPOSITIONS:
            return True
        return "diag" in site.calls and not any(each.calls & builtins.ORDERING for each in self.feeding(site))

    @cached_property
    def may_fix_signs(self) -> bool:
        """Whether anything but sums and products is done with the vectors of a decomposition, as a sign rule needs."""
        sources = [
            site
            for site in self.running
            if site.calls & builtins.DECOMPOSITIONS and (site.output != 1 or "qr" in site.calls)
        ]
        if any(site.scope != SCRIPT or len(site.calls) > 1 for site in sources):
            return True
        return any(not _is_linear(each) for site in sources for each in self.downstream([site]) - {site})

    def computes_with_the_date(self, site: Site) -> bool:
        """As an age or a decay does. A time stamp is made from the clock alone, and a duration from two readings."""
        dated = self.downstream(each for each in self.running if each.calls & builtins.DATES)
        making = self.upstream([site]) & dated
        if site not in dated or any(each.calls & builtins.NOT_OF_DATES for each in making):
            return False
        is_one_reading = sum(bool(each.calls & builtins.DATES) for each in making) == 1
        is_arithmetic = any(node.kind == "operator" for node in site.expression.walk())
        return (is_one_reading and is_arithmetic) or any(each not in dated for each in self.feeding(site))

    def made_from(self, site: Site) -> set[Site]:
        """The statements of which this one is `downstream`. It is kept, so do not change it."""
        if site not in self._made_from:
            found, waiting = set[Site](), [site]
            while waiting:
                if (each := waiting.pop()) not in found:
                    found.add(each)
                    waiting += self._read_by.get(each, ())
            self._made_from[site] = found
        return self._made_from[site]

    @cached_property
    def _read_by(self) -> dict[Site, list[Site]]:
        found: dict[Site, list[Site]] = defaultdict(list)
        for site, readers in self.readers.items():
            for reader, _, _ in readers:
                found[reader].append(site)
        return found

    def downstream(self, sites: Iterable[Site]) -> set[Site]:
        """These statements, and all that compute with their values in the same function."""
        found, waiting = set[Site](), list(sites)
        while waiting:
            if (each := waiting.pop()) not in found:
                found.add(each)
                waiting += [reader for reader, _, _ in self.readers.get(each, ())]
        return found


def _assigned_by(site: Site) -> list[tuple[str, Expression]]:
    """Each path that a statement writes, with its expression. `struct('a', 1, 'b', 2)` writes two."""
    path, expression = written_path(site), site.expression
    if expression[:2] != ("call", "struct"):
        return [(path, expression)]
    fields = zip(expression.children[::2], expression.children[1::2], strict=False)
    return [(f"{path}.{name.text}", value) for name, value in fields]


def _is_linear(site: Site) -> bool:
    signs = {each.text for each in site.expression.walk() if each.kind == "operator"}
    is_plain = site.calls <= builtins.LINEAR | {site.variable} and signs <= {"+", "-", "*", ".*", "'", ".'"}
    return is_plain and site.kind not in ("condition", "loop")


@lru_cache(maxsize=64)
def _flow(sites: tuple[Site, ...], ran: frozenset[int]) -> Flow:
    return Flow(sites, ran)


def flow_of(sites: Sequence[Site], counts: Sequence[int]) -> Flow:
    """Kept between checks, since most runs of one program go through the same statements."""
    return _flow(tuple(sites), frozenset(at for at, count in enumerate(counts) if count))
