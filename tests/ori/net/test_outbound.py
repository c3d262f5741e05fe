import socket
import ssl
from datetime import UTC, datetime, timedelta

import pytest
import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pytest_httpserver import HTTPServer

from ori.net import outbound


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1",
        "fd00::1",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "2002:a01:203::",
    ],
)
def test_private_addresses_are_known_in_any_spelling(address):
    assert not outbound.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_public_addresses_are_public(address):
    assert outbound.is_public(address)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.1"])
def test_loopback_is_reached_only_when_the_operator_allows_it(httpserver, settings, host):
    httpserver.expect_request("/").respond_with_data("hello")
    url = f"http://{host}:{httpserver.port}/"
    with pytest.raises(outbound.ForbiddenAddress):
        outbound.session().get(url)
    assert httpserver.log == []
    settings.ORI_ALLOW_PRIVATE_URLS = True
    assert outbound.session().get(url).text == "hello"
    assert httpserver.log[0][0].host == f"{host}:{httpserver.port}"


def test_each_redirect_is_checked_again(httpserver, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(outbound, "is_public", lambda address: next(verdicts))
    httpserver.expect_request("/").respond_with_data("", 302, {"Location": "/inside"})
    with pytest.raises(outbound.ForbiddenAddress):
        outbound.session().get(f"http://127.0.0.1:{httpserver.port}/")
    assert [request.path for request, _ in httpserver.log] == ["/"]


def test_a_name_is_looked_up_once(httpserver, settings, monkeypatch):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    asked, look_up = [], socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *args, **kwargs: asked.append(host) or look_up(host, *args, **kwargs),
    )
    httpserver.expect_request("/").respond_with_data("hello")
    outbound.session().get(f"http://localhost:{httpserver.port}/")
    assert asked.count("localhost") == 1


@pytest.mark.parametrize("url", ["", "calendar.ics", "mailto:sam@example.com", "http://[oops"])
def test_only_web_addresses_pass(url):
    with pytest.raises(outbound.ForbiddenAddress):
        outbound.check_url(url)


@pytest.fixture
def localhost_certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "localhost.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return str(path)


def test_a_certificate_is_checked_against_the_name_not_the_address(localhost_certificate, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(localhost_certificate)
    with HTTPServer("127.0.0.1", ssl_context=tls) as server:
        server.expect_request("/").respond_with_data("hello")
        get = outbound.session().get
        assert (
            get(f"https://localhost:{server.port}/", verify=localhost_certificate).text == "hello"
        )
        for host, trusted in [("127.0.0.1", localhost_certificate), ("localhost", True)]:
            with pytest.raises(requests.exceptions.SSLError):
                get(f"https://{host}:{server.port}/", verify=trusted)


def test_the_body_of_a_redirect_is_never_read(httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    httpserver.expect_request("/old").respond_with_data("a" * 10**6, 302, {"Location": "/new"})
    httpserver.expect_request("/new").respond_with_data("hello")
    response = outbound.session().get(httpserver.url_for("/old"))
    assert (response.history[0].content, response.text) == (b"", "hello")
