"""The edits to try for one mistake, the likeliest first."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pyport.parity.experiments.tracks import Track
from pyport.parity.fixes.borrowing import borrowed
from pyport.parity.fixes.branches import is_of_another_branch
from pyport.parity.fixes.files import Place, port_file
from pyport.parity.fixes.losses import drops_a_folded_step, loses_something
from pyport.parity.fixes.mistakes import Mistake
from pyport.parity.fixes.signs import may_hold, traps_for
from pyport.parity.fixes.statement import Statement, is_python
from pyport.parity.fixes.translation import UNKNOWN
from pyport.parity.fixes.traps import TRAPS, Trap
from pyport.parity.fixes.vocabulary import Vocabulary
from pyport.parity.source.model import Site

_MOST_PER_TRAP, _MOST_PAIRS, _MOST_BORROWED = 16, 8, 20
"""So that no one kind of edit takes all the turns."""

# The turn of each kind of edit. Each further edit of one kind comes a turn later.
_PLAIN_SLIP, _NAMED, _STORAGE, _BORROWED, _TWO_TRAPS, _COMMON, _WHOLE = -0.5, 0, 2, 2.5, 4, 6, 9
_FEEDER, _ELSEWHERE, _LATER_MODEL = 1.5, 3, 3
"""The turns that an edit waits: for each statement between it and the blamed one, for standing in another function,
and for each MATLAB statement between its model and the partner."""

_LONGEST_QUOTATION = 120


@dataclass(frozen=True)
class Proposal:
    """`text` is the whole edited statement, and `kind` a trap's topic or a way of borrowing.

    It `is_founded` if a trap explains it or it is the MATLAB statement in Python; any other may fit by chance.
    It `is_store` if no value at this place is wrong. It reads one of the `equals`, which the user's inputs do not tell
    apart.
    """

    place: Place
    text: str
    kind: str
    reason: str
    turn: float
    is_founded: bool = False
    is_store: bool = False
    equals: tuple[Track, ...] = ()


def proposals_for(mistake: Mistake) -> Iterator[Proposal]:
    traps = traps_for(mistake)
    found = [*_with_each_equal(list(_of_values(mistake, traps)), mistake), *_of_storage(mistake, traps)]
    whole = (each for each in _merged(found) if not loses_something(each.place, each.text))
    return (each for each in whole if not drops_a_folded_step(each.place, each.text, mistake))


def _of_values(mistake: Mistake, traps: Sequence[Trap]) -> Iterator[Proposal]:
    near = [] if mistake.is_sharing else _places(mistake, [*mistake.blamed, *mistake.feeders])
    traps = [each for each in traps if each.kind != "storage"]
    for position, place in enumerate(near):
        if place.site.kind not in ("loop", "condition") and is_of_another_branch(place, mistake):
            continue
        wait = _FEEDER * position + _ELSEWHERE * (place.site.scope != near[0].site.scope)
        for each in (*_of_traps(place, traps), *_of_partner(place, near, mistake)):
            # The blamed statement gets two turns for each that one before it gets.
            yield replace(each, turn=each.turn * (2 if position else 1) + wait)


def _with_each_equal(proposals: list[Proposal], mistake: Mistake) -> Iterator[Proposal]:
    """An edit that reads one of several equal variables fits by chance, so it is tried with each of them."""
    sites = {proposal.place.site for proposal in proposals}
    groups = {site: Vocabulary(mistake.run, site).equals(mistake.theirs[0]) for site in sites}
    for proposal in proposals:
        statement = replace(proposal.place.statement, text=proposal.text)
        uses = (
            (node, equals)
            for equals in groups[proposal.place.site]
            for node in statement.values
            if statement.source(node) in [track.name for track in equals]
        )
        node, equals = next(uses, (None, ()))
        if node is None:
            yield proposal
            continue
        for track in equals:
            yield replace(proposal, text=statement.replaced(node, track.name), is_founded=False, equals=equals)


def _of_storage(mistake: Mistake, traps: Sequence[Trap]) -> Iterator[Proposal]:
    for position, place in enumerate(_places(mistake, [*mistake.blamed, *mistake.stores])):
        possible = [trap for trap in traps if trap.kind == "storage" and may_hold(place.site, trap, mistake)]
        for each in _of_traps(place, possible):
            # A copy just before the write always helps, but the missing one is where the array got its second name.
            wait = _WHOLE * (each.text.count(";") > place.statement.text.count(";"))
            yield replace(each, turn=each.turn + position / 2 + wait, is_store=bool(position))


def _places(mistake: Mistake, sites: Sequence[Site]) -> list[Place]:
    texts = {each.path: each.text for each in mistake.run.session.port.program.modules if not each.is_library}
    return list(filter(None, (port_file(site.file, texts[site.file]).place_of(site) for site in sites)))


def _merged(proposals: list[Proposal]) -> list[Proposal]:
    """One for each edit, at its earliest turn, and with a trap's reason if it has one."""
    merged: dict[tuple[Site, str], Proposal] = {}
    for each in sorted(proposals, key=lambda each: each.turn):
        first = merged.setdefault((each.place.site, each.text), each)
        explained = each if each.kind in TRAPS and first.kind not in TRAPS else first
        merged[each.place.site, each.text] = replace(
            first,
            kind=explained.kind,
            reason=explained.reason,
            is_founded=first.is_founded or each.is_founded,
            is_store=first.is_store or each.is_store,
        )
    return [each for each in merged.values() if each.text != each.place.statement.text]


