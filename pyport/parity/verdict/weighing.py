"""Sort all that a run leaves unsettled into mistakes, doubts and rounding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pyport.parity.compare.outcome import Outcome, line_of
from pyport.parity.experiments.session import Change, Run
from pyport.parity.result import Doubt, Part, Setting, Verdict, worst_of
from pyport.parity.source.flow import is_literal
from pyport.parity.source.model import Site
from pyport.parity.verdict.judgement import Judgement, doubt_of
from pyport.parity.verdict.noise import Ruling
from pyport.parity.verdict.randomness import draws_another_size, is_after_a_miss, is_random, rests_on_draws
from pyport.parity.verdict.rulings import rule_on_changes, rule_on_results
from pyport.parity.verdict.strict import doubts_about_steps
from pyport.parity.verdict.ties import resting_on_a_tie
from pyport.parity.verdict.zeros import resting_on_a_zero

_RULE_OF_RULING = {"passes": "rounding", "inconclusive": "too-sensitive", "mistake": "beyond-rounding"}


def weighed(run: Run) -> Judgement:
    findings = _Findings(run)
    findings.add_changes()
    findings.add_results()
    findings.doubt_what_rests_on_draws()
    findings.doubt_what_rests_on_the_engine()
    if not (findings.mistakes or findings.wrong or findings.doubts or run.is_partial):
        findings.doubts += _doubts_of_a_clean_run(run)
    doubts = list(dict.fromkeys(findings.doubts))
    parts = {part: findings.verdict_on(part) for part in run.session.options.parts}
    return Judgement(run, findings.rulings, findings.mistakes, findings.wrong, doubts, parts)


@dataclass
class _Findings:
    run: Run
    rulings: dict[Change | Outcome, Ruling] = field(default_factory=dict)
    mistakes: list[Change] = field(default_factory=list)
    wrong: list[Outcome] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def add_changes(self) -> None:
        free = self.run.session.free
        for change, ruling in rule_on_changes(self.run).items():
            is_question = ruling.outcome == "inconclusive" or (change.rounding_only and ruling.outcome != "passes")
            failing = self._following(change, free.failing) if is_question else []
            if change.rounding_only and ruling.outcome != "passes" and not failing:
                # No result needs this change. But a doubt that it took away was no rounding, and stands.
                self.doubts += map(doubt_of, self._following(change, free.doubts))
                continue
            theirs = change.links[0].theirs if change.links else None
            place = f"`{theirs.name}` at {theirs.site.location}" if theirs else str(change)
            self._note(change, ruling, place)
            if ruling.outcome == "mistake":
                self.mistakes.append(change)
            elif ruling.outcome == "inconclusive":
                reason = f"{place} differs, but {ruling.reason}."
                self.doubts += self._doubts_about(failing or free.failing, "too-sensitive", reason)

    def _following(self, change: Change, outcomes: Sequence[Outcome]) -> list[Outcome]:
        flow = self.run.session.ending.flow
        site = flow.writing(change.links[0].theirs.site) if change.links else None
        return [each for each in outcomes if each.site and site in flow.behind(each.site)]

    def _doubts_about(self, outcomes: Sequence[Outcome], rule: str, reason: str) -> list[Doubt]:
        """One cause, with the setting for each result that it touches."""
        return [doubt_of(each, rule, reason) for each in outcomes] or [Doubt("", None, rule, reason)]

    def add_results(self) -> None:
        for outcome, ruling in rule_on_results(self.run, bool(self.mistakes)).items():
            place = f"`{outcome.name}` at {outcome.site.location}" if outcome.site else f"`{outcome.name}`"
            if ruling.outcome == "passes":
                self._note(outcome, ruling, place)
            elif outcome.status != "differs":
                self.doubts.append(doubt_of(outcome))
            elif ruling.outcome == "inconclusive":
                self._note(outcome, ruling, place)
                self.doubts.append(doubt_of(outcome, "too-sensitive", f"{place} differs, but {ruling.reason}."))
            else:
                self._note(outcome, ruling, place)
                self.wrong.append(outcome)

    def _note(self, subject: Change | Outcome, ruling: Ruling, place: str) -> None:
        self.rulings[subject] = ruling
        line = f"Ruled on {place}: {ruling.outcome}"
        if ruling.tolerance:
            line += f", with a tolerance of {ruling.tolerance:.1e} [{_RULE_OF_RULING[ruling.outcome]}]"
        self.run.session.log.append(line + ".")

    def doubt_what_rests_on_draws(self) -> None:
        """Other draws give other results, so the port may be right in distribution."""
        run, session = self.run, self.run.session
        record, sites = session.free.record, session.port.sites
        suspended = [each for each in self.mistakes if rests_on_draws(each, run) or is_after_a_miss(each, run)]
        suspended = [each for each in suspended if not draws_another_size(each, run)]
        # What is only shown differs for the same reason as the values, if any of those do.
        has_cause = bool(suspended or record.misses or record.undrawn or record.converted)
        has_cause = has_cause or any(each.kind in ("variable", "output") for each in self.wrong)
        unproved = [each for each in self.wrong if has_cause and _may_differ_by_chance(each, run)]
        if not suspended and not unproved:
            return
        self.mistakes = [each for each in self.mistakes if each not in suspended]
        self.wrong = [each for each in self.wrong if each not in unproved]
        if record.misses:
            why = f"at {sites[record.misses[0].site].location}, {record.misses[0].reason}"
        else:
            place = suspended[0].site if suspended else unproved[0].port_site or sites[0]
            why = f"the two sides may use their draws in other ways at {place.location}"
        reason = f"The results differ, but {why}. The port may be right in distribution."
        touched = unproved or session.free.failing
        outputs = [each for each in session.free.results if each.kind == "output" and each.status != "left out"]
        if outputs and {each.key for each in outputs} <= {each.key for each in (*touched, *session.free.failing)}:
            # To ignore them all would leave nothing to compare.
            reason += ' To test that, run `pyport audit` with same = "distribution" in pyport.toml.'
            self.doubts.insert(0, Doubt(session.trace.entry, "values", "other-draws", reason))
        else:
            self.doubts[:0] = self._doubts_about(touched, "other-draws", reason)

    def doubt_what_rests_on_the_engine(self) -> None:
        """No verdict rests on a known difference between Octave and MATLAB. A mistake that does not, stands."""
        session = self.run.session
        met = {
            (each.location.file, each.location.line): each
            for each in session.trace.differences
            if each.location and line_of(each.location) not in session.options.ignore
        }
        unplaced = [each for each in session.trace.differences if not each.location]
        if not met and not unplaced:
            return

        def is_clear(site: Site | None) -> bool:
            return site is None or not any((each.file, each.line) in met for each in session.ending.flow.behind(site))

        self.mistakes = [each for each in self.mistakes if each.links and is_clear(each.links[0].theirs.site)]
        self.wrong = [each for each in self.wrong if is_clear(each.site)]
        for remark in reversed([*met.values(), *unplaced]):
            reason = f"At {remark.location}, Octave differs from MATLAB: {remark.reason}"
            setting = Setting("ignore", line_of(remark.location)) if remark.location else None
            self.doubts.insert(0, Doubt(remark.variable, None, "not-as-matlab", reason, remark.location, None, setting))

    def verdict_on(self, part: Part) -> Verdict:
        session, verdicts = self.run.session, list[Verdict](["match"])
        if any(each.part == part for each in self.wrong) or part in self._parts_with_mistakes():
            verdicts.append("diverged")
        if session.free.record.error or (session.trace.stopped and not session.trace.is_gap):
            verdicts.append("error")
        if self.run.is_partial or any(each.part in (part, None) for each in self.doubts):
            verdicts.append("inconclusive")
        return worst_of(verdicts)

    def _parts_with_mistakes(self) -> set[Part]:
        session = self.run.session
        if not self.mistakes:
            return set()
        left = {each.key for each in self.run.failing}
        parts = {each.part for each in session.free.failing_results if each.key not in left}
        # Comparing every step of a wrong run is slow, and can add only the values.
        if "values" not in parts:
            parts |= {each.part for each in session.free.failing if each.key not in left}
        return parts or {next(iter(session.options.parts))}


def _may_differ_by_chance(outcome: Outcome, run: Run) -> bool:
    # No draw turns a struct into a number, or deletes a file.
    if (outcome.difference and outcome.difference.fault == "type") or outcome.rule == "file-harmed":
        return False
    return bool(run.session.free.record.misses) or (outcome.site is not None and is_random(outcome.site, run))


def _doubts_of_a_clean_run(run: Run) -> Iterator[Doubt]:
    """Every result agrees. These are the reasons why that may not be enough."""
    session, sites = run.session, run.session.port.sites
    unreplayed = {
        sites[each.site]: f"At {sites[each.site].location}, {each.reason}." for each in session.free.record.misses
    }
    for site in (sites[each] for each in sorted(session.job.replay.mirrored)):
        unreplayed[site] = (
            f"The results agree only if the draws at {site.location} are mirrored, so at most in distribution."
        )
    for site, reason in unreplayed.items():
        if not session.options.ignores_line(site):
            yield Doubt(
                site.variable, None, "other-draws", reason, None, site.location, Setting("ignore", line_of(site))
            )
    on_a_zero = dict(resting_on_a_zero(run))
    for outcome, reason in on_a_zero.items():
        yield doubt_of(outcome, "rests-on-a-zero", reason)
    for outcome, reason in resting_on_a_tie(run):
        if outcome not in on_a_zero:
            yield doubt_of(outcome, "rests-on-a-tie", reason)
    if session.options.holds_steps:
        yield from doubts_about_steps(run)
    if not _has_compared_a_computation(run):
        yield Doubt("", None, "nothing-compared", "Nothing that the reference computes was compared.")


def _has_compared_a_computation(run: Run) -> bool:
    """Values that both sides only state show nothing, unless the reference does no more than that."""
    running = (site for site in run.session.ending.flow.running if site.kind in ("assign", "condition"))
    only_states = all(site.kind == "assign" and is_literal(site) for site in running)
    compared = (each for each in run.results if each.status != "left out" or each.rule == "shown-but-not-kept")
    return any(
        only_states or each.kind != "variable" or not each.site or not is_literal(each.site) for each in compared
    )
