"""A MATLAB expression in Python, with the port's own names. It is only a guess: whatever comes of it is tried."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyport.parity.fixes.statement import enclosed, past, shifted, whole_number
from pyport.parity.source.model import Expression

UNKNOWN = "_unknown"
"""Starts the name of a call that has no translation, whose arguments can still be used."""

Shape = tuple[bool, bool]
"""Whether a MATLAB value has several rows, and several columns. The port is taken to hold a vector as 1-D."""
SCALAR, ROW, COLUMN, MATRIX = (False, False), (False, True), (True, False), (True, True)


class Term(NamedTuple):
    text: str
    shape: Shape = SCALAR
    is_mask: bool = False
    is_complex: bool = False
    is_function: bool = False

    @property
    def atom(self) -> str:
        return enclosed(self.text)


_SIGNS = {".*": "*", "./": "/", ".^": "**", "^": "**", "~=": "!=", "&&": "and", "||": "or"}
_MASKING = {"<", "<=", ">", ">=", "==", "~=", "!=", "&", "|", "&&", "||"}
_CONSTANTS = {
    "pi": "np.pi", "Inf": "np.inf", "inf": "np.inf", "NaN": "np.nan", "nan": "np.nan", "true": "True",
    "false": "False", "eps": "np.finfo(float).eps", "i": "1j", "j": "1j",
}  # fmt: skip
_SAME_NAME = "sin cos tan sinh cosh tanh exp log log2 log10 log1p sqrt abs sign floor ceil real imag conj angle hypot"
_ELEMENTWISE = {name: f"np.{name}({{all}})" for name in f"{_SAME_NAME} isnan isinf isfinite deg2rad rad2deg".split()}
_ELEMENTWISE |= {f"a{name}": f"np.arc{name}({{all}})" for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")}
_ELEMENTWISE |= {f"{name}d": f"np.{name}(np.deg2rad({{all}}))" for name in ("sin", "cos", "tan")}
_ELEMENTWISE |= {f"a{name}d": f"np.rad2deg(np.arc{name}({{all}}))" for name in ("sin", "cos", "tan", "tan2")}
_ELEMENTWISE |= {
    "fix": "np.trunc({all})", "rem": "np.fmod({all})", "mod": "{0} % {1}", "double": "{0}", "power": "{0} ** {1}",
    "round": "np.trunc({0} + np.copysign(0.5, {0}))", "inv": "np.linalg.inv({all})", "pinv": "np.linalg.pinv({all})",
    "triu": "np.triu({all})", "tril": "np.tril({all})", "cross": "np.cross({all})", "kron": "np.kron({all})",
    "fliplr": "np.flip({all}, -1)", "flipud": "np.flip({all}, 0)", "fftshift": "np.fft.fftshift({all})",
    "ifftshift": "np.fft.ifftshift({all})", "fft2": "np.fft.fft2({all})", "ifft2": "np.fft.ifft2({all})",
    "fft": "np.fft.fft({all})", "ifft": "np.fft.ifft({all})", "polyval": "np.polyval({all})",
    "conv": "np.convolve({all})", "unwrap": "np.unwrap({all})", "diff": "np.diff({all})", "squeeze": "{0}",
    "circshift": "np.roll({all}, 0)", "gradient": "np.gradient({all})", "full": "{0}", "logical": "{0} != 0",
}  # fmt: skip
_OF_ONE_SHAPE = {
    SCALAR: {
        "numel": "np.size({all})", "det": "np.linalg.det({all})", "trace": "np.trace({all})",
        "nnz": "np.count_nonzero({all})", "dot": "np.vdot({all})", "isempty": "np.size({all}) == 0",
        "rank": "np.linalg.matrix_rank({all})", "norm": "np.linalg.norm({all})", "trapz": "np.trapezoid({reversed})",
    },
    ROW: {
        "linspace": "np.linspace({all})", "logspace": "np.logspace({all})", "polyfit": "np.polyfit({all})",
        "unique": "np.unique({all})", "find": "np.flatnonzero({all}) + 1",
    },
    MATRIX: {"eye": "np.eye({all})", "cov": "np.cov({all}, rowvar=False)"},
}  # fmt: skip
_REDUCTIONS = ("sum", "mean", "median", "prod", "max", "min", "any", "all", "std", "var")
_RUNNING = ("cumsum", "cumprod", "sort")


class Translator:
    """`lookup` gives what the port holds for a MATLAB variable or function, in MATLAB's numbering."""

    def __init__(self, lookup: Callable[[str], Term | None]) -> None:
        self.lookup, self._ends = lookup, list[str]()

    def term(self, node: Expression) -> Term:
        try:
            term = getattr(self, f"_{node.kind}", self._unknown)(node)
            return term._replace(text=tidied(term.text))
        except (IndexError, ValueError, SyntaxError):
            # The tables know only each function's usual arguments.
            return self._unknown(node)

    def _unknown(self, node: Expression) -> Term:
        inside = [self.term(each) for each in node.children]
        name = re.sub(r"\W", "", node.text) if node.kind == "call" else ""
        return Term(f"{UNKNOWN}{name}({', '.join(each.text for each in inside)})", _broadcast(inside))

    def _name(self, node: Expression) -> Term:
        field = node.text.partition(".")[2]
        return self.lookup(node.text) or Term(f"{UNKNOWN}()" + f".{field}" * bool(field))

    def _field(self, node: Expression) -> Term:
        return Term(f"{self.term(node.children[0]).atom}.{node.text}", MATRIX)

    def _number(self, node: Expression) -> Term:
        return Term(re.sub("[ij]$", "j", node.text))

    def _text(self, node: Expression) -> Term:
        return Term(repr(node.text))

    def _end(self, node: Expression) -> Term:
        return Term(self._ends[-1])

    def _lambda(self, node: Expression) -> Term:
        own = node.text.split(",")
        inner = Translator(lambda name: Term(name) if name in own else self.lookup(name))
        return Term(f"lambda {node.text}: {inner.term(node.children[0]).text}")

    def _range(self, node: Expression) -> Term:
        return Term(f"np.arange({self.bounds(node, 0)})", ROW)

    def bounds(self, node: Expression, offset: int) -> str:
        """The arguments of `range` for a:b or a:step:b, with each value `offset` lower."""
        start, *step, stop = (self.term(each) for each in node.children)
        first, last = shifted(start.text, -offset), shifted(stop.text, -offset)
        if not step:
            return f"{first}, {shifted(last, 1)}".removeprefix("0, ")
        if whole := _whole(step[0].text):
            return f"{first}, {shifted(last, 1 if whole > 0 else -1)}, {whole}"
        return f"{first}, {past(last, step[0].text)}, {step[0].text}"

    def _list(self, node: Expression) -> Term:
        items = [self.term(each) for each in node.children]
        shapes, texts = {each.shape for each in items}, ", ".join(each.text for each in items)
        if shapes <= {SCALAR}:
            return Term(f"np.array([{texts}])", ROW)
        if COLUMN in shapes and SCALAR not in shapes:
            return Term(f"np.column_stack([{texts}])", MATRIX)
        return Term(f"np.hstack([{texts}])", _broadcast(items))

    def _operator(self, node: Expression) -> Term:
        sign, terms = node.text, [self.term(each) for each in node.children]
        if len(terms) == 1:
            return _unary(sign, terms[0])
        left, right = terms
        is_complex = left.is_complex or right.is_complex
        if sign == "*" and SCALAR not in (left.shape, right.shape):
            is_outer = (left.shape, right.shape) == (COLUMN, ROW)
            text = f"np.outer({left.text}, {right.text})" if is_outer else f"{left.atom} @ {right.atom}"
            return Term(text, (left.shape[0], right.shape[1]), is_complex=is_complex)
        if sign == "\\":
            return Term(f"np.linalg.lstsq({left.text}, {right.text})[0]", (left.shape[1], right.shape[1]))
        if sign == "/" and right.shape == MATRIX:
            return Term(f"np.linalg.solve({right.atom}.T, {left.atom}.T).T", left.shape)
        if sign == "^" and left.shape == MATRIX:
            return Term(f"np.linalg.matrix_power({left.text}, {right.text})", MATRIX)
        shape = _broadcast(terms)
        if sign in "+-" and (step := _whole(right.text)):
            return Term(shifted(left.text, step if sign == "+" else -step), shape)
        texts = [each.atom + "[:, None]" * (shape == MATRIX and each.shape == COLUMN) for each in terms]
        return Term(f" {_SIGNS.get(sign, sign)} ".join(texts), shape, sign in _MASKING, is_complex)

    def _index(self, node: Expression) -> Term:
        array, subscripts = self.term(node.children[0]), node.children[1:]
        if array.is_function:
            return self._applied(array, subscripts)
        if array.text.endswith(" + 1"):
            # Positions that the port counts from 0.
            picked = self._picked(array._replace(text=shifted(array.text, -1)), subscripts)
            return picked._replace(text=shifted(picked.text, 1))
        return self._picked(array, subscripts)

    def _picked(self, array: Term, subscripts: Sequence[Expression]) -> Term:
        if [each.kind for each in subscripts] == ["all"]:
            return array._replace(text=array.atom + '.ravel(order="F")' * (array.shape == MATRIX), shape=COLUMN)
        if len(subscripts) == 1 and array.shape == MATRIX:
            picked = self._subscript(subscripts[0], f"{array.atom}.size")
            text = f".T[{picked.atom}.T]" if picked.is_mask else f'.ravel(order="F")[{picked.text}]'
            return array._replace(text=array.atom + text, shape=SCALAR if picked.shape == SCALAR else COLUMN)
        lengths = [f"{array.atom}.shape[{axis}]" if axis else f"len({array.text})" for axis in range(len(subscripts))]
        parts = list(map(self._subscript, subscripts, lengths))
        several = [each.shape != SCALAR for each in parts]
        shape = (several[0], any(several[1:])) if len(parts) > 1 else array.shape if several[0] else SCALAR
        if len(parts) == 2 and array.text.endswith(".T") and not all(several):
            array, parts = array._replace(text=array.text.removesuffix(".T")), parts[::-1]
        texts = ", ".join(each.text for each in parts).removesuffix(", :")
        is_block = sum(each.shape != SCALAR and ":" not in each.text for each in parts) == 2
        return array._replace(text=f"{array.atom}[{f'np.ix_({texts})' if is_block else texts}]", shape=shape)

    def _subscript(self, node: Expression, length: str) -> Term:
        if node.kind == "all":
            return Term(":", ROW)
        self._ends.append(length)
        try:
            terms = [self.term(each) for each in (node.children if node.kind == "range" else [node])]
        finally:
            self._ends.pop()

        def from_the_end(text: str) -> str:
            text = text.replace(" / ", " // ") if "np." not in text else text
            return re.sub(rf"^{re.escape(length)} - (\d+)$", r"-\1", text)

        if node.kind != "range":
            return terms[0] if terms[0].is_mask else terms[0]._replace(text=from_the_end(shifted(terms[0].text, -1)))
        start, *step, stop = (each.text for each in terms)
        if step and step[0].startswith("-"):
            stop = "" if stop == "1" else shifted(stop, -2)
        ends = ["" if start == "1" else from_the_end(shifted(start, -1)), "" if stop == length else from_the_end(stop)]
        return Term(":".join([*ends, *step]), ROW)

    def _applied(self, function: Term, arguments: Sequence[Expression]) -> Term:
        terms = [self.term(each) for each in arguments]
        return Term(f"{function.atom}({', '.join(each.text for each in terms)})", _broadcast(terms))

    def _call(self, node: Expression) -> Term:
        name, terms = node.text, [self.term(each) for each in node.children]
        if (own := self.lookup(name)) and own.is_function:
            return self._applied(own, node.children)
        if not terms:
            return Term(_CONSTANTS.get(name, f"{UNKNOWN}()"))
        if name in ("max", "min") and len(terms) == 2:
            return Term(_filled(f"np.f{name}({{all}})", terms), _broadcast(terms))
        if name in (*_REDUCTIONS, *_RUNNING):
            return _reduced(name, terms)
        if name in _ELEMENTWISE:
            text = _filled(_ELEMENTWISE[name], terms)
            # One rounded number is most often a count, which Python wants as an int.
            is_count = name in ("round", "fix", "floor", "ceil") and terms[0].shape == SCALAR
            text = f"int({text.removeprefix('np.trunc')})" if is_count else text
            return Term(text, _broadcast(terms), name.startswith("is"))
        for shape, templates in _OF_ONE_SHAPE.items():
            if name in templates:
                is_spectral = name == "norm" and [each.shape for each in terms] == [MATRIX]
                return Term(_filled(templates[name], terms + [Term("2")] * is_spectral), shape)
        return _of_sizes(name, terms) or self._unknown(node)


