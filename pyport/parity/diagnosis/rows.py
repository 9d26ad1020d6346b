"""A row for each statement of the reference: its partner in the port, and how the two compare."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyport.parity.compare.measure import AS_IT_IS, LIST, Difference, Leeway, measure
from pyport.parity.compare.outcome import Outcome
from pyport.parity.compare.variables import may_be_noise
from pyport.parity.diagnosis.evidence import (
    AFTER_CORRECTION,
    as_shown,
    evidence_at,
    iteration_of,
    kept,
    part_of,
    shown_by_itself,
)
from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.session import Change
from pyport.parity.result import Divergence, Row, Sample
from pyport.parity.source.model import Site
from pyport.parity.values import AT_ONCE, NEAR
from pyport.parity.verdict.judgement import Judgement
from pyport.parity.verdict.noise import Ruling

_FIRST_SAMPLES = 3
_ROW_SAMPLE_SIZE = 20_000
"""A row keeps the values of its first executions and of its worst, if they have no more elements than this."""


def rows_of(judgement: Judgement, divergences: list[Divergence]) -> list[Row]:
    links, flow = _links(judgement), judgement.session.ending.flow
    rulings = {
        link.theirs.site: ruling
        for change, ruling in judgement.rulings.items()
        if isinstance(change, Change)
        for link in change.links
    }
    rows: dict[tuple[Site, str], Row] = {}
    for track in judgement.session.tracks:
        is_input = track.name in judgement.session.trace.inputs_used and track.site in flow.writers("", track.name)[:1]
        if (
            track.site.kind == "assign"
            and not is_input
            and "loop end" not in track.site.flags
            and (track.site, track.name) not in rows
        ):
            row = rows[track.site, track.name] = Row(
                track.name, "assign", track.site.location, None, track.site.stage, "not compared"
            )
            if link := links.get((track.site, track.name)):
                _fill(row, link, rulings.get(link.theirs.site), judgement)
    for outcome in judgement.last.results:
        if outcome.site and outcome.kind in ("print", "plot", "file"):
            rows[outcome.site, outcome.name] = _of_outcome(outcome, judgement)
    for outcome in judgement.last.doubts:
        if outcome.site and outcome not in judgement.rulings and (outcome.site, outcome.name) in rows:
            rows[outcome.site, outcome.name].status = "inconclusive"
    doubted = {(doubt.matlab, doubt.subject) for doubt in judgement.doubts}
    for row in rows.values():
        if row.status == "match" and (row.matlab, row.variable) in doubted:
            row.status = "inconclusive"
    ordered = [row for _, row in sorted(rows.items(), key=lambda each: each[0][0].id)]
    for divergence in divergences:
        _mark(ordered, divergence, judgement)
    for row in ordered:
        row.given_reference_inputs &= row.status == "match"
    return ordered


def _links(judgement: Judgement) -> dict[tuple[Site, str], Link]:
    """Each statement's best link: to the statement that was given its values, or that has them all."""
    run, flow = judgement.last, judgement.session.ending.flow
    made = [
        run.now(link) or link
        for change in run.changes
        if change in judgement.mistakes or not change.rounding_only
        for link in change.links
    ]
    partners = [link for track, link in run.marks.partners.items() if track is link.theirs]
    shared = [links[0] for links in run.marks.links.values() if links and links[0].are_namesakes]
    sound = [
        link
        for link in (*partners, *shared)
        if link.is_complete
        or (link.regrouped == OTHER_CALLS and link.share > 0.5)
        or (run.is_partial and link.reach == len(link.errors))
    ]
    links: dict[tuple[Site, str], Link] = {}
    for link in (
        *made,
        *sorted(sound, key=lambda each: ("loop end" in each.theirs.site.flags, each.theirs.aspect != "part")),
    ):
        for site in link.theirs.sites:
            links.setdefault((flow.writing(site), link.theirs.name), link)
    return links


