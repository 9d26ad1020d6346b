"""Compare the words that a run chose to print: by the branch that it took, or through `%s`.

    if any(stress > limit), disp('Overloaded'); end

Words that are printed whatever happens are only wording.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, zip_longest

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import Difference
from pyport.parity.compare.numerals import letter_runs, tokens_in
from pyport.parity.compare.outcome import Options, Outcome, line_of
from pyport.parity.compare.printed import Line, wording_of
from pyport.parity.result import Setting
from pyport.parity.source.model import Site
from pyport.parity.values import plain

Words = tuple[str, ...]

_ONE_PIECE = re.compile(r"[^\s\d,;%]+|[^\w,;%\n]+")
"""A word, or symbols with spaces between them. A port may lay out a list of words in another way."""

_MOST_TEXTS = 1000
"""Each is looked for in all that the port printed. Further ones are still compared as words."""


def compare_messages(
    theirs: Sequence[Line],
    ours: Sequence[Line],
    reference: ReferenceEnding,
    port: PortEnding,
    options: Options,
    answering: Collection[Site | None],
) -> Iterator[Outcome]:
    """An outcome for each statement that chose words. One that only the port has is without a `site`.

    `answering` are the port's statements whose numbers are the reference's.
    """
    chosen = [line for line in theirs if _chosen_words(line) and not options.ignores_statement(line.site)]
    ran = {line.site for line in theirs}
    unsaid = {
        wording_of(site): site
        for site in reference.trace.sites
        if site.kind == "print" and site.guards and site not in ran and not options.ignores_statement(site)
    }
    unsaid = {
        words: site for words, site in unsaid.items() if words and not any(words == each.words for each in theirs)
    }
    own = [line for line in ours if line.is_own and not options.ignores_line(line.site)]
    if mistake := _first_mistake(chosen, unsaid, own, reference, port):
        yield mistake
        return
    phrases = _Phrases([*map(_chosen_words, chosen), *unsaid])
    adds_words = _adds_chosen_words(theirs, own, phrases, port)
    is_all_said = phrases.found_in(theirs) == phrases.found_in(own) and not adds_words
    said = {line.words for line in own}
    answering = set(answering)
    own_spellings = {word for line in own for word in letter_runs(line.text)} if chosen else set()
    for site, line in {line.site: line for line in chosen}.items():
        is_each_said = all(each.words in said for each in chosen if each.site is site)
        if is_all_said or (is_each_said and not adds_words):
            phrase = _Phrases([_chosen_words(line)])
            partner = next((each.site for each in own if phrase.found_in([each])), None)
            answering.add(partner)
            outcome = Outcome("print", site.variable, "same-message", site, partner, step=line.step)
            if word := _in_another_case(line, own_spellings):
                reason = f'The reference prints "{word}", and the port has it in another letter case.'
                outcome = replace(outcome, rule="message-missing", reason=reason)
            yield outcome
        else:
            reason = f'The port does not print "{line.text.strip()}" as the reference does, or not in those words.'
            yield Outcome("print", site.variable, "message-missing", site, reason=reason, step=line.step)
    if unsaid:
        yield from _only_in_the_port(theirs, own, answering, port, unsaid.keys())
    heeded = [line for line in theirs if not options.ignores_statement(line.site)]
    yield from _missing_texts(heeded, own)
    yield from _exchanged_headings(heeded, own)
    yield from _unsaid_branches(heeded, own, reference)
    yield from _out_of_turn(heeded, own)
    yield from _lone_warnings(own, reference, port, options)


def _out_of_turn(theirs: Sequence[Line], ours: Sequence[Line]) -> Iterator[Outcome]:
    """A message without numbers says in which pass it came by where it stands among the loop's other lines."""
    messages = [line for line in theirs if line.site.guards and line.site.loops and line.words and not line.numbers]
    if not messages:
        return
    loops = {line.site.loops[0] for line in messages}
    their_lines = [line for line in theirs if loops.intersection(line.site.loops)]
    our_lines = [line for line in ours if line.site.loops]
    counts = [Counter(line.words for line in side if line.words or line.numbers) for side in (their_lines, our_lines)]
    their_turns, our_turns = (
        [line for line in side if (line.words or line.numbers) and counts[0][line.words] == counts[1][line.words]]
        for side in (their_lines, our_lines)
    )
    said = {line.words: line for line in messages}
    for one, other in zip(their_turns, our_turns, strict=True):
        if one.words != other.words and (line := said.get(one.words) or said.get(other.words)):
            reason = f'The port prints "{line.text.strip()}" at another place among the lines of the loop.'
            yield Outcome("print", line.site.variable, "message-missing", line.site, reason=reason, step=line.step)
            return