def _unary(sign: str, term: Term) -> Term:
    if sign in ("'", ".'"):
        text = term.atom + ".conj()" * (term.is_complex and sign == "'") + ".T" * (term.shape == MATRIX)
        return term._replace(text=text, shape=(term.shape[1], term.shape[0]))
    if sign in "~!":
        return Term(f"~{term.atom}" if term.is_mask and any(term.shape) else f"{term.atom} == 0", term.shape, True)
    return term._replace(text=sign + term.atom)


def _reduced(name: str, terms: list[Term]) -> Term:
    array, *options = terms
    ddof = ", ddof=1" * (name in ("std", "var") and [each.text for each in options[:1]] != ["1"])
    options = options[name in ("std", "var", "max", "min") :]
    words = {each.text.strip("'") for each in options}
    if "descend" in words:
        return Term(f"-np.sort(-{array.atom}, axis=0)", array.shape)
    axis = (_whole(options[0].text) or 1) - 1 if options else 0
    has_axis = array.shape == MATRIX and "all" not in words
    text = f"np.{'nan' * ('omitnan' in words)}{name}({array.text}{f', axis={axis}' * has_axis}{ddof})"
    return Term(text, array.shape if name in _RUNNING else (COLUMN if axis else ROW) if has_axis else SCALAR)


