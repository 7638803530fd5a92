"""Looks up GAO's decisions. Its site usually refuses programs, and then we can give only the canonical link."""

import re

from engine.model.existence import Doubt, ExistenceVerdict
from engine.text.case_names import shares_a_party
from quoteproof.online import replies
from quoteproof.online.references import Reference
from quoteproof.online.response_cache import SETTLED
from quoteproof.online.service import Answer, Client, Index


class Gao(Client, Index):
    service = "gao"
    title = "GAO's site"
    interval = 1.0

    def link(self, reference: Reference) -> str:
        return f"https://www.gao.gov/{_path(reference)}"

    def answer(self, reference: Reference) -> Answer:
        link, number = self.link(reference), reference.number.upper()
        heading, when = self.responses.get(reference.number, str, SETTLED, lambda: self._heading(reference))
        if not heading:
            message = (
                f"GAO's site has no page for {number} alone. A joined protest bears all its numbers: search there."
            )
            return Answer(self.says(Doubt.WEAK, message, link, when))
        if not shares_a_party(reference.described, heading):
            return Answer(
                self.says(Doubt.MISMATCH, f"{number} is {heading}, not {reference.described}.", link, when, heading)
            )
        return Answer(
            self.says(ExistenceVerdict.VERIFIED, f"{number} is {heading}, on GAO's site.", link, when, heading)
        )

    def _heading(self, reference: Reference) -> str:
        reply = self.http.request(_path(reference), also=(404,))
        if reply.status == 404:
            return ""
        page = replies.html(reply.text)
        heading = replies.words_of(page.find(".//h1"))
        # An error page may repeat the number, since it is in the address.
        shown = replies.words_of(page.find("body")).lower()
        if not (heading and reference.number[:8] in shown and re.search(r"matter of|decision|protest", shown)):
            raise self.http.nonsense()
        if re.search(r"not found|access denied|error|maintenance", heading, re.I):
            raise self.http.nonsense()
        return heading[:200]


def _path(reference: Reference) -> str:
    return "products/" + re.sub(r"[,;] ", ",", reference.number)
