"""Mark each value of one run that the other run also holds, under any name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pyport.parity.compare.forms import FROM_ZERO
from pyport.parity.compare.measure import AS_IT_IS, Form, permuted_forms
from pyport.parity.experiments.links import FORMS, IN_ANOTHER_FORM, NEGATED, OTHER_CALLS, Link, regroupings
from pyport.parity.experiments.tracks import Track
from pyport.parity.source.model import Site, spelling
from pyport.parity.values import NEAR, is_numeric


class Marks:
    """`links` has each reference track's links, best first. `partners` pairs the tracks one to one.

    Comparing every track with every other is slow, and in a faithful port most are *settled*: the other side has the
    same values under the same name in the same function. So only a pair with an unsettled track is looked at further.
    """

    def __init__(self, theirs: Sequence[Track], ours: Sequence[Track], orders: Sequence[Any] = ()) -> None:
        self.theirs, self.ours = theirs, ours
        self._permuted = permuted_forms(orders)
        self.forms = (*FORMS, *self._permuted)
        self._places = {
            each: at / len(side)
            for side in (theirs, ours)
            for at, each in enumerate(sorted(side, key=lambda track: track.times[0]))
        }
        self._by_name: dict[tuple[str, str], list[Track]] = defaultdict(list)
        for track in ours:
            if track.name and not track.is_control:
                self._by_name[function_of(track.site), spelling(track.name)].append(track)
        self._links: dict[tuple[Track, int, Track, Form], Link] = {}
        self._between: dict[tuple[Track, int, Track], list[Link]] = {}

    @cached_property
    def links(self) -> dict[Track, list[Link]]:
        settling = [link for track in self.theirs for link in self._settling(track)]
        settled = {track for link in settling for track in (link.theirs, link.ours)}
        values = [each for each in self.ours if not each.is_control]
        every, unsettled = _Candidates(values), _Candidates([each for each in values if each not in settled])
        links = {}
        for theirs in self.theirs:
            if theirs.is_control:
                links[theirs] = self.with_any_of(theirs, self.ours)
            else:
                likely = (unsettled if theirs in settled else every).likely_for(theirs)
                links[theirs] = self.with_any_of(theirs, list(dict.fromkeys([*self.namesakes(theirs), *likely])))
        return links

    def link(self, theirs: Track, ours: Track, form: Form = AS_IT_IS) -> Link:
        """Always the same object, so that its errors are worked out once."""
        # A track that is fetched in full grows.
        key = theirs, len(theirs.counts), ours, form
        if key not in self._links:
            self._links[key] = Link(theirs, ours, form)
        return self._links[key]

    def with_any_of(self, theirs: Track, ours: Sequence[Track]) -> list[Link]:
        """The links of a track with only these tracks of the port, best first."""
        if theirs.is_control:
            links = list(self._of_control(theirs, ours))
        else:
            links = [link for each in ours if not each.is_control for link in self._links_between(theirs, each)]
        return sorted(links, key=self._merit, reverse=True)

    def namesakes(self, theirs: Track) -> list[Track]:
        return [] if theirs.is_control else self._by_name.get((function_of(theirs.site), spelling(theirs.name)), [])

    def _settling(self, theirs: Track) -> list[Link]:
        links = self.with_any_of(theirs, self.namesakes(theirs))
        return [link for link in links if link.is_complete and link.is_exact and not link.regrouped]

    def _merit(self, link: Link) -> tuple[float, bool, bool, bool, float]:
        is_like = link.theirs.aspect == link.ours.aspect and ("loop end" in link.theirs.site.flags) == (
            "loop end" in link.ours.site.flags
        )
        is_statement = link.ours.site.kind != "return" or not link.ours.name
        # Any condition that held once equals any other, so what it reads stands for its name.
        asks_the_same = link.theirs.aspect == "outcome" and link.theirs.site.reads == link.ours.site.reads
        is_named = (link.are_namesakes and is_statement) or asks_the_same
        return (
            round(link.share / (1 if link.is_exact or not is_named else IN_ANOTHER_FORM), 6),
            is_named,
            is_like and is_statement,
            function_of(link.theirs.site) == function_of(link.ours.site),
            -self.distance(link.theirs, link.ours),
        )

    def distance(self, theirs: Track, ours: Track) -> float:
        """How far apart two tracks start, each as a share of its own run."""
        return abs(self._places.get(theirs, 0.5) - self._places[ours])

    def _of_control(self, theirs: Track, tracks: Sequence[Track]) -> Iterator[Link]:
        forms = (AS_IT_IS, NEGATED) if theirs.aspect == "outcome" else (AS_IT_IS,)
        options = (Link(theirs, ours, form) for ours in tracks if ours.aspect == theirs.aspect for form in forms)
        return (link for link in options if link.reach)

    def _links_between(self, theirs: Track, ours: Track) -> list[Link]:
        key = theirs, len(theirs.counts), ours
        if key not in self._between:
            link = self._execution_by_execution(theirs, ours)
            links = [link] if link else []
            if not (link and link.is_complete and link.is_exact):
                links += _regrouped(theirs, ours)
            self._between[key] = links
        return self._between[key]

    def _execution_by_execution(self, theirs: Track, ours: Track) -> Link | None:
        if not _may_be_same(theirs.first_weight, int(theirs.sizes[0]), ours.first_weight, int(ours.sizes[0])):
            return None
        options = (self.link(theirs, ours, form) for form in self._forms_for(theirs, ours))
        link = max(_until_complete(options), key=lambda each: each.share, default=None)
        if link and link.is_complete and self._permuted and link.errors.any() and is_numeric(theirs.value(0)):
            # Tiny eigenvalues are near each other in any order, but only one order goes with their vectors.
            closer = (self.link(theirs, ours, form) for form in self._permuted if not form.zero_based)
            return next((each for each in closer if each.is_complete and _is_far_closer(each, link)), link)
        return link

    def _forms_for(self, theirs: Track, ours: Track) -> Iterable[Form]:
        if theirs.sizes[0] == 1 == ours.sizes[0]:
            if ours.is_logical:
                # False is no position counted from 0.
                return FORMS[:1]
            is_same = abs(theirs.first_weight - ours.first_weight) < 0.5 or theirs.first_weight > 1 / NEAR
            return FORMS[:1] if is_same else FORMS[1:2] if theirs.first_weight % 1 == 0 else ()
        if not is_numeric(theirs.value(0)):
            return FORMS[:2]
        if type(ours.values[0]) is not np.ndarray or not ours.sizes[0] or theirs.counts[0] != ours.counts[0]:
            return self.forms
        shape = ours.values[0].squeeze().shape
        return (form for form in self.forms if theirs.first_shape_as(form) == shape)

    @cached_property
    def partners(self) -> dict[Track, Link]:
        """By the track of either side. The two aspects of a statement that writes a part stay with one partner."""
        partners: dict[Track, Link] = {}
        for link in sorted((link for links in self.links.values() for link in links), key=self._merit, reverse=True):
            if link.theirs not in partners and link.ours not in partners:
                partners[link.theirs] = partners[link.ours] = link
        for theirs in self.theirs:
            self._uncross(theirs, partners)
        return partners

    def _uncross(self, theirs: Track, partners: dict[Track, Link]) -> None:
        """Two statements of nearly one value, as where `Q` is orthogonalised twice, pair in the order they run."""
        for link in self.links[theirs] if theirs in partners else ():
            own, other = partners[theirs], partners.get(link.ours)
            if not other or other is own or self._merit(link)[:-1] != self._merit(own)[:-1]:
                continue
            back = next((each for each in self.links[other.theirs] if each.ours is own.ours), None)
            is_crossed = (theirs.times[0] - other.theirs.times[0]) * (own.ours.times[0] - other.ours.times[0]) < 0
            if is_crossed and back and self._merit(back)[:-1] == self._merit(other)[:-1]:
                partners.update({theirs: link, link.ours: link, back.theirs: back, back.ours: back})

    @cached_property
    def found(self) -> dict[Track, float]:
        """For each track of either side, how much of it the other side holds."""
        shares: dict[Track, float] = defaultdict(float)
        for link in (link for links in self.links.values() for link in links):
            for track in (link.theirs, link.ours):
                shares[track] = max(shares[track], link.share)
        for joined in (each for each in (*self.theirs, *self.ours) if each.origins):
            for branch in (
                each for each in (*self.theirs, *self.ours) if each.site in joined.sites and each.name == joined.name
            ):
                shares[branch] = max(shares[branch], shares[joined])
        return shares

    @cached_property
    def reproduced(self) -> dict[tuple[Site, str], float]:
        """For each value that a statement of the reference makes, how much of it the port reproduces."""
        shares: dict[tuple[Site, str], list[float]] = defaultdict(list)
        for track in (each for each in self.theirs if each.sizes.any() and not _is_empty_list(each.values[0])):
            shares[track.site, track.name].append(self.found[track])
        # The part and the whole of one write: the part may be right in the wrong place.
        return {key: 0.8 * max(each) + 0.2 * min(each) for key, each in shares.items()}


def _is_empty_list(value: Any) -> bool:
    return isinstance(value, list) and not value


def function_of(site: Site) -> str:
    """The name of a statement's function, spelt alike in both languages."""
    return _function_in(site.scope)


