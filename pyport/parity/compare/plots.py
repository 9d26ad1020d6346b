"""Compare plots by what they show, whichever function drew it and in however many calls."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pyport.parity.compare.appearance import UNSEEN, drawn_otherwise, named_otherwise
from pyport.parity.compare.drawings import Drawing, Panel, drawings_of
from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import AS_IT_IS, Difference, Leeway, measure
from pyport.parity.compare.outcome import Options, Outcome, line_of
from pyport.parity.compare.panels import drawings_in
from pyport.parity.compare.same_points import LOOK_AHEAD, as_curves, as_points
from pyport.parity.result import Setting
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.values import is_numeric, plain

_REARRANGED = "the same points, in other calls or another order"
_FROM_ZERO = "x counted from 0"


class _Partner(NamedTuple):
    drawing: Drawing
    difference: Difference


class Plots:
    """`partners` has the port's drawing for each of the reference's that it shows, and `spare` the port's others."""

    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options) -> None:
        self.reference, self.options = reference, options
        self.leeway = Leeway((AS_IT_IS,), max(UNSEEN, options.rtol or 0), one_scale=True)
        self.theirs = _reference_drawings(reference)
        self.ours = drawings_in((port.site_at(place), call, None) for place, call in port.record.plotted)
        self.partners: dict[Drawing, _Partner] = {}
        self.spare = list(self.ours)
        self.shifted: set[Panel] = set()
        self._pair()
        self.spare = [each for each in self.spare if not options.ignores_line(each.site)]

    @cached_property
    def _counterparts(self) -> dict[Drawing, Drawing]:
        return {theirs: partner.drawing for theirs, partner in self.partners.items()}

    @cached_property
    def _panels(self) -> set[Panel]:
        return {each.panel for each in self.theirs}

    def shows(self, value: Any) -> bool:
        parts = (part for each in self.ours for part in (*each.columns, each.matrix) if part is not None)
        return is_numeric(value) and value.size > 1 and any(measure(value, part, self.leeway).agrees for part in parts)

    def _pair(self) -> None:
        # A curve against 1, 2, 3 ... comes first. If the port counts from 0 there, so must its marks on that curve.
        in_turn = sorted(self.theirs, key=lambda each: not _has_counted_x(each))
        # Several figures may have the same series, so each is first looked for under its own title.
        for theirs in (each for each in in_turn if each.panel.title):
            self._pair_with(
                theirs, [each for each in self._spare_for(theirs) if each.panel.title == theirs.panel.title]
            )
        for theirs in (each for each in in_turn if each not in self.partners):
            self._pair_with(theirs, self._spare_for(theirs))
        unpaired = [each for each in self.theirs if each not in self.partners and each.panel not in self.shifted]
        for theirs, ours in list(as_points(unpaired, self.spare, self.leeway.rtol or 0)) if self.spare else ():
            self.partners[theirs] = _Partner(ours, Difference("", 0.0, theirs.shown, ours.shown, container=_REARRANGED))
            self.spare = [each for each in self.spare if each is not ours]

    def _pair_with(self, theirs: Drawing, ours: list[Drawing]) -> None:
        candidates = (_Partner(each, self._difference(theirs, each)) for each in ours)
        if partner := next((each for each in candidates if each.difference.agrees), None):
            self.partners[theirs] = partner
            self.spare.remove(partner.drawing)
            if partner.difference.container == _FROM_ZERO:
                self.shifted.add(theirs.panel)

    def _spare_for(self, theirs: Drawing) -> list[Drawing]:
        families = (theirs.family, _rule_of(theirs))
        is_solved = theirs.site.id in self.options.own_steps
        return [each for each in self.spare[:LOOK_AHEAD] if is_solved or each.family in families]

    def _difference(self, theirs: Drawing, ours: Drawing) -> Difference:
        if theirs.site.id in self.options.own_steps:
            return as_curves(theirs, ours)
        if ours.family != theirs.family:
            # A line from the bottom of the axes to the top, or across them.
            return measure(theirs.columns[ours.family == "yline"][0], ours.columns[0], self.leeway)
        if theirs.matrix is not None and ours.matrix is not None and not (theirs.columns and ours.columns):
            return min(_image_differences(theirs, ours, self.leeway), key=lambda each: not each.agrees)
        if len(theirs.columns) != len(ours.columns):
            return Difference("shape", np.inf, theirs.shown, ours.shown)
        return self._of_columns(theirs, ours)

    def _of_columns(self, theirs: Drawing, ours: Drawing) -> Difference:
        pairs, container = list(zip(theirs.columns, ours.columns, strict=True)), ""
        if len(pairs) == 2 and theirs.family == "points":
            their_x, our_x = pairs[0]
            # Left to itself MATLAB counts x from 1 and Matplotlib from 0, and grouped bars stand beside their places.
            if _has_counted_x(theirs) and theirs.function in ("bar", "barh") and _are_places_of_bars(our_x):
                del pairs[0]
            elif theirs.panel in self.shifted or (_has_counted_x(theirs) and our_x[:1].tolist() == [0]):
                pairs[0], container = (their_x - 1, our_x), _FROM_ZERO
        if theirs.family == "histogram" and not all(measure(*pair, self.leeway).agrees for pair in pairs):
            in_order = [(np.sort(one), np.sort(other)) for one, other in pairs]
            if all(measure(*pair, self.leeway).agrees for pair in in_order):
                pairs, container = in_order, _REARRANGED
        if theirs.detail is not None and ours.detail is not None:
            pairs.append((theirs.detail, ours.detail))
        leeway = replace(self.leeway, one_scale=not theirs.panel.perhaps_log_axes | theirs.panel.log_axes)
        differences = (measure(one, other, leeway) for one, other in reversed(pairs))
        return replace(max(differences, key=lambda each: (not each.agrees, each.error)), container=container)

    def compare(self) -> list[Outcome]:
        by_site: dict[Site, list[Drawing]] = defaultdict(list)
        for drawing in self.theirs:
            by_site[drawing.site].append(drawing)
        served = Counter(partner.drawing.site for partner in self.partners.values())
        outcomes = [*(self._outcome(drawings, served) for drawings in by_site.values()), *self._unread(by_site)]
        if all(each.is_settled for each in outcomes):
            outcomes += self._only_in_the_port()
        return [
            replace(each, rule="ignored", reason="ignored")
            if each.site and self.options.ignores_statement(each.site) and not self.options.still_counts(each)
            else each
            for each in outcomes
        ]

    def _outcome(self, drawings: list[Drawing], served: Counter[Site]) -> Outcome:
        site, found = drawings[0].site, [each for each in drawings if each in self.partners]
        missed = next((each for each in drawings if each not in self.partners), None)
        step = (missed or drawings[0]).step
        outcome = Outcome("plot", site.variable, "same-drawing", site, step=step, executions=len(drawings))
        if found:
            ours, difference = self.partners[found[0]]
            outcome = replace(outcome, port_site=ours.site, difference=difference)
        if missed and self._has_fewer_passes(drawings, outcome.port_site):
            return replace(outcome, rule="plot-differs", reason="The port draws this less often than the reference.")
        if missed:
            return self._of_missed(outcome, missed, drawings)
        extra = next((each for each in self.spare if each.site is outcome.port_site), None)
        if extra and (self.options.strict or (site.loops and extra.site.loops)) and served[extra.site] == len(found):
            return replace(outcome, rule="plot-differs", reason="The port draws this more often than the reference.")
        for drawing in found:
            ours = self.partners[drawing].drawing
            for reason in (*drawn_otherwise(drawing, ours), *self._placed_otherwise(drawing, ours)):
                return replace(outcome, rule="other-scale", reason=reason, port_site=ours.site)
            for rule, reason in named_otherwise(drawing, self._counterparts, self._panels):
                return replace(outcome, rule=rule, reason=reason, port_site=ours.site)
        return outcome

    @cached_property
    def _first_in_panel(self) -> dict[Panel, Drawing]:
        return {theirs.panel: theirs for theirs in reversed(self.theirs) if theirs in self.partners}

    @cached_property
    def _first_in_our_panel(self) -> dict[Panel, Drawing]:
        return {ours.panel: theirs for theirs, ours in reversed(self._counterparts.items())}

    def _placed_otherwise(self, theirs: Drawing, ours: Drawing) -> Iterator[str]:
        if self.partners[theirs].difference.container == _FROM_ZERO and _has_a_variable_for_x(theirs):
            yield "The reference gives x as 1, 2, 3 and so on, and the port's x starts at 0."
        other = self._first_in_our_panel.get(ours.panel, theirs).panel
        if other.place != theirs.panel.place and not (other.is_guessed or theirs.panel.is_guessed):
            yield "The reference draws this in axes of its own, and the port over another series."
        yield from self._grouped_otherwise(theirs, ours)

    def _grouped_otherwise(self, theirs: Drawing, ours: Drawing) -> Iterator[str]:
        """Series that are seen together in the reference must be so in the port."""
        first = self._first_in_panel[theirs.panel]
        our_first = self._counterparts[first]
        if first is theirs or theirs.panel.is_guessed:
            return
        if our_first is ours:
            if first.site is not theirs.site and not theirs.is_joined and ours.detail is None and len(theirs.shown) > 1:
                yield "The reference draws these points as a group of their own, and the port among the others."
            return
        if our_first.panel is not ours.panel:
            yield "The reference draws this beside another series. The port clears the axes first, or uses others."
        is_grouped = (
            theirs.function in ("bar", "barh") and first.step is theirs.step and not theirs.features["bases"].any()
        )
        if is_grouped and np.array_equal(our_first.columns[0], ours.columns[0]):
            yield "The reference draws these bars side by side, and the port one over the other."

    def _has_fewer_passes(self, drawings: list[Drawing], ours: Site | None) -> bool:
        """Whether both draw in a loop, and nothing else of the port's could stand for the last passes."""
        if (
            ours is None
            or not (ours.loops and drawings[0].site.loops)
            or any(each.site is not ours for each in self.spare)
        ):
            return False
        return sum(each.site is ours for each in self.ours) < len(drawings) and drawings[-1] not in self.partners

    def _of_missed(self, outcome: Outcome, missed: Drawing, drawings: list[Drawing]) -> Outcome:
        others = [
            _Partner(ours, self._difference(missed, ours))
            for ours in self.spare[:LOOK_AHEAD]
            if ours.family == missed.family
        ]
        reason = f"The port does not draw what the reference does at {missed.site.location}."
        if not others:
            has_earlier_passes = any(each in self.partners and each.step is not missed.step for each in drawings)
            if missed.site.loops and has_earlier_passes:
                return replace(
                    outcome, rule="plot-differs", reason="The port draws this less often than the reference."
                )
            lacking = Difference("shape", np.inf, missed.shown, np.zeros(0))
            # With no branch or loop round it and nothing drawn instead, no wrong value can be to blame.
            may_be_proved = missed.site.guards or missed.site.loops or self.spare
            rule = "plot-missing" if may_be_proved else "plot-left-out"
            return replace(outcome, rule=rule, difference=lacking, reason=reason)

        def unlikeness(other: _Partner) -> tuple[bool, bool, bool]:
            difference = other.difference
            return other.drawing.site is not outcome.port_site, not difference.is_near, difference.fault != "value"

        ours, difference = min(others, key=unlikeness)
        outcome = replace(outcome, port_site=ours.site, difference=difference)
        self.spare.remove(ours)
        if missed.matrix is not None and ours.matrix is not None and _is_upside_down(missed, ours, self.leeway):
            return replace(outcome, rule="image-upside-down", reason="The port draws this image the other way up.")
        if self._is_sure(missed, ours, difference):
            return replace(outcome, rule="plot-differs")
        return replace(outcome, rule="plot-missing", reason=reason)

    def _is_sure(self, theirs: Drawing, ours: Drawing, difference: Difference) -> bool:
        """By a label that both draw; or by their place, where both sides draw as many series of as many points."""
        has_same_title = bool(theirs.panel.title) and theirs.panel.title == ours.panel.title
        has_same_name = theirs.panel.legend.get(theirs, "") == ours.panel.legend.get(ours)
        is_in_its_place = len(self.theirs) == len(self.ours) and difference.fault == "value"
        return self.options.strict or has_same_title or has_same_name or is_in_its_place

    def _only_in_the_port(self) -> Iterator[Outcome]:
        """A series among the reference's own, or one that the reference has a statement for and chose not to draw."""
        shared = {partner.drawing.panel for partner in self.partners.values()}
        trace = self.reference.trace
        has_undrawn = any(site.variable in builtins.DRAWS_DATA and not trace.has_run(site) for site in trace.sites)
        extra = (each for each in self.spare if (each.panel in shared and _is_a_series(each)) or has_undrawn)
        for site in dict.fromkeys(each.site for each in extra if np.size(each.shown)):
            reason = f"The port draws something at {site.location} that the reference does not."
            yield Outcome(
                "plot", "plot", "plot-only-in-port", None, site, reason=reason, setting=Setting("ignore", line_of(site))
            )

    def _unread(self, read: dict[Site, list[Drawing]]) -> Iterator[Outcome]:
        """Calls that draw data in a way that is not read here, or that show the time."""
        steps = {step.site: step for step in self.reference.trace.plotted if step.site.variable in builtins.DRAWS_DATA}
        for site in dict.fromkeys(filter(None, (each.panel.unread_legend for each in self.theirs))):
            reason = f"Which curves the legend at {site.location} names cannot be read."
            yield Outcome("plot", "legend", "cannot-be-compared", site, reason=reason)
        for site, step in steps.items():
            if site in read:
                continue
            # What could be read, and still is not among the drawings, changed from one run to the next.
            if drawings_of(site, [site.variable, *step.value], step):
                yield Outcome("plot", site.variable, "clock-reading", site, reason="it shows clock readings")
            else:
                reason = f"What `{site.variable}` draws at {site.location} cannot be read."
                yield Outcome("plot", site.variable, "cannot-be-compared", site, reason=reason)


