"""Other spellings of one operation, each rewritten to a single form."""

from dataclasses import replace

from pyport.report.alignment.statement import TEXT, Term

_OPERATORS = {".*": "*", "@": "*", "./": "/", ".\\": "\\", ".^": "^", "**": "^", "&&": "&", "||": "|"}
_OPERATOR_CALLS = {
    "add": "+", "subtract": "-", "multiply": "*", "dot": "*", "outer": "*", "divide": "/", "mrdivide": "/",
    "mldivide": "\\", "solve": "\\", "power": "^", "mod": "%", "isequal": "==", "array_equal": "==", "strcmp": "==",
}  # fmt: skip
_FUNCTIONS = {
    "argmax": "max", "fmax": "max", "maximum": "max", "argmin": "min", "fmin": "min", "minimum": "min",
    "argsort": "sort", "cholesky": "chol", "count_nonzero": "sum", "nnz": "sum", "eigh": "eig", "eigvalsh": "eig",
}  # fmt: skip


def plain_form(term: Term) -> Term:
    """`term` with its outermost operation in the common form."""
    match term:
        case Term("operator", "'" | ".'", (operand,)) | Term(
            "call", "assert" | "reshape" | "repmat" | "tile", (operand, *_)
        ):
            return plain_form(operand)
        case Term("operator", "^" | ".^" | "**", (base, Term("number", "2"))):
            return _product(base, base)
        case Term("operator", "|", (_, Term("group", "[]") as fields)):
            return fields  # `struct | {"field": value}` sets a field of a copy
        case Term("operator", "+" | "/", parts) if _joins_text(term):
            return Term("group", parts=parts)
        case Term("operator", "+", (Term("call", "arange", (_,)) as counts, Term("number", "0.5") as half)):
            return Term("operator", "-", (counts, half))  # the midpoints, which from 1 are `(1:n) - 0.5`
        case Term("operator", symbol):
            return replace(term, label=_OPERATORS.get(symbol, symbol))
        case Term("call", name, (left, right, *_)) if name in _OPERATOR_CALLS:
            return Term("operator", _OPERATOR_CALLS[name], (left, right))
        case Term("call", "vecdot" | "vdot", (left, right, *_)) | Term("call", "einsum", (_, left, right)):
            return _call("sum", _product(left, right))
        case Term("call", "sum" | "min" | "max" as name, (inner, *axis)) if inner.label == name and _is_axis(axis):
            return plain_form(inner)  # one axis after another, where NumPy takes them together
        case Term("call", "clip", (value, low, high)):
            return _call("min", _call("max", value, low), high)
        case Term("call", "feval" | "partial", (Term("name", function), *arguments)):
            return _call(function, *arguments)
        case Term("call", name):
            return replace(term, label=_FUNCTIONS.get(name, name))
    return term


def _is_axis(arguments: list[Term]) -> bool:
    """As in `min(A, [], 2)`; a lone second argument would be another array."""
    return not arguments or arguments[0] == Term("group", "[]")


def _call(name: str, *arguments: Term) -> Term:
    return Term("call", name, arguments)


def _product(left: Term, right: Term) -> Term:
    return Term("operator", "*", (left, right))


def _joins_text(term: Term) -> bool:
    """Python joins strings and paths with operators, where MATLAB has brackets and `fullfile`."""
    return term.label in ("+", "/") and any(part == TEXT or _joins_text(part) for part in term.parts)
