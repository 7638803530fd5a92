import os
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from addin_server.setup import certificates


def loaded(path):
    return x509.load_pem_x509_certificate(path.read_bytes())


def verify(authority, leaf, name):
    return PolicyBuilder().store(Store([authority])).build_server_verifier(name).verify(leaf, [])


@pytest.mark.parametrize(
    "name", [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(a)) for a in ("127.0.0.1", "::1"))]
)
def test_it_is_good_for_the_loopback_names(name):
    made = certificates.ensure()
    authority, leaf = loaded(made.authority), loaded(made.server)
    assert verify(authority, leaf, name) == [leaf, authority]
    assert leaf.not_valid_after_utc - leaf.not_valid_before_utc <= timedelta(days=825)


@pytest.mark.parametrize("name", [x509.DNSName("bank.example"), x509.IPAddress(ip_address("192.0.2.1"))])
def test_even_with_its_key_the_authority_could_sign_for_no_other_name(name, monkeypatch):
    keys = [ec.generate_private_key(ec.SECP256R1()) for _ in range(2)]
    given = iter(keys)
    monkeypatch.setattr(ec, "generate_private_key", lambda _: next(given))
    made = certificates.ensure()
    authority, real = loaded(made.authority), loaded(made.server)

    def signed(subject):
        now = datetime.now(UTC)
        draft = x509.CertificateBuilder(
            real.issuer, real.subject, real.public_key(), 1, now - timedelta(1), now + timedelta(1)
        )
        for each in real.extensions:
            renamed = isinstance(each.value, x509.SubjectAlternativeName)
            draft = draft.add_extension(
                x509.SubjectAlternativeName([subject]) if renamed else each.value, each.critical
            )
        return draft.sign(keys[0], hashes.SHA256())

    assert verify(authority, signed(x509.DNSName("localhost")), x509.DNSName("localhost"))
    with pytest.raises(VerificationError, match="name constraints"):
        verify(authority, signed(name), name)


def test_the_only_key_that_is_kept_is_the_servers_and_it_is_private(home):
    made = certificates.ensure()
    assert [path for path in home.rglob("*") if path.is_file() and b"PRIVATE KEY" in path.read_bytes()] == [made.key]
    assert not loaded(made.server).extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert os.name == "nt" or made.key.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("part", ["authority", "server", "key"])
def test_it_is_kept_until_a_file_is_damaged(part):
    made = certificates.ensure()
    assert certificates.ensure() == made
    getattr(made, part).write_bytes(b"")
    assert certificates.ensure().thumbprint != made.thumbprint