def _lone_warnings(
    ours: Sequence[Line], reference: ReferenceEnding, port: PortEnding, options: Options
) -> Iterator[Outcome]:
    """Whether a warning is given at all. That is all that an older recording tells."""
    warnings = [site for site in reference.trace.sites if site.variable == "warning" and site.guards]
    warnings = [
        site
        for site in warnings
        if not {"on", "off"} & set(map(str.lower, site.strings)) and not options.ignores_line(site)
    ]
    given = [site for site in warnings if reference.trace.has_run(site)]
    own = list(dict.fromkeys(line.site for line in ours if "warn" in line.site.calls))
    if not own and not any(_is_in_a_branch(line.site, port) for line in ours):
        for site in (each for each in given if each.kind != "print"):
            reason = f"The reference gives a warning at {site.location}, and the port gives none."
            yield Outcome("print", "warning", "message-missing", site, reason=reason)
    for site in own if warnings and not given else ():
        reason, setting = "The port gives a warning, and the reference gives none.", Setting("ignore", line_of(site))
        yield Outcome("print", "warning", "message-only-in-port", None, site, reason=reason, setting=setting)


def _unsaid_branches(theirs: Sequence[Line], ours: Sequence[Line], reference: ReferenceEnding) -> Iterator[Outcome]:
    """Where each branch prints numbers, its words still say which was taken: "rose by 2", or "fell by 2"."""
    our_words = {word for line in ours for word in line.words}
    prints = [site for site in reference.trace.sites if site.kind == "print" and site.guards]
    for site, line in {line.site: line for line in theirs if line.site.guards and line.numbers}.items():
        others = [wording_of(other) for other in prints if _is_other_branch(other, site)]
        telling = set(wording_of(site)).difference(*others)
        if others and telling and our_words.isdisjoint(telling):
            reason = f'The port does not say "{line.text.strip()}" in the words that tell this branch from the other.'
            yield Outcome("print", site.variable, "message-missing", site, reason=reason, step=line.step)


def _missing_texts(theirs: Sequence[Line], ours: Sequence[Line]) -> Iterator[Outcome]:
    """A text that the run made or chose, such as a grade or a row of a board, must be printed letter for letter."""
    by_site: dict[Site, list[Line]] = defaultdict(list)
    for line in theirs:
        by_site[line.site].append(line)
    printed = "".join(line.text for line in ours)
    for site, lines in by_site.items():
        firsts = _first_line_of_each_text(lines)
        if text := _first_lacking(firsts, printed) or _first_out_of_order(firsts, lines, printed):
            reason = f'The port does not print "{text}" as the reference does, or not in the same order.'
            yield Outcome("print", site.variable, "message-missing", site, reason=reason, step=firsts[text].step)


def _first_line_of_each_text(lines: Sequence[Line]) -> dict[str, Line]:
    firsts: dict[str, Line] = {}
    for line in lines:
        for text in _texts_of_values(line):
            firsts.setdefault(text, line)
    # A row of one sign only underlines if it is the same in every pass.
    for rule in [text for text in firsts if _is_a_rule(text)]:
        if all(rule in _texts_of_values(line) for line in lines):
            del firsts[rule]
    return dict(islice(firsts.items(), _MOST_TEXTS))


def _first_lacking(firsts: dict[str, Line], printed: str) -> str:
    for text, line in firsts.items():
        # The text may also stand in the statement's own wording.
        if len(_found([text], printed)) < len(_found([text], line.text)):
            return text
    return ""


