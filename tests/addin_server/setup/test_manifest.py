import io
from importlib.resources import files
from urllib.parse import urlsplit

import requests
from lxml import etree
from PIL import Image

from addin_server.setup import certificates, installation, manifest
from tests.browser import LiveServer

SHIPPED = etree.fromstring(files("quoteproof.manifest").joinpath("manifest.xml").read_bytes())


def addresses(root):
    return root.xpath("//@DefaultValue[starts-with(., 'http')]")


def test_the_shipped_manifest_is_in_the_order_that_word_demands():
    names = [etree.QName(child).localname for child in SHIPPED.iterchildren(etree.Element)]
    assert " ".join(names) == (
        "Id Version ProviderName DefaultLocale DisplayName Description IconUrl HighResolutionIconUrl SupportUrl "
        "Hosts Requirements DefaultSettings Permissions VersionOverrides"
    )
    assert SHIPPED.findtext("{*}Id") == manifest.ADDIN_ID
    assert set(SHIPPED.xpath("//@resid")) == set(SHIPPED.xpath("//*[local-name()='Resources']//@id"))
    assert {urlsplit(each).netloc for each in addresses(SHIPPED)} == {f"localhost:{installation.DEFAULT_PORT}"}


def test_every_address_in_it_is_served_over_tls(tmp_path):
    with LiveServer(tmp_path / "matters", tls=True) as server, requests.Session() as session:
        session.trust_env, session.verify = False, str(certificates.stored().authority)
        root = etree.fromstring(manifest.render(server.port))
        assert {urlsplit(each).netloc for each in addresses(root)} == {f"localhost:{server.port}"}
        served = {address: session.get(address, timeout=30) for address in addresses(root)}
    assert {response.status_code for response in served.values()} == {200}
    for image in root.xpath("//*[@resid and @size]"):
        (address,) = root.xpath("//*[@id=$name]/@DefaultValue", name=image.get("resid"))
        assert Image.open(io.BytesIO(served[address].content)).size == (int(image.get("size")),) * 2
    (pane,) = (address for address in served if server.token in address)
    assert urlsplit(pane)[2:] == ("/pane/", "", f"token={server.token}")
    # On the web, Word shows the pane in a frame.
    assert "X-Frame-Options" not in served[pane].headers
    assert "frame-ancestors" not in served[pane].headers["Content-Security-Policy"]
