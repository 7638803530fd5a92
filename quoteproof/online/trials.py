"""Looks trials up in ClinicalTrials.gov, which issues NCT numbers and so can say that one was never issued."""

import re

import msgspec

from engine.model.existence import ExistenceVerdict
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import CHANGEABLE
from quoteproof.online.service import Answer, Client, Index


class _Identification(msgspec.Struct, rename="camel"):
    nct_id: str
    brief_title: str


class _TrialStatus(msgspec.Struct, rename="camel"):
    overall_status: str = ""


class _Protocol(msgspec.Struct, rename="camel"):
    identification_module: _Identification
    status_module: _TrialStatus = msgspec.field(default_factory=_TrialStatus)


class _Study(msgspec.Struct, rename="camel"):
    protocol_section: _Protocol


class Trials(Client, Index):
    service = "clinicaltrials"
    title = "ClinicalTrials.gov"
    interval = 1.0

    def link(self, reference: Reference) -> str:
        return f"https://clinicaltrials.gov/study/{reference.number}"

    def answer(self, reference: Reference) -> Answer:
        number, link = reference.number, self.link(reference)
        studies, when = self.responses.get(number, list[_Protocol], CHANGEABLE, lambda: self._study(number))
        if not studies:
            return Answer(self.says(ExistenceVerdict.NOT_FOUND, f"{self.title} has no study {number}.", link, when))
        named, status = studies[0].identification_module, studies[0].status_module.overall_status
        title = re.sub(r"\\(\W)", r"\1", named.brief_title) or named.nct_id
        remark = f"{number} is now registered as {named.nct_id}." if named.nct_id != number else ""
        message = f"{number} is “{title}”" + (f" ({status.replace('_', ' ').lower()})" if status else "") + "."
        return Answer(self.says(ExistenceVerdict.VERIFIED, message, link, when, title, remark=remark))

    def _study(self, number: str) -> list[_Protocol]:
        reply = self.http.request(f"studies/{number}", {"fields": "NCTId,BriefTitle,OverallStatus"}, also=(404,))
        if reply.status == 200:
            return [self.http.json(reply, _Study).protocol_section]
        if reply.text.lstrip().startswith("<"):  # a web server's 404, and not the registry's
            raise self.http.nonsense()
        return []
