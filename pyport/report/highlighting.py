"""Source code as coloured HTML."""

from typing import Literal

from markupsafe import Markup, escape
from pygments.lexers.matlab import MatlabLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

Language = Literal["matlab", "python"]
_CLASSES = {Comment: "c", Keyword: "k", Operator.Word: "k", String: "s", Number: "n", Name.Builtin: "b"}


def highlight(code: str, language: Language) -> Markup:
    """Escaped HTML, to go inside <pre> or <code>."""
    lexer = (MatlabLexer if language == "matlab" else PythonLexer)(stripnl=False)
    tokens = list(lexer.get_tokens(code))
    tokens[-1] = (tokens[-1][0], tokens[-1][1].removesuffix("\n"))
    return Markup().join(_span(kind, text) for kind, text in tokens)


def _span(kind: _TokenType, text: str) -> Markup:
    name = next((name for family, name in _CLASSES.items() if kind in family), None)
    return Markup('<span class="{}">{}</span>').format(name, text) if name else escape(text)