def _fill(row: Row, link: Link, ruling: Ruling | None, judgement: Judgement) -> None:
    errors = link.errors if link.regrouped != OTHER_CALLS else np.where(link.errors > NEAR, 0, link.errors)
    positions = np.arange(len(errors)) if link.regrouped else link.common[0]
    row.python, row.steps = link.ours.site.location, max(len(errors), 1)
    row.python_variable, row.given_reference_inputs = link.ours.name, _differs_by_itself(link, judgement)
    row.status = "inconclusive" if ruling and ruling.outcome == "inconclusive" else "match"
    row.tolerance = (
        ruling.tolerance if ruling and ruling.tolerance else max(AT_ONCE, judgement.session.options.rtol or 0)
    )
    is_wrong = bool(ruling and ruling.outcome == "mistake")
    if is_wrong and not link.is_complete:
        # It may follow from another mistake, and so have no divergence of its own.
        row.status = "diverged"
    chosen = [
        *positions[:_FIRST_SAMPLES],
        *positions[[np.argmax(errors)] if len(errors) else []],
        *[link.first_wrong] * is_wrong,
    ]
    for at in sorted(set(map(int, chosen))):
        difference, sample = _sample(link, at, is_wrong, judgement)
        # A wrong statement's other passes may be off by no more than its rounding.
        if ruling and at != link.first_wrong and sample.error <= ruling.tolerance:
            sample = replace(sample, agrees=True)
        if link.regrouped != OTHER_CALLS or difference.is_near or is_wrong:
            row.samples.append(sample)
            row.error = max(row.error, sample.error)
            row.allowances += [
                each
                for each in (difference.container, difference.form.name, link.regrouped)
                if each and each not in row.allowances
            ]
    if link.ours.site.id in judgement.last.record.listed and LIST not in row.allowances:
        row.allowances.append(LIST)
    if not ruling and row.error > row.tolerance:
        row.allowances.append("an intermediate that carries the rounding of the statements before it")
    if ruling and ruling.outcome == "passes":
        row.error = ruling.error or row.error
        row.samples = [replace(each, error=min(each.error, row.error)) for each in row.samples]
        row.allowances.append(
            "rounding noise on both sides; its error is given on the scale of its operands"
            if ruling.error
            else "within the rounding noise measured at this statement"
        )


def _differs_by_itself(link: Link, judgement: Judgement) -> bool:
    """Whether the port's statement has other values when nothing before it is put right."""
    ours, free = link.ours, judgement.session.free
    own = free.tracks.get(ours.slot)
    if own is ours or not judgement.last.changes:
        return False
    if own is None:
        return not free.record.counts[ours.site.id]
    held = {count: at for at, count in enumerate(own.counts)}
    shared = [(at, held[count]) for at, count in enumerate(ours.counts) if count in held]
    differences = (
        measure(ours.values[at], own.values[own_at], Leeway((AS_IT_IS,)))
        for at, own_at in (*shared[:_FIRST_SAMPLES], *shared[-1:])
    )
    if judgement.mistakes:
        return any(not each.agrees for each in differences)
    # Only last digits were put right. That is worth telling where they grow, but not of a zero that has no others.
    return any(not each.is_near and not may_be_noise(each) for each in differences)


def _sample(link: Link, at: int, is_wrong: bool, judgement: Judgement) -> tuple[Difference, Sample]:
    difference, reference, port, adjusted, label = evidence_at(link, at, judgement.session)
    reference, port, adjusted = (kept(each, _ROW_SAMPLE_SIZE) for each in (reference, port, adjusted))
    iteration, agrees = (
        iteration_of(link.theirs.steps[at], judgement.session.trace.sites),
        difference.agrees or not is_wrong,
    )
    return difference, Sample(
        iteration, reference, port, difference.error, agrees, adjusted, label, part_of(link.theirs, at)
    )


