import pytest
import requests

from addin_server.server import Server
from addin_server.setup import certificates
from quoteproof.online import transport


def test_a_root_in_the_system_s_store_is_trusted_and_no_other(tmp_path, monkeypatch):
    """OpenSSL's store is the system's here, and SSL_CERT_FILE names it. The requests library never reads that."""

    def get(origin):
        with transport._http() as session:
            session.trust_env = False
            return session.get(origin, timeout=30)

    root = certificates.ensure().authority
    with Server(tmp_path, 0, tls=True) as server:
        with pytest.raises(requests.exceptions.SSLError):
            get(server.origin)
        monkeypatch.setenv("SSL_CERT_FILE", str(root))
        assert get(server.origin).ok
