"""`pyport train`: fit a model to all the samples, and save it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from pyport.cli import fitting
from pyport.cli.reading import refusing_bad_input, say, with_read_options


@with_read_options
def train(
    data: Annotated[
        Path, typer.Argument(help="A table, .mat file, image folder or zip, or 'orl'.", show_default=False)
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    seed: fitting.Seed = 0,
    model: fitting.Model = "network",
    pso: fitting.Pso = False,
    settings: fitting.Settings = None,
    jobs: fitting.Jobs = 1,
    scheduler: fitting.Scheduler = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Fit a model to your table or images, and save it for `predict`."""
    from pyport.experiments.datasets import load_dataset
    from pyport.readers import ReadOptions
    from pyport.report.outputs import OutputError, check_file_target, is_stream, write_texts

    with refusing_bad_input():
        samples = load_dataset(data, ReadOptions(**reading))

        from pyport.estimators.saving import is_model, save_model
        from pyport.experiments.models import Rules, choose_model, collapse_notes, rules_in_words
        from pyport.experiments.samples_kept import notes_on_samples_kept
        from pyport.experiments.splits import check_classes, lone_sample_notes
        from pyport.experiments.workers import workers

        check_file_target(output, is_model, "a pyport model", samples.files)
        check_classes(samples)
        choice = choose_model(model, samples, pso=pso, settings=settings or (), seed=seed, calibrate=True)
        say([f"{samples.source}: {samples}", *(f"  {note}" for note in (*samples.notes, *lone_sample_notes(samples)))])
        with workers(jobs, scheduler):
            fitted = choice.fit(samples.X, samples.labels)
        try:
            if is_stream(output):  # Saving replaces its target, which must not happen to /dev/null.
                with TemporaryDirectory(prefix="pyport-model-") as scratch:
                    save_model(fitted, Path(scratch, "model"), samples.layout)
                    write_texts({output: Path(scratch, "model").read_bytes()})
            else:
                save_model(fitted, output, samples.layout)
        except OSError as error:
            raise OutputError(f"Cannot write {output}: {error.strerror}.") from error
        rules = Rules.of(fitted)
        facts = choice.facts | ({"Rules": rules_in_words([rules])} if rules else {})
        say([f"{heading}: {text}" for heading, text in facts.items()])
        say([*collapse_notes(choice, [rules]), *notes_on_samples_kept(fitted, samples.X, samples.labels)])
        say([f"Saved to {output}"])