def _reference_drawings(reference: ReferenceEnding) -> list[Drawing]:
    """Without those that change with the clock."""
    steps = [step for step in reference.trace.plotted if step.site not in reference.unmeasured_clock_readings]
    calls = ((step.site, [step.site.variable, *step.value], step) for step in steps)
    drawings = drawings_in(calls, reference.flow.running if steps else ())
    again = _reference_drawings(reference.again) if reference.again else drawings
    if again is drawings or len(again) != len(drawings):
        return drawings
    return [one for one, other in zip(drawings, again, strict=True) if measure(one.shown, other.shown).agrees]


def _is_a_series(drawing: Drawing) -> bool:
    """A line across the axes only guides the eye."""
    return drawing.family not in ("xline", "yline")


def _are_places_of_bars(x: np.ndarray) -> bool:
    return bool(x.size) and np.allclose(np.diff(x), 1) and -0.5 < x[0] < 1.5


def _has_counted_x(drawing: Drawing) -> bool:
    if drawing.family != "points" or len(drawing.columns) != 2 or drawing.columns[0].size < 2:
        return False
    return np.array_equal(drawing.columns[0], np.arange(1, drawing.columns[0].size + 1))


def _has_a_variable_for_x(drawing: Drawing) -> bool:
    """Its 1, 2, 3 may be a quantity, such as a degree. A range that stands in the call only numbers the points."""
    if not drawing.step or len(drawing.step.value) < 2 or not _has_counted_x(drawing):
        return False
    x, y = drawing.step.value[:2]
    is_named = drawing.site.expression.children[0].kind == "name"
    return is_named and measure(drawing.columns[0], x).agrees and is_numeric(plain(y))