def _first_out_of_order(texts: Collection[str], lines: Sequence[Line], printed: str) -> str:
    if len(texts) < 2:
        return ""
    remaining = iter(_found(texts, printed))
    # `disp` ends its line, though its record has only the value.
    shown = "".join(line.text if line.step and line.step.text else f"{line.text}\n" for line in lines)
    return next((text for text in _found(texts, shown) if text not in remaining), "")


def _is_a_rule(text: str) -> bool:
    return not text.isalpha() and len(set(text)) == 1 and len(text) > 2


def _texts_of_values(line: Line) -> list[str]:
    """The arguments that are one piece of text, with no numbers and none of the statement's own wording."""
    if not line.step or not line.site.reads or not line.text:
        return []
    stated = [each.strip() for each in line.site.strings]
    texts = (each.strip() for each in map(plain, line.step.value) if isinstance(each, str))
    pieces = (each for each in texts if _ONE_PIECE.fullmatch(each) and each not in stated)
    unworded = (each for each in pieces if not any(len(words) > 2 and words in each for words in stated))
    return [each for each in unworded if line.moving_words.isdisjoint(tokens_in(each))]


def _found(texts: Collection[str], printed: str) -> list[str]:
    """In the order printed. None counts as a part of a longer word, nor a row of one sign as that of a longer row."""
    patterns = []
    for text in sorted(texts, key=len, reverse=True):
        edge = re.escape(text[0]) if _is_a_rule(text) else r"[^\W\d]"
        patterns.append(f"(?<!{edge}){re.escape(text)}(?!{edge})")
    return re.findall("|".join(patterns), printed)


def _exchanged_headings(theirs: Sequence[Line], ours: Sequence[Line]) -> Iterator[Outcome]:
    """The words above a table may be others, but not the same ones in another order."""
    own = {line.words for line in ours}
    unordered = {tuple(sorted(words)) for words in own}
    for line in (above for above, below in pairwise(theirs) if below.numbers and not above.numbers):
        if line.words not in own and tuple(sorted(line.words)) in unordered:
            reason = f'The port has the headings "{" ".join(line.text.split())}" in another order.'
            yield Outcome("print", line.site.variable, "printed-in-crossed-order", line.site, reason=reason)


def _chosen_words(line: Line) -> Words:
    if line.site.guards and not line.numbers and not line.moving_words:
        return line.words
    fixed = line.moving_words.union(wording_of(line.site))
    return tuple(word for word in line.words if word not in fixed) if line.site.reads else ()


def _in_another_case(line: Line, ours: set[str]) -> str:
    """A word of a value's, such as a sequence or a unit. Those of the statement's own text are only wording."""
    fixed, chosen = wording_of(line.site), _chosen_words(line)
    of_values = (word for word in letter_runs(line.text) if word.lower() in chosen and word.lower() not in fixed)
    return next((word for word in of_values if word not in ours), "")


class _Phrases:
    def __init__(self, phrases: Collection[Words]) -> None:
        self.phrases = set(phrases)
        self.lengths = sorted(set(map(len, phrases)), reverse=True)

    def found_in(self, lines: Sequence[Line]) -> list[Words]:
        """In the order printed, however the lines are broken. The longest that fits comes first."""
        words = tuple(word for line in lines for word in line.words) if self.phrases else ()
        found, at = [], 0
        while at < len(words):
            candidates = (words[at : at + length] for length in self.lengths)
            if phrase := next((each for each in candidates if each in self.phrases), ()):
                found.append(phrase)
            at += len(phrase) or 1
        return found


def _adds_chosen_words(theirs: Sequence[Line], ours: list[Line], phrases: _Phrases, port: PortEnding) -> bool:
    """The phrase "significant" is also in "not significant"."""
    said = {word for line in theirs for word in line.words}
    if any(line.site.variable == "warning" for line in theirs):
        said.add("warning")  # MATLAB starts the message with it.
    distinct = {(line.site, line.words): line for line in ours}.values()
    answering = {line.site for line in distinct if phrases.found_in([line])}
    for line in (line for line in distinct if line.site in answering):
        fixed = () if _is_in_a_branch(line.site, port) else wording_of(line.site)
        if not said.issuperset(word for word in line.words if word not in fixed):
            return True
    return False


