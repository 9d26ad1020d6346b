"""Source code as coloured HTML."""

from itertools import pairwise
from typing import Literal

from markupsafe import Markup, escape
from pygments.lexers.matlab import OctaveLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

Language = Literal["matlab", "python"]
_CLASSES = {Comment: "c", Keyword: "k", Operator.Word: "k", String: "s", Number: "n"}


def highlight(code: str, language: Language) -> Markup:
    """Escaped HTML, to go inside <pre> or <code>."""
    # Pygments' MATLAB lexer takes the second row of `[1 2; 3 4]` for a command.
    lexer = (OctaveLexer if language == "matlab" else PythonLexer)(stripnl=False)
    # In MATLAB, brackets after any other name may be an index.
    functions = Name.Builtin if language == "matlab" else Name
    tokens = [*lexer.get_tokens(code), (Name, "")]
    spans = (
        _span("b" if kind in functions and following.startswith("(") else _class_of(kind), text)
        for (kind, text), (_, following) in pairwise(tokens)
    )
    return Markup().join(spans).removesuffix("\n")


def _class_of(kind: _TokenType) -> str:
    return next((name for family, name in _CLASSES.items() if kind in family), "")


def _span(name: str, text: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format(name, text) if name and text.strip() else escape(text)
