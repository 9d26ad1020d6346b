"""The edits that undo each trap. Each function takes a statement, and gives its text with one place changed."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from pyport.parity.fixes.statement import Statement, past, shifted, whole_number
from pyport.parity.source.python.expressions import called_name

Remedy = Callable[[Statement], Iterator[str]]

_MAKERS = ("array", "asarray", "zeros", "ones", "empty", "full", "arange", "zeros_like", "empty_like", "full_like")
_INTEGER_RANGES = {"uint8": (0, 255), "int16": (-32768, 32767), "uint16": (0, 65535), "int8": (-128, 127)}


def keyword(calls: str, **values: str) -> Remedy:
    """Give these keywords to a call of any of these names. In a value, {0} stands for the first argument."""

    def remedy(statement: Statement) -> Iterator[str]:
        for position, call in enumerate(statement.calls(*calls.split())):
            edited, arguments = statement, list(map(statement.source, statement.arguments(call)))
            for name, value in values.items():
                if value.count("{") <= len(arguments):
                    same_call = list(edited.calls(*calls.split()))[position]
                    edited = Statement(edited.with_keyword(same_call, name, value.format(*arguments)), edited.modules)
            yield edited.text

    return remedy


def both(first: Remedy, second: Remedy) -> Remedy:
    return lambda statement: (text for half in first(statement) for text in second(Statement(half, statement.modules)))


def without(calls: str, name: str) -> Remedy:
    return lambda statement: (statement.without_keyword(call, name) for call in statement.calls(*calls.split()))


def renamed(**names: str) -> Remedy:
    return lambda statement: (statement.with_name(call, names[called_name(call)]) for call in statement.calls(*names))


def rewritten(calls: str, template: str) -> Remedy:
    """Put a template in a call's place: {call} is the call, {function} its name as written, {0} its first argument."""

    def remedy(statement: Statement) -> Iterator[str]:
        for call in statement.calls(*calls.split()):
            arguments = list(map(statement.source, statement.arguments(call)))
            if f"{{{len(arguments)}}}" not in template and arguments:
                names = {"call": statement.source(call), "function": statement.source(call.func)}
                yield statement.replaced(call, template.format(*arguments, "", "", **names))

    return remedy


def operator(old: type[ast.operator], sign: str) -> Remedy:
    return lambda statement: (
        statement.with_operator(each.left, each.right, sign) for each in statement.operations(old)
    )


def function_for(old: type[ast.operator], function: str) -> Remedy:
    def remedy(statement: Statement) -> Iterator[str]:
        for each in statement.operations(old):
            yield statement.replaced(each, f"{function}({statement.source(each.left)}, {statement.source(each.right)})")

    return remedy


def conjugated(statement: Statement) -> Iterator[str]:
    for node in statement.values:
        if isinstance(node, ast.Attribute) and node.attr == "T" and "conj" not in statement.source(node.value)[-8:]:
            end = statement.span(node)[1]
            yield statement.spliced(end - 1, end, "conj().T")


def transposed(statement: Statement) -> Iterator[str]:
    for node in statement.values:
        if isinstance(node, ast.Attribute) and node.attr == "T":
            yield statement.replaced(node, statement.source(node.value))
    value = statement.value
    shown = value.args if isinstance(statement.node, ast.Expr) and isinstance(value, ast.Call) else [value]
    for node in filter(None, shown):
        yield statement.replaced(node, f"{statement.atom(node)}.T")


def backwards(statement: Statement) -> Iterator[str]:
    for node in statement.subscripts():
        if isinstance(node.slice, ast.Slice) and node.slice.step and whole_number(node.slice.step) == 1:
            yield statement.replaced(node.slice.step, "-1")
        elif isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load):
            yield statement.replaced(node, f"{statement.source(node)}[::-1]")


def without_options(statement: Statement) -> Iterator[str]:
    for call in (each for each in statement.values if isinstance(each, ast.Call)):
        yield from (statement.without_keyword(call, each.arg) for each in call.keywords if each.arg)