def _of_outcome(outcome: Outcome, judgement: Judgement) -> Row:
    assert outcome.site
    row = Row(outcome.name, outcome.kind, outcome.site.location, None, outcome.site.stage, "not compared")  # type: ignore[arg-type]
    if outcome.status in ("missing", "in doubt") and outcome not in judgement.rulings:
        row.status, row.python = "inconclusive", outcome.port_site.location if outcome.port_site else None
    elif outcome.status != "left out" and outcome.port_site:
        ruling = judgement.rulings.get(outcome, Ruling("passes"))
        row.python, row.steps = outcome.port_site.location, outcome.executions
        row.status = {"passes": "match", "mistake": "diverged", "inconclusive": "inconclusive"}[ruling.outcome]  # type: ignore[assignment]
        free = next((each for each in judgement.session.free.results if each.key == outcome.key), None)
        row.given_reference_inputs = outcome.is_settled and not (free and free.is_settled)
        row.samples = list(_shown_samples(outcome, row, judgement))
        if outcome.difference:
            row.error, row.tolerance = (
                ruling.error or outcome.difference.error,
                ruling.tolerance or outcome.difference.tolerance,
            )
            row.allowances = [outcome.difference.container] * bool(
                outcome.difference.container and outcome.kind == "plot"
            )
    return row


def _shown_samples(outcome: Outcome, row: Row, judgement: Judgement) -> Iterator[Sample]:
    session, last = judgement.session, as_shown(outcome)
    alone = next((each for each in session.alone.results if each.key == outcome.key), None)
    own = as_shown(alone) if alone else None
    # Where it is how often or in which order something is shown that is wrong, the numbers are no evidence.
    if not last or not alone or not own or own.reference is None or (last.agrees and row.status == "diverged"):
        return
    step, reference, port = alone.step, own.reference, shown_by_itself(outcome, alone, session)
    if port is None or isinstance(port, str):
        step, reference = outcome.step, last.reference
    is_adjusted = row.given_reference_inputs and step is outcome.step and measure(reference, last.reference).agrees
    yield Sample(
        iteration_of(step, session.trace.sites),
        kept(reference, _ROW_SAMPLE_SIZE),
        kept(port, _ROW_SAMPLE_SIZE),
        last.error,
        row.status == "match" or last.agrees,
        kept(last.port, _ROW_SAMPLE_SIZE) if is_adjusted else None,
        AFTER_CORRECTION if is_adjusted else "",
    )


def _mark(rows: list[Row], divergence: Divergence, judgement: Judgement) -> None:
    """Give each divergence its row, and make one for a header, which has none otherwise."""
    same_line = [row for row in rows if row.matlab == divergence.matlab]
    row = next((each for each in same_line if each.variable == divergence.path), next(iter(same_line), None))
    if row is None:
        stage = next((site.stage for site in judgement.session.trace.sites if site.location == divergence.matlab), "")
        row = Row(
            divergence.path,
            "control" if divergence.kind == "control" else "assign",
            divergence.matlab,
            None,
            stage,
            "diverged",
        )
        later = (
            at
            for at, each in enumerate(rows)
            if each.matlab.file == row.matlab.file and each.matlab.line > row.matlab.line
        )
        rows.insert(next(later, len(rows)), row)
    row.status, row.python, row.steps = "diverged", divergence.python, max(row.steps, 1)
    row.error = max(row.error, divergence.error)
    row.tolerance = divergence.tolerance if divergence.element_values else row.tolerance
    has_values = divergence.reference is not None or divergence.port is not None
    # Where no line was proved, the values are those of a later result.
    are_its_own = divergence.proved or row.variable == divergence.path
    is_its_kind = divergence.kind != "control" or row.kind == "control"
    if has_values and are_its_own and is_its_kind and all(each.agrees for each in row.samples):
        row.samples.append(
            Sample(
                divergence.iteration,
                divergence.reference,
                divergence.port,
                divergence.error,
                False,
                divergence.adjusted,
                divergence.adjustment,
            )
        )
