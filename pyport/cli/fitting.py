"""The options that `evaluate` and `train` share."""

from typing import Annotated

import typer

_MODEL, _WORK = "The model", "Sharing the work"

Model = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="NAME",
        help="network (our version of the paper's), or its consequent type: constant, linear or quadratic. "
        "paper is the published face recogniser; eigenfaces (pca) and fisherfaces (lda) are the textbook's.",
        rich_help_panel=_MODEL,
    ),
]
Pso = Annotated[
    bool,
    typer.Option("--pso", help="Tune learning rate, momentum and fuzzifier by particle swarm.", rich_help_panel=_MODEL),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Set a parameter of the estimator, such as n_rules=6. May be repeated.",
        show_default=False,
        rich_help_panel=_MODEL,
    ),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seed of every random draw.")]
Jobs = Annotated[
    int, typer.Option(min=-1, metavar="N", help="Processes to use; -1 is one a core.", rich_help_panel=_WORK)
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.", rich_help_panel=_WORK),
]