def with_deviation(statement: Statement) -> Iterator[str]:
    for call in statement.calls("normal", "pdf", "logpdf", "cdf", "gauss"):
        for spread in [*(each.value for each in call.keywords if each.arg == "scale"), *call.args[1:3][::-1]]:
            yield statement.replaced(spread, f"np.sqrt({statement.source(spread)})")


def rounded_away(statement: Statement) -> Iterator[str]:
    for call in statement.calls("round", "around", "rint"):
        value, *digits = [*statement.arguments(call), *(each.value for each in call.keywords)]
        text = statement.source(value)
        if digits:
            scale = f"10.0**{statement.atom(digits[0])}"
            yield statement.replaced(call, f"np.sign({text}) * np.floor(np.abs({text}) * {scale} + 0.5) / {scale}")
            continue
        away = f"np.trunc({text} + np.copysign(0.5, {text}))"
        yield statement.replaced(call, away.replace("np.trunc", "int") if isinstance(call.func, ast.Name) else away)


def rounded_first(statement: Statement) -> Iterator[str]:
    """Before a conversion to integers, which cuts."""
    for call in statement.calls("astype", "int", *_INTEGER_RANGES, "int32"):
        for value in statement.arguments(call)[:1]:
            text, kind = statement.source(value), statement.source(call)
            away = f"np.trunc({text} + np.copysign(0.5, {text}))"
            limits = next((ends for name, ends in _INTEGER_RANGES.items() if name in kind), None)
            if limits:
                yield statement.replaced(value, f"np.clip({away}, {limits[0]}, {limits[1]})")
            elif not any(Statement(f"({text})").calls("trunc", "floor", "ceil")):
                yield statement.replaced(value, away)


def saturated(statement: Statement) -> Iterator[str]:
    for node in list(statement.operations(ast.Add, ast.Sub, ast.Mult))[:2]:
        wide = Statement(f"({statement.source(node)})")
        assert isinstance(wide.value, ast.BinOp)
        exact = wide.replaced(wide.value.left, f"{wide.atom(wide.value.left)}.astype(int)")[1:-1]
        for name, (low, high) in list(_INTEGER_RANGES.items())[:3]:
            yield statement.replaced(node, f"np.clip({exact}, {low}, {high}).astype(np.{name})")


def in_double(statement: Statement) -> Iterator[str]:
    for node in statement.values:
        if statement.source(node).strip("'\"").rpartition(".")[2] in ("float32", "single", "float16"):
            yield statement.replaced(node, "np.float64")
    yield from renamed(float32="float64")(statement)


def in_floats(statement: Statement) -> Iterator[str]:
    yield from keyword(" ".join(_MAKERS), dtype="float")(statement)
    for call in statement.calls("astype", "int"):
        for value in statement.arguments(call)[:1]:
            yield statement.replaced(call, statement.source(value))
    for call in statement.calls("copy"):
        for value in statement.arguments(call)[:1]:
            yield statement.replaced(call, f"{statement.atom(value)}.astype(float)")


def widened(statement: Statement) -> Iterator[str]:
    """Where MATLAB converts with `double` before it computes."""
    for node in statement.operations(ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.MatMult):
        if isinstance(node.left, (ast.Name, ast.Subscript)):
            yield statement.replaced(node.left, f"{statement.source(node.left)}.astype(float)")
    if isinstance(statement.node, ast.Assign) and not any(statement.calls("astype", *_MAKERS)):
        yield statement.replaced(statement.node.value, f"{statement.atom(statement.node.value)}.astype(float)")


def in_complex(statement: Statement) -> Iterator[str]:
    return keyword(" ".join(_MAKERS), dtype="complex")(statement)


def sorted_descending(statement: Statement) -> Iterator[str]:
    for call in statement.calls("argsort", "sort"):
        parent = statement.parents[call]
        is_reversed = statement.source(parent).endswith("[::-1]") or (
            isinstance(parent, ast.Call) and called_name(parent) in ("flip", "flipud")
        )
        for value in statement.arguments(call)[:1]:
            axis = "".join(f", {statement.source(each)}" for each in call.keywords if each.arg == "axis")
            if called_name(call) == "argsort" and not isinstance(value, ast.UnaryOp):
                new = f'np.argsort(-{statement.atom(value)}{axis}, kind="stable")'
                yield statement.replaced(parent if is_reversed else call, new)
            elif called_name(call) == "sort" and not is_reversed:
                yield statement.replaced(call, f"-np.sort(-{statement.atom(value)}{axis})")


