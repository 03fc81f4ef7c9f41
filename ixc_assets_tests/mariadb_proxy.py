"""A proxy in front of the tests' MariaDB, which records its traffic and can interfere with it."""

import socket
import threading
from contextlib import suppress

_QUERY = b"\x03"
CUT = object()
"""An `intercept` returns this to close the connection half way through the reply."""


class Proxy:
    def __init__(self, server_port):
        self.server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.intercept = lambda statement: None
        """Is called before each statement, and may return another one to send in its place."""
        self.forget()
        threading.Thread(target=self._accept, daemon=True).start()

    def forget(self):
        self.statements = []
        self.sent, self.received = bytearray(), bytearray()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        cut = threading.Event()
        with client, socket.create_connection(("127.0.0.1", self.server_port)) as server:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            replies = threading.Thread(target=self._reply, args=[server, client, cut], daemon=True)
            replies.start()
            with suppress(OSError), client.makefile("rb") as packets:
                while header := packets.read(4):
                    body = packets.read(int.from_bytes(header[:3], "little"))
                    self.sent += body
                    if header[3] == 0 and body.startswith(_QUERY):
                        body = _QUERY + self._intercepted(body[1:].decode(), cut).encode()
                    server.sendall(len(body).to_bytes(3, "little") + header[3:] + body)
            with suppress(OSError):
                server.shutdown(socket.SHUT_RDWR)
            replies.join()

    def _intercepted(self, statement, cut):
        self.statements.append(statement)
        other = self.intercept(statement)
        if other is CUT:
            cut.set()
        return other if isinstance(other, str) else statement

    def _reply(self, server, client, cut):
        with suppress(OSError):
            while data := server.recv(65536):
                self.received += data
                client.sendall(data[: len(data) // 2] if cut.is_set() else data)
                if cut.is_set():
                    break
        with suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)
