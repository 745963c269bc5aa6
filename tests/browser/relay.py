"""A TCP relay on loopback. It stages network faults by holding, releasing and cutting traffic."""

import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

WEBSOCKET = b"Upgrade: websocket"
DOCUMENT = b"Accept: text/html"


@dataclass
class Hold:
    """Holds each connection whose latest HTTP request contains `pattern`."""

    pattern: bytes
    connections: set | None  # only these, or None for new connections too
    is_holding: threading.Event = field(default_factory=threading.Event)
    is_released: threading.Event = field(default_factory=threading.Event)

    def applies_to(self, connection):
        return self.pattern in connection.request and (
            self.connections is None or connection in self.connections
        )


@dataclass(eq=False)
class Connection:
    client: socket.socket
    server: socket.socket
    request: bytes = b""

    def shut_down(self):
        for endpoint in (self.client, self.server):
            with suppress(OSError):
                endpoint.shutdown(socket.SHUT_RDWR)


class Relay:
    def __init__(self, server_port):
        self.byte_count = 0  # sent to clients
        self.is_stalled = threading.Event()
        self._max_bytes, self._is_disconnected = None, False
        self._server_port, self._connections, self._hold = server_port, set(), None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _start_thread(self._accept_connections)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.disconnect()

    def disconnect(self):
        """Close every connection, and reject new ones until `reconnect`."""
        self._is_disconnected = True
        for connection in list(self._connections):
            connection.shut_down()

    def stall_after(self, byte_count):
        """Discard all that follows `byte_count` bytes to the clients, and then set `is_stalled`."""
        self.byte_count, self._max_bytes = 0, byte_count

    def reconnect(self):
        self._max_bytes, self._is_disconnected = None, False

    def hold_messages(self):
        """Hold the open WebSockets in both directions until the block ends. A later page is not affected."""
        return self._apply_hold(Hold(WEBSOCKET, set(self._connections)))

    def hold_requests(self, pattern):
        return self._apply_hold(Hold(pattern, None))

    @contextmanager
    def _apply_hold(self, hold):
        self._hold = hold
        try:
            yield hold
        finally:
            self._hold = None
            hold.is_released.set()

    def _accept_connections(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                _start_thread(self._serve_connection, client)

    def _serve_connection(self, client):
        with client, socket.create_connection(("127.0.0.1", self._server_port)) as server:
            connection = Connection(client, server)
            self._connections.add(connection)
            if not self._is_disconnected:
                upstream = _start_thread(self._forward_data, connection, client, server)
                self._forward_data(connection, server, client)
                upstream.join()
            self._connections.discard(connection)

    def _forward_data(self, connection, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if source is connection.client and data.startswith((b"GET ", b"POST ")):
                    connection.request = data
                self._wait_for_release(connection)
                if sink is connection.client:
                    if self._max_bytes is not None:
                        data = data[: max(self._max_bytes - self.byte_count, 0)]
                    self.byte_count += len(data)
                sink.sendall(data)
                if self._max_bytes is not None and self.byte_count >= self._max_bytes:
                    self.is_stalled.set()
        connection.shut_down()

    def _wait_for_release(self, connection):
        hold = self._hold
        if hold and hold.applies_to(connection):
            hold.is_holding.set()
            hold.is_released.wait()


def _start_thread(target, *arguments):
    thread = threading.Thread(target=target, args=arguments, daemon=True)
    thread.start()
    return thread