@lru_cache(maxsize=1024)
def _function_in(scope: str) -> str:
    return spelling(re.split(r"[.:>/]", scope)[-1])


def _may_be_same(weight: float, size: int, weights: Any, sizes: Any) -> Any:
    """A quick test that every form passes: the same weight, or a whole one that is less by at most 1 an element."""
    is_shifted = (weight % 1 == 0) & (weights % 1 == 0) & (abs(weight - weights) <= size) & (sizes == size)
    return (abs(weights - weight) <= 2 * NEAR * weight) & ((sizes == size) | (weight > 0)) | is_shifted


def _until_complete(links: Iterator[Link]) -> Iterator[Link]:
    for link in links:
        if link.reach:
            yield link
            if link.is_complete:
                return


def _is_far_closer(link: Link, other: Link) -> bool:
    return bool(link.errors.max() < other.errors.max() / 100)


def _regrouped(theirs: Track, ours: Track) -> list[Link]:
    """The links by which the same numbers are shared out among other executions."""
    links = []
    size = theirs.sizes.sum()
    may_hold_as_much = theirs.total != ours.total and size == ours.sizes.sum()
    if may_hold_as_much and _may_be_same(theirs.weights.sum(), size, ours.weights.sum(), size):
        plain_ways = list(regroupings(theirs, ours))
        from_zero = [Link(theirs, ours, FROM_ZERO, each.regrouped, each.order) for each in plain_ways]
        links += [link for link in (*plain_ways, *from_zero) if link.is_complete][:1]
    if _may_be_other_calls(theirs, ours) and (link := Link(theirs, ours, regrouped=OTHER_CALLS)).share:
        links.append(link)
    return links


