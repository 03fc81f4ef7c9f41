"""A local HTTP/1.1 server with one thread per connection.

It logs nothing, and can drop a connection on purpose.
"""

import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from ixc_assets.simulator.reply import Reply
from ixc_assets.simulator.request import Request, parse_request

HOST = "127.0.0.1"

_STOP_POLL_S = 0.005


class Listener(ThreadingTCPServer):
    """Serves from construction until `close`."""

    allow_reuse_address = True
    daemon_threads = True  # So that `close` does not wait for an interceptor that sleeps.
    request_queue_size = 128

    def __init__(
        self, port: int, tls: ssl.SSLContext | None, respond: Callable[[Request], Reply]
    ) -> None:
        super().__init__((HOST, port), _Handler)
        self.respond = respond
        self._tls = tls
        self._connections: set[socket.socket] = set()
        threading.Thread(target=self.serve_forever, args=[_STOP_POLL_S], daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()
        for connection in self._connections.copy():
            with suppress(OSError):  # Each connection's thread wakes and closes it.
                connection.shutdown(socket.SHUT_RDWR)

    def get_request(self) -> tuple[socket.socket, Any]:
        connection, address = super().get_request()
        if self._tls:
            # The handshake happens at the first read, so a slow client delays only its own thread.
            connection = self._tls.wrap_socket(
                connection, server_side=True, do_handshake_on_connect=False
            )
        self._connections.add(connection)
        return connection, address

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignores the error, because tests often kill their clients."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Listener

    def _exchange(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionAbortedError
        reply = self.server.respond(parse_request(self.command, self.path, self.headers, body))
        if reply.hang_up:
            self.close_connection = True
        if reply.hang_up != "before_reply":
            self._send(reply)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _exchange

    def _send(self, reply: Reply) -> None:
        self.send_response_only(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            if value:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[: len(reply.body) // 2] if reply.hang_up else reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