def by_columns(statement: Statement) -> Iterator[str]:
    """For a mask, and for the positions of what is not zero."""
    for node in statement.subscripts():
        if isinstance(node.slice, (ast.Name, ast.Compare, ast.BinOp, ast.UnaryOp, ast.Call)):
            yield statement.replaced(node, f"{statement.atom(node.value)}.T[{statement.atom(node.slice)}.T]")


def found_by_columns(statement: Statement) -> Iterator[str]:
    for call in statement.calls("flatnonzero", "nonzero", "where"):
        if len(arguments := statement.arguments(call)) == 1:
            name = called_name(call)
            yield statement.replaced(call, f"np.{name}({statement.atom(arguments[0])}.T)" + "[::-1]" * (name[0] != "f"))


def crossed(statement: Statement) -> Iterator[str]:
    for node in statement.subscripts():
        if isinstance(node.slice, ast.Tuple) and all(
            isinstance(each, (ast.Name, ast.List)) for each in node.slice.elts
        ):
            yield statement.spliced(*statement.span(node.slice), f"np.ix_({statement.source(node.slice)})")


def with_v(statement: Statement) -> Iterator[str]:
    target = statement.node.targets[0] if isinstance(statement.node, ast.Assign) else None
    if isinstance(target, ast.Tuple) and len(statement.tree.body) == 1 and any(statement.calls("svd")):
        name = statement.source(target.elts[-1])
        yield f"{statement.text}; {name} = {name}.conj().T"


def values_first(statement: Statement) -> Iterator[str]:
    target = statement.node.targets[0] if isinstance(statement.node, ast.Assign) else None
    if isinstance(target, ast.Tuple) and len(target.elts) == 2:
        yield statement.swapped(*target.elts)


def least_squares(statement: Statement) -> Iterator[str]:
    for node in statement.operations(ast.MatMult):
        if isinstance(node.left, ast.Call) and called_name(node.left) in ("inv", "pinv") and node.left.args:
            sides = f"{statement.source(node.left.args[0])}, {statement.source(node.right)}"
            yield statement.replaced(node, f"np.linalg.lstsq({sides})[0]")
    yield from without("lstsq", "rcond")(statement)


def divided_on_the_right(statement: Statement) -> Iterator[str]:
    for node in statement.operations(ast.Div):
        if isinstance(node.right, ast.Name):
            yield statement.replaced(node, f"np.linalg.solve({node.right.id}.T, {statement.atom(node.left)}.T).T")


def with_its_end(statement: Statement) -> Iterator[str]:
    for call in statement.calls("range", "arange"):
        if not call.args:
            continue
        stop, step = call.args[min(len(call.args), 2) - 1], call.args[2] if len(call.args) > 2 else None
        text = statement.source(stop)
        if not isinstance(step, ast.Constant) or whole_number(step):
            yield statement.replaced(stop, shifted(text, -1 if isinstance(step, ast.UnaryOp) else 1))
        if step and called_name(call) == "arange":
            yield statement.replaced(stop, past(text, statement.source(step)))
    for node in ast.walk(statement.tree):
        if isinstance(node, ast.Slice) and node.upper:
            is_last = whole_number(node.upper) == -1
            new = "" if is_last else shifted(statement.source(node.upper), 1)
            yield statement.spliced(*statement.span(node.upper), new)
    yield from without("linspace", "endpoint")(statement)


def with_one_more(calls: str) -> Remedy:
    def remedy(statement: Statement) -> Iterator[str]:
        for call in statement.calls(*calls.split()):
            yield from (statement.replaced(each, shifted(statement.source(each), 1)) for each in call.args[:1])

    return remedy


