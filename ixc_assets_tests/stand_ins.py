"""Small servers on loopback that play a web server or a proxy."""

import os
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

import pytest


class Received(NamedTuple):
    host: str
    target: str
    headers: object
    body: bytes
    method: str


@pytest.fixture
def only_loopback(monkeypatch):
    """No proxy is set, and no other name than this machine's resolves. Gives those asked for."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    resolve, asked = socket.getaddrinfo, []

    def resolve_loopback(host, *arguments, **options):
        if host in ("127.0.0.1", "localhost"):
            return resolve("127.0.0.1", *arguments, **options)
        asked.append(host)
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)
    return asked


def tls_of(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    return context


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def setup(self):
        if self.server.socks:
            self._accept_socks()
        if self.server.tls and not self.server.tunnels:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def _accept_socks(self):
        self.request.recv(64)
        self.request.sendall(b"\x05\x00")
        self.server.tunnelled.append(self.request.recv(512)[5:-2].decode())
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))

    def finish(self):
        super().finish()
        self.request.close()

    def do_CONNECT(self):
        """The tunnel ends here: this server also plays the host that was asked for."""
        self.server.tunnelled.append(self.path)
        self._reply(self.server.tunnels, {}, b"")
        if self.server.tunnels == 200:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
            super().setup()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        received = Received(self.headers["Host"], self.path, self.headers, body, self.command)
        self.server.received.append(received)
        self._reply(*self.server.answer(received))

    do_GET = do_POST

    def _reply(self, status, headers, body):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def finish_request(self, request, address):
        # Clients hang up on purpose, as when they distrust the certificate.
        with suppress(OSError):
            super().finish_request(request, address)


@contextmanager
def stand_in(answer, *, tls=None, tunnels=None, socks=False):
    """`answer` gives a request's status, headers and body. `tunnels` is the status for a CONNECT."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        vars(server).update(answer=answer, tls=tls, tunnels=tunnels, socks=socks)
        server.received, server.tunnelled = [], []
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """An address that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"