def _remedied(statement: Statement, trap: Trap) -> list[str]:
    texts = dict.fromkeys(text for remedy in trap.remedies for text in remedy(statement))
    return [text for text in texts if text != statement.text and is_python(text)]


def _of_traps(place: Place, traps: Sequence[Trap]) -> Iterator[Proposal]:
    statement = place.statement
    for trap in traps:
        start = {"named": _NAMED, "storage": _STORAGE}.get(trap.kind, _COMMON)
        for position, text in enumerate(_remedied(statement, trap)[:_MOST_PER_TRAP]):
            yield Proposal(place, text, trap.topic, trap.why, start + position, trap.kind != "fitted")
        if trap.kind == "named":
            yield Proposal(place, _everywhere(statement, trap), trap.topic, trap.why, _BORROWED, is_founded=True)
    named = [each for each in traps if each.kind == "named"]
    pairs = (
        Proposal(place, text, "two traps", f"{one.why} {other.why}", _TWO_TRAPS, is_founded=True)
        for at, one in enumerate(named)
        for half in _remedied(statement, one)[:2]
        for other in named[at + 1 :]
        for text in _remedied(replace(statement, text=half), other)[:2]
    )
    yield from (replace(each, turn=each.turn + k) for k, each in enumerate(islice(pairs, _MOST_PAIRS)))


def _everywhere(statement: Statement, trap: Trap) -> str:
    """With a trap's first remedy at every place that it fits."""
    remedy = trap.remedies[0]
    edited = statement
    for _ in list(remedy(statement)):
        text = next((each for each in remedy(edited) if each != edited.text and is_python(each)), edited.text)
        edited = replace(edited, text=text)
    # A remedy that fits its own result again would only have been piled up.
    return statement.text if set(remedy(edited)) - {edited.text} else edited.text


def _of_partner(place: Place, near: Sequence[Place], mistake: Mistake) -> Iterator[Proposal]:
    statement, vocabulary = place.statement, Vocabulary(mistake.run, place.site)
    is_header = place.site.kind in ("loop", "condition")
    sites = [each for each in mistake.models if is_header or each.kind not in ("loop", "condition")]
    # A statement that only makes room has nothing to take from a formula.
    sites = [each for each in sites if "blank" not in place.site.flags or place is near[0] or "blank" in each.flags]
    for change in (each for each in mistake.changes if each.target and each.site is place.site):
        for node in (each for each in statement.subscripts() if isinstance(each.ctx, ast.Store)):
            text, reason = statement.replaced(node.value, change.target), _quoting(change.links[0].theirs.site)
            yield Proposal(place, text, "another array", reason, _NAMED, is_founded=True)
    for at, site in enumerate(sites):
        reason = _quoting(site)
        for model in _models(site, place, vocabulary):
            beside = [each.statement for each in near if each is not place and place is not near[0]]
            edits = (each for each in borrowed(statement, [model], beside) if is_header or _has_effect(each.text))
            for position, edit in enumerate(islice(edits, _MOST_BORROWED)):
                is_plain_slip = edit.mends_a_slip and place is near[0] and not at and not position
                turn = _PLAIN_SLIP if is_plain_slip else _BORROWED + position + _LATER_MODEL * at
                yield Proposal(place, edit.text, edit.kind, reason, turn, edit.is_the_model and not at)
            is_partner = not at and place is near[0] and UNKNOWN not in model.text
            if is_partner and statement.value and model.value and (is_header or type(statement.node) is not ast.Expr):
                text = _with_value(statement, model.source(model.value))
                yield Proposal(place, text, "the whole formula", reason, _WHOLE, is_founded=True)


def _quoting(site: Site) -> str:
    quoted = textwrap.shorten(site.text, _LONGEST_QUOTATION, placeholder=" ...")
    return f"The edit follows {site.location}: `{quoted}`."


def _has_effect(text: str) -> bool:
    node = ast.parse(text).body[0]
    return not isinstance(node, ast.Expr) or isinstance(node.value, ast.Call)


def _with_value(statement: Statement, value: str) -> str:
    node = statement.node
    if isinstance(node, ast.AugAssign):
        return f"{statement.source(node.target)} = {value}"
    assert statement.value
    return statement.replaced(statement.value, value)


def _models(site: Site, place: Place, vocabulary: Vocabulary) -> Iterator[Statement]:
    """A MATLAB statement in Python. A loop's counter may start from 0 or from 1."""
    translator = vocabulary.translator(site)
    if site.expression.kind == "range" and place.site.kind == "loop":
        yield from (Statement(f"range({translator.bounds(site.expression, offset)})") for offset in (1, 0))
        return
    value = translator.term(site.expression).text
    target = translator.term(site.target).text if site.target.kind == "index" else ""
    yield Statement(f"{target} = {value}" if target.endswith("]") and UNKNOWN not in target else value)
