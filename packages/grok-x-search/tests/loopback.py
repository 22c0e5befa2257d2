"""A real server on loopback, whose every byte a test decides."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server = self.server
        script = server.scripts[min(len(server.requests), len(server.scripts) - 1)]
        server.requests.append(self)
        try:
            for chunk in [script] if isinstance(script, bytes) else script():
                self.wfile.write(chunk)
        except OSError:
            server.hung_up.set()

    do_GET = do_CONNECT = do_POST


class Server(ThreadingHTTPServer):
    """A script is the bytes to send, or a generator function. The last one is repeated."""

    def __init__(self, scripts, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.scripts, self.requests, self.hung_up = scripts, [], threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


def head(status="200 OK", *headers):
    return "\r\n".join([f"HTTP/1.1 {status}", *headers, "", ""]).encode()


def http(body, status="200 OK", *headers):
    return head(status, f"Content-Length: {len(body)}", *headers) + body
