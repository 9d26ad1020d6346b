"""`pyport predict`: label new rows or images with a saved model."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pyport.cli.reading import refusing_bad_input, say, with_read_options


@with_read_options
def predict(
    model: Annotated[Path, typer.Argument(help="A file written by `pyport train`.", show_default=False)],
    data: Annotated[
        list[Path], typer.Argument(help="Tables, .mat files, images, folders or zips.", show_default=False)
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the CSV here, not to the terminal.")
    ] = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Give each new row or image a label and a score, and say whether it is unfamiliar, as CSV."""
    from pyport.estimators.saving import read_model
    from pyport.readers import ReadOptions, read_like
    from pyport.report.outputs import check_file_target, write_texts
    from pyport.report.ownership import is_predictions
    from pyport.report.predictions import as_csv, remarks

    with refusing_bad_input():
        saved = read_model(model)
        batches = [read_like(path, saved.layout, ReadOptions(**reading)) for path in data]
        if output:
            inputs = [model, *(file for samples in batches for file in samples.files)]
            check_file_target(output, is_predictions, "a table of predictions that pyport wrote", inputs)
        say((note for samples in batches for note in samples.notes), aside=True)
        predicted = [(samples, saved.predict(samples)) for samples in batches]
        text = as_csv(predicted)
        if output:
            write_texts({output: text})
        else:
            typer.echo(text.encode(), nl=False)  # UTF-8 whatever the locale, as in the file
        say(remarks(saved, predicted), aside=True)