def _is_in_a_branch(site: Site, port: PortEnding) -> bool:
    """`a if b else c` is a branch too."""
    has_a_choice = any(node.kind == "other" and len(node.children) == 3 for node in site.expression.walk())
    return has_a_choice or any("__name__" not in port.sites[abs(each)].reads for each in site.guards)


def _first_mistake(
    chosen: list[Line], unsaid: dict[Words, Site], ours: list[Line], reference: ReferenceEnding, port: PortEnding
) -> Outcome | None:
    """Where both sides have a message in the same words, they must say the same, in the same order."""
    stated = {wording_of(site): site for site in port.sites if site.variable == "print"}
    templates = {wording_of(line.site) for line in chosen} - {()}
    literals = {word for site in reference.trace.sites for word in wording_of(site)} if chosen else set()
    known = {line.words for line in chosen} | unsaid.keys()
    own = [
        line
        for line in ours
        if line.words in known or (wording_of(line.site) in templates and literals.issuperset(line.words))
    ]
    shared = {line.words for line in own}
    said = [line for line in chosen if line.words in shared or wording_of(line.site) in stated.keys() - {()}]
    if any(wording_of(line.site) in templates and line.words not in shared for line in ours):
        return None  # The port fills that template with words of its own.
    for one, other in zip_longest(said, own):
        if one is None:
            site = unsaid.get(other.words) or next(
                (each.site for each in chosen if each.words == other.words), chosen[0].site if chosen else None
            )
            sibling = next((each for each in chosen if site and _is_other_branch(each.site, site)), None)
            one = sibling or Line(site or reference.trace.sites[0], "")
        elif other is None:
            other = Line(stated.get(wording_of(one.site)) or own[-1].site, "")
        elif one.words == other.words:
            continue
        difference = Difference("value", np.inf, one.text.strip(), other.text.strip())
        return Outcome("print", one.site.variable, "message-differs", one.site, other.site, difference, step=one.step)
    return None


def _has_not_run(site: Site, port: PortEnding) -> bool:
    """A call that stands alone is not counted. But an error would have ended the run, and a warning is compared."""
    is_a_complaint = any(name.endswith(("Error", "warn", "warning")) for name in site.calls)
    return is_a_complaint if site.kind == "other" else not port.record.counts[site.id]


def _is_other_branch(one: Site, other: Site) -> bool:
    return bool(other.guards) and -other.guards[-1] in one.guards


def _only_in_the_port(
    theirs: Sequence[Line],
    ours: list[Line],
    answering: Collection[Site | None],
    port: PortEnding,
    unsaid: Collection[Words],
) -> Iterator[Outcome]:
    """A message from a branch of the port's may be the one that the reference chose not to print, in other words."""
    said = {line.words for line in theirs}
    messages = {line.site for line in ours if line.words in said and _is_in_a_branch(line.site, port)}
    # Where an `else` is missing, the other message follows the right one.
    following = {line.site for before, line in pairwise(ours) if before.site in messages and not line.numbers}
    said_words = {word for words in said for word in words}
    has_unused_branch = any(_is_in_a_branch(site, port) and _has_not_run(site, port) for site in port.sites)
    headings = {above for above, below in pairwise(ours) if below.numbers and not below.words}
    unsaid = [words for words in unsaid if not said_words.issuperset(words)]
    for site, line in {line.site: line for line in ours}.items():
        # Its words may come from a variable. Or it lacks the branch, and prints them whatever happens.
        may_be_the_message = not line.numbers and (bool(site.reads) or not has_unused_branch)
        is_chosen = _is_in_a_branch(site, port) or site in following or (may_be_the_message and line not in headings)
        # The right numbers may come with the words of the other branch.
        is_answer = site in answering and not any(set(line.words).issuperset(words) for words in unsaid)
        if is_chosen and line.words and line.words not in said and not is_answer:
            reason = f'The port prints "{line.text.strip()}" in a branch, and the reference does not.'
            setting = Setting("ignore", line_of(site))
            yield Outcome("print", "print", "message-only-in-port", None, site, reason=reason, setting=setting)
