"""The `pyport` command. Each module here imports the slow libraries inside its function, so `--help` is quick."""

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def pyport() -> None:
    """Check a Python port against its MATLAB original, step by step."""


def main() -> None:
    app()
