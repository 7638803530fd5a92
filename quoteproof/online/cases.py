"""Decides whether a case exists, by the Caselaw Access Project, then CourtListener's look-up, then its search."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from msgspec.structs import replace as amended

from engine.form.series import family
from engine.model.existence import Doubt, ExistenceVerdict
from engine.model.identity import ReporterCite
from engine.text.case_names import same_first_party, tells_apart
from engine.text.courts import different_courts
from engine.text.dockets import same_docket
from parsers.authorities.reporters import is_database
from quoteproof.online.cap import Cap
from quoteproof.online.courtlistener import SITE, CourtListener
from quoteproof.online.decisions import ListedDecision
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import Dated, now
from quoteproof.online.service import Answer, Client, Index
from quoteproof.online.transport import UnavailableError
from quoteproof.progress import Progress

_BY_SEARCH = "This rests on a search, which is a weaker signal than a look-up."


class Cases(Index):
    def __init__(self, cap: Cap, listener: CourtListener) -> None:
        self.cap, self.listener = cap, listener

    def link(self, reference: Reference) -> str:
        return f"{SITE}/?{urlencode({'q': reference.label})}"

    def prepare(self, references: Sequence[Reference]) -> None:
        left: list[ReporterCite] = []
        for done, reference in enumerate(references):
            self.cap.session.progress(Progress("Looking up cases", done, len(references)))
            with suppress(UnavailableError):
                if _settled(self._in_print(reference)):
                    continue
            left += _to_look_up(reference)
        if self.listener.has_token:
            self.listener.prepare(left)

    def answer(self, reference: Reference) -> Answer:
        answers: list[Answer] = []
        failures: list[UnavailableError] = []
        searched = True
        for step in (self._in_print, self._by_look_up, self._by_search):
            try:
                answer = step(reference)
            except UnavailableError as error:
                failures.append(error)
                searched = step != self._by_search
                continue
            if answer and _settled(answer):
                return self._with_parallels(reference, answer)
            if answer:
                answers.append(answer)
            if answer and answer.existence.doubt is Doubt.MISMATCH and step != self._in_print:
                break
        # What stands at the citation comes first, and a case of that name elsewhere comes before "no such case".
        # Until the search has answered, the case may be real and its volume mistyped.
        for outcome in (Doubt.MISMATCH, Doubt.DETAILS, *([ExistenceVerdict.NOT_FOUND] if searched else [])):
            if found := next((a for a in answers if outcome in (a.existence.doubt, a.existence.verdict)), None):
                named = next((a for a in answers if a.existence.by_search and a.existence.found), None)
                return named if named and outcome is ExistenceVerdict.NOT_FOUND else found
        if failures:
            raise UnavailableError(" ".join(dict.fromkeys(map(str, failures))))
        return next((a for a in answers if a.existence.found), None) or self._nothing(reference)

    def _in_print(self, reference: Reference) -> Answer | None:
        """Returns what the printed volumes show, or None where the project lacks them or the page."""
        answers = []
        for cite in reference.cites if not _is_memorandum(reference) else ():
            if (volume := self.cap.volume(cite)) and (answer := self._in_volume(reference, cite, volume)):
                if _settled(answer):
                    return answer
                answers.append(answer)
        return answers[0] if answers else None

    def _in_volume(
        self, reference: Reference, cite: ReporterCite, volume: Dated[list[ListedDecision]]
    ) -> Answer | None:
        listed, when = volume
        named = [decision for decision in listed if reference.name and decision.is_named(reference.name)]
        if not cite.page.isdigit():  # a short form, or a case that had no page yet
            reached = [d for d in named if not reference.pin or reference.pin in d.pages(cite.pagination)]
            return self._found(self.cap, reference, reached[0], when) if len(reached) == 1 else None
        page = int(cite.page)
        named.sort(key=lambda decision: abs(decision.pages(cite.pagination).start - page))
        starting = [decision for decision in listed if cite in decision.cites]
        if starting:
            answer = self._at_citation(self.cap, reference, cite, starting, when)
            if named and answer.existence.doubt is Doubt.MISMATCH:
                message = f"{answer.existence.message} That volume has {named[0].cited((cite,))}."
                return replace(answer, existence=amended(answer.existence, message=message))
            return answer
        if named and not reference.borrowed_name:
            found = named[0].cited((cite,))
            message = f"No case begins at {cite}. That volume has {found}. Correct the first page."
            return Answer(self.cap.says(Doubt.DETAILS, message, named[0].link, when, found))
        # A volume's list has gaps, so only a page inside another case shows that none begins there.
        around = next((d for d in listed if page in d.pages(cite.pagination)[1:-1]), None)
        if reference.borrowed_name or not tells_apart(reference.name) or not around:
            return None
        message = (
            f"No case begins at {cite}, and none in that volume is named {reference.name}. "
            f"The page falls within {around.cited((cite,))}."
        )
        return Answer(self.cap.says(ExistenceVerdict.NOT_FOUND, message, around.link, when))

    def _by_look_up(self, reference: Reference) -> Answer | None:
        """Returns CourtListener's answer. A miss proves nothing, since it lacks many of its cases' citations."""
        answers = []
        for cite in _to_look_up(reference) if self.listener.has_token else ():
            listed, when = self.listener.at(cite)
            if starting := [decision for decision in listed if cite in decision.cites]:
                answers.append(self._at_citation(self.listener, reference, cite, starting, when))
            elif listed:
                found = listed[0].cited((cite,))
                same = bool(reference.name) and listed[0].is_named(reference.name)
                remedy = "Correct the first page." if same else "Check the citation against the case."
                message = f"CourtListener has no case that begins at {cite}. The page falls within {found}. {remedy}"
                doubt = Doubt.DETAILS if same else Doubt.NO_TRACE if reference.name else Doubt.WEAK
                answers.append(Answer(self.listener.says(doubt, message, listed[0].link, when, found)))
        return next(filter(_settled, answers), answers[0] if answers else None)

    def _by_search(self, reference: Reference) -> Answer | None:
        hits = self.listener.search(reference, court="tax" if _is_memorandum(reference) else "")
        if hits is None:
            return None
        for cite in reference.cites:
            if starting := [decision for decision in hits.value if cite.page and cite in decision.cites]:
                return self._at_citation(self.listener, reference, cite, starting, hits.when, by_search=True)
        named = [d for d in hits.value if d.is_named(reference.name) and not different_courts(reference.court, d.court)]
        if not named or reference.borrowed_name:
            return None
        for decision in named:
            if _is_that_decision(reference, decision):
                return self._found(self.listener, reference, decision, hits.when, by_search=True)
        # Only a citation in the same series contradicts the brief's. A case has many orders, and many reporters.
        series = {family(cite.reporter) for cite in reference.cites if cite.page and not is_database(cite)}
        rivals = [d for d in named if d.year == reference.year and series & {family(c.reporter) for c in d.cites}]
        nearest = (rivals or sorted(named, key=lambda decision: decision.year != reference.year))[0]
        found = nearest.cited(reference.cites)
        message = f"We found {found}, but not under the citation {reference.label}. Compare them. {_BY_SEARCH}"
        doubt = Doubt.DETAILS if rivals else Doubt.WEAK
        return Answer(self.listener.says(doubt, message, nearest.link, hits.when, found, by_search=True))

    def _at_citation(
        self,
        client: Client,
        reference: Reference,
        cite: ReporterCite,
        starting: list[ListedDecision],
        when: str,
        *,
        by_search: bool = False,
    ) -> Answer:
        """Judges the name against the decisions that begin on the cited page."""
        if named := [decision for decision in starting if reference.name and decision.is_named(reference.name)]:
            best = min(named, key=lambda d: (d.year != reference.year, d.first_page - d.last_page))
            return self._found(client, reference, best, when, by_search=by_search)
        related = [d for d in starting if any(same_first_party(reference.name, name) for name in d.names)]
        related = [decision for decision in related if reference.year in ("", decision.year)]
        there = (related or starting)[0]
        found = there.cited((cite,))
        if reference.borrowed_name or not tells_apart(reference.name) or not there.names:
            doubt, message = Doubt.WEAK, f"{cite} is {found}. We had no name to compare with that."
        elif related:
            doubt, message = Doubt.DETAILS, f"{cite} is listed as {found}. Check the other party's name."
        else:
            doubt, message = Doubt.MISMATCH, f"{cite} is {found}, not {reference.name}."
        text = there.text(reference.cites) if doubt is not Doubt.MISMATCH and len(related or starting) == 1 else None
        return Answer(client.says(doubt, message, there.link, when, found, by_search=by_search), text)

    def _found(
        self, client: Client, reference: Reference, decision: ListedDecision, when: str, *, by_search: bool = False
    ) -> Answer:
        """Judges the year and the court of a decision whose name and citation agree with the brief's."""
        found = decision.cited(reference.cites)
        outcome: ExistenceVerdict | Doubt = ExistenceVerdict.VERIFIED
        message = f"{found} is in {client.title}."
        if different_courts(reference.court, decision.court):
            outcome, message = (
                Doubt.DETAILS,
                f"This is {found}, not a decision of the {reference.court}. Check the court.",
            )
        elif reference.year and decision.year and reference.year != decision.year:
            outcome = Doubt.NEARLY if abs(int(reference.year) - int(decision.year)) == 1 else Doubt.DETAILS
            message = f"{client.title} dates {decision.name} to {decision.date}, not {reference.year}. Check the year."
        message = message[0].upper() + message[1:] + (f" {_BY_SEARCH}" if by_search else "")
        printed = next((c for c in decision.cites if decision.last_page and c.page == str(decision.first_page)), None)
        # One case has many orders, and only the day tells them apart.
        same_text = not by_search or bool(set(reference.cites) & set(decision.cites)) or decision.date == reference.date
        return Answer(
            client.says(outcome, message, decision.link, when, found, by_search=by_search),
            decision.text(reference.cites) if same_text else None,
            (printed.pagination, decision.last_page) if printed else None,
        )

    def _with_parallels(self, reference: Reference, answer: Answer) -> Answer:
        """Adds a remark on a parallel citation that the index gives otherwise."""
        listed = answer.text.identity.cites if answer.text else ()
        for cite in reference.cites:
            same_series = [own for own in listed if own.reporter == cite.reporter]
            if cite.page and same_series and cite not in same_series and not is_database(cite):
                remark = f"{answer.existence.source} gives the parallel citation as {same_series[0]}, not {cite}."
                return replace(answer, existence=amended(answer.existence, remark=remark[0].upper() + remark[1:]))
        return answer

    def _nothing(self, reference: Reference) -> Answer:
        searched = self.listener.search(reference, court="tax" if _is_memorandum(reference) else "")
        partial = not any(cite.page for cite in reference.cites) and not reference.number
        hint = "" if self.listener.has_token or partial else " A CourtListener token would widen the look-up."
        cause = "The brief gives too little of it." if partial else "The indexes do not hold every such decision."
        message = f"We could not confirm {reference.label}. {cause} Look it up yourself.{hint}"
        when = searched.when if searched else now()
        return Answer(self.listener.says(Doubt.WEAK, message, self.link(reference), when, by_search=bool(searched)))


def _settled(answer: Answer | None) -> bool:
    """Returns whether the cited decision itself was found, so that no other index need be asked."""
    return bool(answer and (answer.text or answer.existence.verdict is ExistenceVerdict.VERIFIED))


def _is_memorandum(reference: Reference) -> bool:
    return bool(reference.cites) and reference.cites[0].reporter in ("T.C. Memo.", "T.C. Summary Opinion")


def _to_look_up(reference: Reference) -> list[ReporterCite]:
    return [] if _is_memorandum(reference) else [c for c in reference.cites if c.page and c.volume.isdigit()]


def _is_that_decision(reference: Reference, decision: ListedDecision) -> bool:
    """Returns whether a decision that has the cited name, but lacks the brief's citation, is the one meant."""
    if not any(cite.page for cite in reference.cites):
        if {cite.pagination for cite in reference.cites} & {cite.pagination for cite in decision.cites}:
            return bool(reference.year)
    elif not (reference.date and all(map(is_database, reference.cites))):
        return False
    dated = decision.date == reference.date if reference.date else decision.year == reference.year
    contradicted = {cite.reporter for cite in reference.cites if cite.page} & {c.reporter for c in decision.cites}
    return dated and same_docket(reference.number, decision.docket) and not contradicted