def _rule_of(drawing: Drawing) -> str:
    """ "xline" for a vertical line between two points, and "yline" for a horizontal one."""
    if not drawing.is_joined or len(drawing.columns) != 2 or any(each.size != 2 for each in drawing.columns):
        return ""
    x, y = drawing.columns
    return "xline" if x[0] == x[1] else "yline" if y[0] == y[1] else ""


def _is_flipped(theirs: Drawing, ours: Drawing) -> bool:
    """Whether the rows run the other way: along the y axis if both sides place them on it, and else on the screen."""
    rising = [each.ends is None or each.ends[3] >= each.ends[2] for each in (theirs, ours)]
    if theirs.ends is not None and ours.ends is not None:
        return bool(rising[0] != rising[1])
    return bool((rising[0] == theirs.panel.y_runs_up) != (rising[1] == ours.panel.y_runs_up))


def _is_mirrored(theirs: Drawing, ours: Drawing) -> bool:
    """Whether both sides place the columns on the x axis, and in opposite directions."""
    if theirs.ends is None or ours.ends is None:
        return False
    return bool((theirs.ends[1] >= theirs.ends[0]) != (ours.ends[1] >= ours.ends[0]))


def _image_differences(theirs: Drawing, ours: Drawing, leeway: Leeway, flips: bool = False) -> Iterator[Difference]:
    assert theirs.matrix is not None and ours.matrix is not None
    pixels = ours.matrix[::-1] if _is_flipped(theirs, ours) != flips and ours.matrix.ndim > 1 else ours.matrix
    if _is_mirrored(theirs, ours) and pixels.ndim > 1:
        pixels = pixels[:, ::-1]
    yield measure(theirs.matrix, pixels, leeway)
    if theirs.function == "imshow" or theirs.matrix.ndim == 3:
        # An image of bytes and one of fractions look the same.
        yield from (measure(theirs.matrix * factor, pixels, leeway) for factor in (255, 1 / 255))


def _is_upside_down(theirs: Drawing, ours: Drawing, leeway: Leeway) -> bool:
    return any(each.agrees for each in _image_differences(theirs, ours, leeway, flips=True))
