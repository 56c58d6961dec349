"""Refuse every request but those of the page that the printed address opens."""

import secrets

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REFUSAL = "This needs the whole address that `cog edit` printed, with its key."
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]


class Guard:
    """Lets a request through only with the right key, Host and Origin.

    The key keeps out other users of the machine, and the two headers keep out other sites.
    """

    def __init__(self, app: ASGIApp, key: str, port: int) -> None:
        self._app, self._key = app, key.encode()
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        allowed = self._allows(HTTPConnection(scope))
        app = self._app if allowed else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, with_headers)

    def _allows(self, request: HTTPConnection) -> bool:
        host, key = request.headers.get("host"), request.query_params.get("key", "")
        own = request.headers.get("origin") in (None, f"http://{host}")
        return host in self._hosts and own and secrets.compare_digest(key.encode(), self._key)
