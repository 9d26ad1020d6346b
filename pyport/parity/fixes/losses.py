"""An edit may change what a statement computes, but may take nothing away: the inputs at hand need not show the loss.

m = c * m        m = m        is right wherever c happens to be 1
"""

from __future__ import annotations

import ast
from dataclasses import replace

from pyport.parity.experiments.steps import assigning
from pyport.parity.fixes.files import Place
from pyport.parity.fixes.mistakes import Mistake
from pyport.parity.fixes.statement import Statement
from pyport.parity.source.model import SCRIPT, Expression
from pyport.parity.source.python.expressions import expression_of

_WRITING = "save savez savetxt savemat savefig imsave imwrite tofile to_csv to_excel to_json to_pickle"
_HANDLING = "open remove unlink rmtree rmdir rename move copyfile system run Popen check_call check_output"
_CHOOSING = "where select piecewise"


def loses_something(place: Place, text: str) -> bool:
    before, after = place.statement, replace(place.statement, text=text)
    return (
        _files_touched(before) != _files_touched(after)
        or _computes_nothing(after, before)
        or _branches(after) < _branches(before)
        or _outputs(after) < _outputs(before)
        or _leaves_a_name_unused(place, _names(before) - _names(after))
    )


def drops_a_folded_step(place: Place, text: str, mistake: Mistake) -> bool:
    """One statement of the port's may stand for two, of which the second does nothing on these inputs.

    y = 2 * x + 1;  y(y > cap) = cap;        y = np.minimum(2 * x, cap)
    """
    session, model = mistake.run.session, mistake.theirs[0]
    folded: set[str] = set()
    for name in {model.variable, *model.reads}:
        theirs = assigning(session.trace.sites, model.scope, name)
        if len(theirs) > len(assigning(session.port.sites, place.site.scope, name)):
            updates = (site for site in theirs if name in site.reads or "part" in site.flags)
            folded.update(*(_symbols(site.expression) | _symbols(site.target) for site in updates))
    before, after = (
        _symbols(expression_of(each.value, each.modules)) if each.value else set()
        for each in (place.statement, replace(place.statement, text=text))
    )
    return bool((before - after) & (folded - _symbols(model.expression) - _symbols(model.target)))


def _symbols(expression: Expression) -> set[str]:
    """Its variables, functions and numbers, spelt alike in both languages."""
    nodes = (node for node in expression.walk() if node.kind in ("name", "call", "number"))
    return {node.text.removesuffix("imum").removesuffix(".0") for node in nodes} - {"1", "2"}


def _files_touched(statement: Statement) -> list[str]:
    """An edit is run on the user's machine, so it may change what is written, but never where."""
    writes = [ast.dump(part) for call in statement.calls(*_WRITING.split()) for part in (call.func, *call.args[:1])]
    return writes + [ast.dump(call) for call in statement.calls(*_HANDLING.split())]


def _names(statement: Statement) -> set[str]:
    """The variables that it reads."""
    return {each.id for each in statement.values if isinstance(each, ast.Name)} | _updated(statement)


def _updated(statement: Statement) -> set[str]:
    node = statement.node
    return {node.target.id} if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name) else set()


def _computes_nothing(after: Statement, before: Statement) -> bool:
    """A constant in the place of a formula or a condition, or a variable that is assigned to itself."""
    node = after.node
    if isinstance(node, ast.Assign) and ast.unparse(node.value) in map(ast.unparse, node.targets):
        return True
    return bool(_operands(before)) and not _operands(after)


def _operands(statement: Statement) -> list[ast.Name]:
    right_side = set(ast.walk(statement.value or statement.node))
    return [each for each in statement.values if isinstance(each, ast.Name) and each in right_side]


def _branches(statement: Statement) -> int:
    nodes = list(ast.walk(statement.tree))
    filters = sum(len(each.ifs) for each in nodes if isinstance(each, ast.comprehension))
    return filters + sum(isinstance(each, ast.IfExp) for each in nodes) + len(list(statement.calls(*_CHOOSING.split())))


def _outputs(statement: Statement) -> int:
    """How many values it returns, or gives names to."""
    value = statement.value
    returned = len(value.elts) if isinstance(statement.node, ast.Return) and isinstance(value, ast.Tuple) else 1
    return returned + sum(len(each.keys) for each in ast.walk(statement.tree) if isinstance(each, ast.Dict))


def _leaves_a_name_unused(place: Place, dropped: set[str]) -> bool:
    """In a function, that is the end of a parameter's use, or of a statement that may have read one."""
    if place.site.scope == SCRIPT or not dropped:
        return False
    lines = range(place.site.line, place.site.line + place.statement.text.count("\n") + 1)
    functions = (each for each in place.file.nodes if isinstance(each, ast.FunctionDef))
    around = [each for each in functions if each.lineno <= lines[0] <= (each.end_lineno or 0)]
    nodes = list(ast.walk(max(around, key=lambda each: each.lineno))) if around else []
    names = [each for each in nodes if isinstance(each, ast.Name)]
    local = {each.arg for each in nodes if isinstance(each, ast.arg)}
    local |= {each.id for each in names if isinstance(each.ctx, ast.Store) and each.lineno not in lines}
    read = {each.id for each in names if isinstance(each.ctx, ast.Load) and each.lineno not in lines}
    return bool(dropped & local - read)
