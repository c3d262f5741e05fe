"""What stands in front of Ori in production: TLS on loopback, passed on to a plain port."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from socketserver import BaseRequestHandler, ThreadingTCPServer

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class TlsProxy(ThreadingTCPServer):
    """Clients trust it when SSL_CERT_FILE names `certificate`."""

    daemon_threads = True

    def __init__(self, port, folder):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port = port
        self.url = f"https://localhost:{self.server_address[1]}"
        self.certificate = folder / "localhost.pem"
        self.certificate.write_bytes(self_signed("localhost"))
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.certificate)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Relay(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as outer,
            socket.create_connection(("127.0.0.1", self.server.port)) as inner,
        ):
            other_end = {outer: inner, inner: outer}
            while True:
                for source in select.select(other_end, [], [])[0]:
                    if not (data := source.recv(65536)):
                        return
                    other_end[source].sendall(data)


def self_signed(host):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private
