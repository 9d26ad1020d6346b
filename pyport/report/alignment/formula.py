"""A statement's formula, written so that a faithful translation gives the same text.

It keeps the variables, the arithmetic with its constants, and the functions that compute. It drops what the languages
must say differently: transposes, reshaping, casts, axis arguments, and the 1 by which their indices differ. Those are
left to the comparison of values.
"""

from dataclasses import dataclass, replace

from pyport.report.alignment.idioms import plain_form
from pyport.report.alignment.statement import Statement, Term

_COMPUTING = {
    "abs", "all", "any", "ceil", "chol", "cos", "cov", "cumsum", "det", "diag", "eig", "exp", "eye", "floor", "inv",
    "log", "max", "mean", "median", "min", "norm", "pinv", "prod", "qr", "round", "sign", "sin", "sort", "sqrt", "std",
    "sum", "svd", "trace", "unique", "var",
}  # fmt: skip
_RANGES = {"range", "arange", "slice"}


@dataclass(frozen=True)
class Formulas:
    """The formulas of one pair of files. `functions` are the project's own, which both sides must call alike."""

    variables: frozenset[str]
    counters: frozenset[str]
    functions: frozenset[str]
    in_subscript: bool = False

    def of(self, statement: Statement) -> str:
        written = replace(self, in_subscript=True).text(statement.target)
        return f"{written} = {self.text(statement.value)}" if written else self.text(statement.value)

    def text(self, term: Term) -> str:
        return ", ".join(sorted(self.pieces(term)))

    def pieces(self, term: Term) -> set[str]:
        term = plain_form(term)
        if term.kind == "operator":
            return self.operation(term)
        is_variable = term.kind in ("name", "call") and term.label in self.variables
        subscripts = is_variable or term.kind == "index" or term.label in _RANGES
        inner = replace(self, in_subscript=True) if subscripts else self
        pieces = {piece for part in term.parts for piece in inner.pieces(part)}
        if is_variable:
            return {term.label, *pieces}
        if term.kind == "call" and (term.label in _COMPUTING or term.label in self.functions):
            return {f"{term.label}({', '.join(sorted(pieces))})"}
        return pieces

    def operation(self, term: Term) -> set[str]:
        if term.label == "*":
            return {f"({' * '.join(map(self.operand, _factors(term)))})"}
        if len(term.parts) == 1:
            operand = self.text(term.parts[0])
            return {term.label + operand} if operand else set()
        left, right = map(self.operand, term.parts)
        if term.label in ("+", "-"):
            if self.in_subscript and not left:
                return self.pieces(term.parts[1])  # `end - k`, which Python writes with a negative index
            if (self.in_subscript and right.isdigit()) or (left in self.counters and right == "1"):
                return self.pieces(term.parts[0])
        return {f"({left} {term.label} {right})"}

    def operand(self, term: Term) -> str:
        match term:
            case Term("number", digits):
                return digits if digits[-1] in "ij" else f"{float(digits):.15g}"
            case Term("operator", "-", (Term("number") as number,)):
                return "-" + self.operand(number)
        return self.text(term)


def _factors(term: Term) -> list[Term]:
    """`n * a' * b` groups from the left, and `n * np.outer(a, b)` from the right."""
    term = plain_form(term)
    return [factor for part in term.parts for factor in _factors(part)] if term.label == "*" else [term]
