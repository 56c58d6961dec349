"""The addresses that the page calls. Each hands its work to the workbench, on a thread."""

import json
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cogsuite.errors import CogError
from cogsuite.io.sources import MAX_FILE_SIZE
from cogsuite.workflows.workbench.bench import Workbench
from cogsuite.workflows.workbench.downloads import Download
from cogsuite.workflows.workbench.page import page
from cogsuite.workflows.workbench.replies import called, replied, to_json

# Confirming a meaning of a very large list names some thousands of words.
_MOST_JSON = 16 << 20


def application(workbench: Workbench, dataset: str | None) -> Starlette:
    """Make the web application. Its bare address opens `dataset`, or else the list of datasets."""
    intake = workbench.intake

    def front(request: Request) -> Response:
        query = request.query_params
        return HTMLResponse(page(None if "all" in query else query.get("dataset", dataset)))

    async def upload(request: Request) -> Response:
        try:
            content = await _body(request, MAX_FILE_SIZE)
        except CogError as error:
            return _json({"error": str(error)}, 413)
        name = request.query_params.get("name", "")
        return await run_in_threadpool(_response, lambda: intake.receive(name, content))

    def route(path: str, work: Callable[[dict[str, str], dict[str, Any]], object]) -> Route:
        reading = path in ("/state", "/datasets", "/export")
        return Route(path, _endpoint(work), methods=["GET" if reading else "POST"])

    def opened(query: dict[str, str]) -> Any:
        return workbench.opened(query.get("dataset", dataset or ""))

    def edit(query: dict[str, str], body: dict[str, Any]) -> object:
        dataset = opened(query)
        update = dataset.edit(query["name"], body, query.get("version"))
        if update and "meaning" in query:
            dataset.add_rows(update, query["meaning"], "morphemes" in query)
        return update

    return Starlette(
        routes=[
            Route("/", front),
            Route("/upload", upload, methods=["POST"]),
            route("/datasets", lambda query, body: intake.datasets()),
            route("/preview", lambda query, body: called(intake.preview, body)),
            route("/ingest", lambda query, body: called(intake.ingest, body)),
            route("/demo", lambda query, body: intake.demo()),
            route("/state", lambda query, body: opened(query).update(query.get("version"))),
            route("/export", lambda query, body: opened(query).download(query.get("format", ""))),
            route(
                "/view/{name}",
                lambda query, body: opened(query).answer(query["name"], body, query.get("version")),
            ),
            route(
                "/edit/find_morphemes",
                lambda query, body: opened(query).find_morphemes(query.get("version")),
            ),
            route("/edit/{name}", edit),
        ]
    )


def _endpoint(
    work: Callable[[dict[str, str], dict[str, Any]], object],
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            body = json.loads(await _body(request, _MOST_JSON) or "{}")
        except (ValueError, CogError):
            body = None
        if not isinstance(body, dict):
            return _json({"error": "The request is not an object in JSON."}, 400)
        query = {**request.query_params, **request.path_params}
        return await run_in_threadpool(_response, lambda: work(query, body))

    return endpoint


async def _body(request: Request, limit: int) -> bytes:
    """A body that is announced as too large is refused before any of it is read."""
    too_large = CogError(f"The file is over the limit of {limit >> 20} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > limit:
                raise too_large
    except ClientDisconnect:
        raise CogError("The file did not arrive whole.") from None
    return bytes(content)


def _response(work: Callable[[], object]) -> Response:
    """A user's mistake is a reply like any other. Browsers log an error for any other status."""
    reply = replied(work)
    if isinstance(file := reply.get("result"), Download):
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, '')}"}
        return Response(file.content, headers=headers, media_type="application/octet-stream")
    return _json(reply)


def _json(reply: dict[str, object], status: int = 200) -> Response:
    return Response(to_json(reply), status, media_type="application/json")