def _may_be_other_calls(theirs: Track, ours: Track) -> bool:
    return (
        bool(theirs.site.scope or "lambda" in theirs.site.flags)
        and ours.sizes[0] == theirs.sizes[0]
        and bool(ours.calls[0])
        and (ours.calls[0] != ours.calls[-1] or theirs.calls[0] is not theirs.calls[-1])
        and theirs.is_distinctive
    )


class _Candidates:
    """Tracks of the port, with the sums by which most are ruled out at once."""

    def __init__(self, tracks: list[Track]) -> None:
        self.tracks = tracks
        self.firsts = np.array([each.first_weight for each in tracks])
        self.first_sizes = np.array([each.sizes[0] for each in tracks])
        self.totals = np.array([each.weights.sum() for each in tracks])
        self.all_sizes = np.array([each.sizes.sum() for each in tracks])

    def likely_for(self, theirs: Track) -> list[Track]:
        if not self.tracks:
            return []
        size = theirs.sizes.sum()
        starts_alike = _may_be_same(theirs.first_weight, theirs.sizes[0], self.firsts, self.first_sizes)
        holds_as_much = _may_be_same(theirs.weights.sum(), size, self.totals, self.all_sizes) & (self.all_sizes == size)
        is_called = bool(theirs.site.scope or "lambda" in theirs.site.flags)
        of_its_size = (self.tracks[at] for at in np.flatnonzero((self.first_sizes == theirs.sizes[0]) & is_called))
        return [
            *(self.tracks[at] for at in np.flatnonzero(starts_alike | holds_as_much)),
            *(each for each in of_its_size if _may_be_other_calls(theirs, each)),
        ]
