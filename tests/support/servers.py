"""A paced model server on loopback, a relay that stalls, and nginx in front of either."""

import gzip
import json
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from tests.support.processes import free_port


@dataclass
class Script:
    """What the server does, and what it saw."""

    pieces: list[str] = field(default_factory=lambda: [f" w{n}" for n in range(60)])
    headers_s: float = 0
    first_s: float = 0.1
    step_s: float = 0.02
    pause: tuple[int, float] = (0, 0)
    heartbeat_s: float = 0
    lingers_s: float = 0
    """After `[DONE]`, with the socket open."""
    cut_after: int | None = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    buffered_status: int = 200
    ends_by_closing: bool = False
    zips: bool = False
    splits_events: bool = False
    requests: list[tuple[str, dict[str, str], dict[str, Any]]] = field(default_factory=list)
    sent_ms: list[float] = field(default_factory=list)


def _events(path: str, pieces: list[str]) -> tuple[list[Any], list[Any], Any]:
    """The text events, the closing events and the whole body."""
    text = "".join(pieces)
    if path.endswith("/messages"):
        usage = {"input_tokens": 9, "output_tokens": len(pieces)}
        texts: list[Any] = [{"type": "content_block_delta", "delta": {"text": p}} for p in pieces]
        closing = [{"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage}]
        content = [{"type": "text", "text": text}]
        return (
            texts,
            closing,
            {"type": "message", "content": content, "stop_reason": "end_turn", "usage": usage},
        )
    usage = {"prompt_tokens": 9, "completion_tokens": len(pieces)}
    texts = [{"id": "x" * 200, "choices": [{"delta": {"content": p}}]} for p in pieces]
    whole = {"choices": [{"message": {"content": text}, "finish_reason": "stop"}], "usage": usage}
    return texts, [{"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": usage}], whole


class _Handler(BaseHTTPRequestHandler):
    script: Script
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def whole(self, status: int, body: Any) -> None:
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **self.script.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self) -> None:
        script, began = self.script, time.perf_counter()
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(
            (self.path, {k.lower(): v for k, v in self.headers.items()}, request)
        )
        texts, closing, whole = _events(self.path, script.pieces)
        status = script.status if request["stream"] else script.buffered_status
        if status != 200:
            return self.whole(
                status, {"error": {"message": f"No: {self.headers['Authorization']}"}}
            )
        if not request["stream"]:
            time.sleep(script.first_s + script.step_s * (len(texts) - 1))
            return self.whole(200, whole)
        with suppress(ConnectionError):
            self.stream(texts, closing, began)
        return None

    def stream(self, texts: list[Any], closing: list[Any], began: float) -> None:
        script = self.script
        chunked = not script.ends_by_closing and self.request_version == "HTTP/1.1"
        zips = script.zips and "gzip" in self.headers.get("Accept-Encoding", "")
        self.protocol_version = "HTTP/1.1" if chunked else "HTTP/1.0"
        time.sleep(script.headers_s)
        self.send_response(200)
        headers = {"Content-Type": "text/event-stream", "Connection": "close", **script.headers}
        headers |= {"Transfer-Encoding": "chunked"} if chunked else {}
        for name, value in (headers | ({"Content-Encoding": "gzip"} if zips else {})).items():
            self.send_header(name, value)
        self.end_headers()

        def write(data: bytes) -> None:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data) if chunked else data)

        held = b""
        for index, event in enumerate([*texts, *closing]):
            if index == script.cut_after:
                return
            due = script.first_s + script.step_s * min(index, len(texts) - 1)
            due += script.pause[1] * (index >= script.pause[0])
            while 0 < script.heartbeat_s < began + due - time.perf_counter():
                time.sleep(script.heartbeat_s)
                write(b": ping\n\n")
            time.sleep(max(0, began + due - time.perf_counter()))
            data = f"data: {json.dumps(event, ensure_ascii=False)}\n\n".encode()
            script.sent_ms.append((time.perf_counter() - began) * 1000)
            if zips:
                held += data
            else:
                for part in (data[:-9], data[-9:]) if script.splits_events else (data,):
                    write(part)
        if zips:
            write(gzip.compress(held))
        if script.lingers_s:
            write(b"data: [DONE]\n\n")
            time.sleep(script.lingers_s)
        write(b"")


@contextmanager
def listening(handler: type[socketserver.BaseRequestHandler]) -> Iterator[int]:
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def model_server(script: Script) -> Any:
    return listening(type("Handler", (_Handler,), {"script": script}))


def stalling_relay(upstream: int, after_s: float, for_s: float) -> Any:
    """Carries nothing back for a while, as a network might. The server is not held up."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            began = time.perf_counter()
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with socket.create_connection(("127.0.0.1", upstream)) as server, suppress(OSError):
                threading.Thread(target=self.forward, args=(server,), daemon=True).start()
                while data := server.recv(1 << 20):
                    if 0 <= (into := time.perf_counter() - began - after_s) < for_s:
                        time.sleep(for_s - into)
                    self.request.sendall(data)

        def forward(self, server: socket.socket) -> None:
            with suppress(OSError):
                while data := self.request.recv(1 << 16):
                    server.sendall(data)
                server.shutdown(socket.SHUT_WR)

    return listening(Relay)


@contextmanager
def nginx(upstream: int, directives: str = "") -> Iterator[int]:
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "This needs nginx."
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    with tempfile.TemporaryDirectory() as folder:
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        Path(folder, "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}"
            f" http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port};"
            f" location / {{ proxy_pass http://127.0.0.1:{upstream}; {directives} }} }} }}"
        )
        with subprocess.Popen([program, "-e", "stderr", "-c", f"{folder}/nginx.conf"]) as process:
            try:
                while not Path(folder, "pid").exists():
                    assert process.poll() is None, "nginx did not start."
                    time.sleep(0.02)
                yield port
            finally:
                process.terminate()
