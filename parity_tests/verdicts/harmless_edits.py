"""Edits of a port that change nothing which it computes."""

import ast
import re

from parity_tests.parity.respelling import without_names

SUGGESTIVE = ("rise_time", "background", "precision", "now_or_never", "timer_count", "rounded", "perf_counter_x")


def with_suggestive_names(text):
    """Names that look like a clock's or a rounding's."""
    return re.sub(r"\bq(\d+)z\b", lambda name: f"{SUGGESTIVE[int(name[1]) % 7]}_{name[1]}", without_names(text, seed=2))


def with_unused_constants(text, numbers):
    return "".join(f"CONSTANT_{at} = {number!r}\n" for at, number in enumerate([*numbers, "a"])) + text


def with_reworded_labels(text):
    """Each word that a print or a legend shows, with its letters moved on by 13."""
    tree = ast.parse(text)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in (each for each in calls if ast.unparse(each.func).rpartition(".")[2] in ("print", "legend")):
        for argument in call.args:
            for label in _labels_in(argument):
                label.value = re.sub(
                    r"(?<![%{.\d:])\b[a-zA-Z]{2,}", lambda word: word[0].translate(_MOVED), label.value
                )
    return ast.unparse(tree) + "\n"


_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_MOVED = str.maketrans(_LETTERS + _LETTERS.upper(), 2 * (_LETTERS[13:] + _LETTERS[:13]))


def _labels_in(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.JoinedStr | ast.List):
        for part in node.values if isinstance(node, ast.JoinedStr) else node.elts:
            yield from _labels_in(part)
    elif isinstance(node, ast.BinOp):
        yield from _labels_in(node.left)


def with_one_more_reader(text):
    """A last line that reads the last variable which the script assigns."""
    statements = (each for each in ast.parse(text).body if isinstance(each, ast.Assign))
    names = [target.id for each in statements for target in each.targets if isinstance(target, ast.Name)]
    return f"{text}\nits_kind = type({names[-1]}).__name__\n" if names else text


def inside_main(text):
    """The script as the body of a function, below three constants."""
    tree = ast.parse(text)
    if (
        any(isinstance(node, ast.Global | ast.Nonlocal | ast.ClassDef) for node in ast.walk(tree))
        or "globals()" in text
    ):
        return text
    imports = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    main = ast.parse("DPI = 300\nSEED = 7\nTITLE = 'a'\ndef main():\n    pass\nmain()").body
    main[3].body = [each for each in tree.body if each not in imports] or main[3].body
    return ast.unparse(ast.Module([*imports, *main], [])) + "\n"


EDITS = {
    "suggestive names": with_suggestive_names,
    "unused constants": lambda text: with_unused_constants(text, [0, 1, 2, 3, 4, 17, 260, 4.25, 8.5]),
    "reworded labels": with_reworded_labels,
    "one more reader": with_one_more_reader,
    "inside main": inside_main,
}