def _of_sizes(name: str, terms: list[Term]) -> Term | None:
    first, sizes = terms[0], [each.text for each in terms]
    if name == "length":
        return Term(f"max({first.atom}.shape)" if first.shape == MATRIX else f"len({first.text})")
    if name == "size" and len(terms) == 2:
        return Term(f"{first.atom}.shape[{shifted(sizes[1], -1)}]" if first.shape == MATRIX else f"len({first.text})")
    if name == "diag":
        return Term(_filled("np.diag({all})", terms), COLUMN if first.shape == MATRIX else MATRIX)
    if name == "reshape":
        lengths = ", ".join(sizes[1:]).replace("np.array([])", "-1")
        return Term(f'{first.atom}.reshape({lengths}, order="F")', MATRIX)
    if name in ("zeros", "ones"):
        sizes *= 2 if len(sizes) == 1 and first.shape == SCALAR else 1
        lengths = ", ".join(each for each in sizes if each != "1")
        return Term(f"np.{name}(({lengths}))", (sizes[0] != "1", sizes[-1] != "1"))
    return None


def _filled(template: str, terms: list[Term]) -> str:
    texts = [each.text for each in terms]
    return template.format(*(each.atom for each in terms), all=", ".join(texts), reversed=", ".join(texts[::-1]))


def _broadcast(terms: Sequence[Term]) -> Shape:
    return any(each.shape[0] for each in terms), any(each.shape[1] for each in terms)


def _whole(text: str) -> int | None:
    return whole_number(ast.parse(text, mode="eval").body)


def tidied(text: str) -> str:
    """Without needless parentheses, and with numbers as a person writes them."""
    return re.sub(r"(?<=\de-)0", "", ast.unparse(ast.parse(text, mode="eval")))
