"""Makes and keeps the certificate that Word's web view needs for https://localhost.

Trusting an authority is a large thing to ask, so this one is good for nothing else: its name constraints allow only
the loopback names, it is valid only for TLS servers, and its key signs once and is never stored.
"""

import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from filelock import FileLock

from quoteproof import files

LIFETIME = timedelta(days=820)
"""macOS refuses a server certificate that lasts over 825 days."""
_CLOCK_SKEW = timedelta(days=1)
_ADDRESSES = ("127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class Certificates:
    authority: Path
    server: Path
    key: Path
    thumbprint: str
    """The authority's SHA-1, which is the name that both systems' stores know it by."""
    expires: datetime

    @property
    def remaining(self) -> timedelta:
        return self.expires - datetime.now(UTC)


def server_files() -> tuple[Path, Path]:
    """Returns the server's certificate and key, made if need be. Only `addin install` has them trusted."""
    found = ensure()
    return found.server, found.key


def ensure(*, lasting: timedelta = timedelta(0)) -> Certificates:
    """Returns the stored certificates, or new ones if those are absent, damaged, or expire within `lasting`."""
    with FileLock(files.home() / "certificates.lock"):
        found = stored()
        return found if found and found.remaining > lasting else _make(datetime.now(UTC))


def stored() -> Certificates | None:
    """Returns the stored certificates, or None unless all three files are there and belong together."""
    authority_file, server_file, key_file = _paths()
    try:
        authority = x509.load_pem_x509_certificate(authority_file.read_bytes())
        server = x509.load_pem_x509_certificate(server_file.read_bytes())
        server.verify_directly_issued_by(authority)
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(server_file, key_file, password="")
    except (OSError, ValueError, TypeError, InvalidSignature):
        return None
    return _described(authority)


def remove() -> None:
    for path in _paths():
        path.unlink(missing_ok=True)


def _paths() -> tuple[Path, Path, Path]:
    folder = files.home() / "certificates"
    return folder / "authority.crt", folder / "localhost.crt", folder / "localhost.key"


def _described(authority: x509.Certificate) -> Certificates:
    return Certificates(*_paths(), authority.fingerprint(hashes.SHA1()).hex().upper(), authority.not_valid_after_utc)


def _make(now: datetime) -> Certificates:
    authority_key, key = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    identifier = x509.SubjectKeyIdentifier.from_public_key(authority_key.public_key())
    # Each authority has its own name, since a store that still holds the last one may look them up by name.
    issuer = _name(f"Quoteproof localhost only {identifier.digest[:4].hex()}")
    allowed = [x509.DNSName("localhost"), *(x509.IPAddress(ip_network(each)) for each in _ADDRESSES)]
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(each)) for each in _ADDRESSES)]
    authority = (
        _draft(issuer, issuer, authority_key, now)
        .add_extension(x509.NameConstraints(permitted_subtrees=allowed, excluded_subtrees=None), critical=True)
        .sign(authority_key, hashes.SHA256())
    )
    server = (
        _draft(_name("localhost"), issuer, key, now)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_subject_key_identifier(identifier), critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    pem, made = serialization.Encoding.PEM, _described(authority)
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    files.write(made.key, secret, private=True)
    files.write(made.server, server.public_bytes(pem))
    files.write(made.authority, authority.public_bytes(pem))
    return made


def _name(common: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common)])


def _draft(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, now: datetime
) -> x509.CertificateBuilder:
    signs = subject == issuer
    usage = x509.KeyUsage(
        digital_signature=not signs,
        key_cert_sign=signs,
        crl_sign=signs,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - _CLOCK_SKEW, now + LIFETIME
        )
        .add_extension(x509.BasicConstraints(ca=signs, path_length=0 if signs else None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )
