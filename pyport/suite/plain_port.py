"""A script's port with no harness and no output, for running it thousands of times."""

import ast
from collections.abc import Callable, Collection
from typing import Any

_OUTPUT = ("plt.", "print(", "import matplotlib")


def arithmetic_of(source: str, inputs: Collection[str] = ()) -> Callable[..., dict[str, Any]]:
    """A function from the named inputs to the script's variables. Each input stands in for its first assignment."""
    tree = ast.parse(source)
    tree.body = [statement for statement in tree.body if not ast.unparse(statement).startswith(_OUTPUT)]
    for name in inputs:
        tree.body.remove(next(s for s in tree.body if isinstance(s, ast.Assign) and ast.unparse(s.targets[0]) == name))
    code = compile(tree, "<port>", "exec")

    def run(**variables: Any) -> dict[str, Any]:
        exec(code, variables)
        return variables

    return run