def with_its_limit(statement: Statement) -> Iterator[str]:
    for call in statement.calls("randint", "integers"):
        for limit in call.args[1:2] + call.args[:1]:
            yield statement.replaced(limit, shifted(statement.source(limit), 1))


def off_by_one(statement: Statement) -> Iterator[str]:
    """Each place that holds a position, one less and one more."""
    places: list[ast.expr | None] = [*statement.calls("argmax", "argmin", "argsort", "flatnonzero", "searchsorted")]
    for call in statement.calls("range", "arange"):
        places += call.args[:2]
        if len(call.args) == 1:
            stop = statement.source(call.args[0])
            yield statement.spliced(*statement.span(call.args[0]), f"1, {shifted(stop, 1)}")
            yield statement.spliced(*statement.span(call.args[0]), f"1, {stop}")
        elif len(call.args) == 2:
            for step in (-1, 1):
                ends = ", ".join(shifted(statement.source(each), step) for each in call.args)
                yield statement.spliced(statement.span(call.args[0])[0], statement.span(call.args[1])[1], ends)
    for node in statement.subscripts():
        for each in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            places += [each.lower, each.upper] if isinstance(each, ast.Slice) else [each]
    for place in filter(None, places):
        if not isinstance(place, (ast.Compare, ast.List)) and (
            not isinstance(place, ast.Constant) or whole_number(place) is not None
        ):
            yield from (statement.replaced(place, shifted(statement.source(place), step)) for step in (-1, 1))


def flattened(statement: Statement) -> Iterator[str]:
    """Take the column out of a sum of a column and a row, or put one in."""
    for node in statement.values:
        text = statement.source(node).replace(" ", "")
        if isinstance(node, ast.Subscript) and text.endswith(("[:,None]", "newaxis]")):
            yield statement.replaced(node, statement.source(node.value))
        elif isinstance(node, ast.Call) and text.endswith(("(-1,1)", "(-1,1))")) and called_name(node) == "reshape":
            yield statement.replaced(node, statement.source(statement.arguments(node)[0]))
    for node in statement.operations(ast.Add, ast.Sub, ast.Mult, ast.Div):
        for side in (node.right, node.left):
            if isinstance(side, (ast.Name, ast.Call)):
                yield statement.replaced(side, f"{statement.source(side)}[:, None]")
                yield statement.replaced(side, f"{statement.source(side)}.ravel()")


def copied(statement: Statement) -> Iterator[str]:
    node = statement.node
    if isinstance(node, ast.AugAssign):
        sign = statement.text[statement.span(node.target)[1] : statement.span(node.value)[0]].strip("=( ")
        target = statement.source(node.target)
        plain = Statement(f"{target} = {target} {sign} _")
        assert isinstance(plain.value, ast.BinOp)
        yield plain.replaced(plain.value.right, statement.source(node.value))
    shared = [
        each
        for each in statement.values
        if isinstance(each, (ast.Name, ast.Subscript, ast.Attribute))
        and isinstance(statement.parents[each], (ast.Assign, ast.Tuple, ast.List, ast.Dict, ast.Call, ast.Return))
    ]
    for each in [*reversed(shared), *statement.calls("reshape", "ravel", "asarray", "transpose")]:
        yield statement.replaced(each, f"{statement.source(each)}.copy()")


def copied_first(statement: Statement) -> Iterator[str]:
    """For a write into an argument, which no earlier statement could copy."""
    node = statement.node
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    written = [target.value] if isinstance(target, ast.Subscript) else []
    written += [each for call in statement.calls("fill_diagonal", "sort") for each in statement.arguments(call)[:1]]
    for each in written:
        if isinstance(each, ast.Name):
            yield f"{each.id} = {each.id}.copy(); {statement.text}"


def with_hamming(statement: Statement) -> Iterator[str]:
    for call in statement.calls("welch", "csd", "coherence", "spectrogram"):
        for length in (each.value for each in call.keywords if each.arg == "nperseg"):
            yield statement.with_keyword(call, "window", f"np.hamming({statement.source(length)})")
