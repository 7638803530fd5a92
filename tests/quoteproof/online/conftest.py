import pytest

from quoteproof.commands import citation_list
from quoteproof.online import transport
from tests.quoteproof.online.services import Services


@pytest.fixture
def services(home, monkeypatch):
    """Every address points at loopback, and waiting takes no time."""
    monkeypatch.delenv("COURTLISTENER_API_TOKEN", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Services() as running:
        running.configure(home)
        monkeypatch.setattr(transport, "sleep", running.sleep)
        yield running


@pytest.fixture
def look_up(services):
    """The listing of a text, looked up."""

    def listed(text, **options):
        return citation_list.listed(citation_list.of_bytes("brief", text.encode(), None), None, online=True, **options)

    return listed


@pytest.fixture
def judged(look_up):
    """A text's first verdict, or the doubt where it is unconfirmed; the severities of its findings; and the verdict."""

    def first(text):
        listing = look_up(text)
        existence = next(citation.existence for citation in listing.citations if citation.existence)
        severities = [finding.severity for finding in listing.findings if finding.rule.startswith("citation-")]
        return existence.doubt or existence.verdict, severities, existence

    return first
