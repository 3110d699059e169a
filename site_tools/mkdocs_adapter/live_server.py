"""MkDocs' live server, fitted to a Preview: its port, its rebuilds and its responses."""

from __future__ import annotations

import errno
import mimetypes
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from site_tools.core.problems import Problem, counted, refusal
from site_tools.workflows.staging import MANIFEST
from site_tools.write.templates import render

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from site_tools.mkdocs_adapter.preview import Preview


def take_port(server: LiveReloadServer, option: str) -> None:
    """Listen from now on, so that nobody takes the port before the server starts."""
    server.allow_reuse_address = os.name != "nt"  # where it would share a port that is in use
    port = server.server_address[1]
    try:
        server.server_bind()
        server.server_activate()
    except OSError as error:
        server.server_close()
        in_use = error.errno == errno.EADDRINUSE
        reason = "is in use" if in_use else f"cannot be used: {error.strerror}"
        raise refusal(f"port {port} {reason}", f"Choose another with {option}.") from None
    server.server_bind = lambda: None  # type: ignore[method-assign]


def attach(preview: Preview, server: LiveReloadServer, config_file: str) -> None:
    """Take over a server's watching, and put the Problems on its pages."""
    from watchdog.events import FileModifiedEvent

    def rebuild() -> None:
        """The server rebuilds when its observer reports on something that it watches."""
        for emitter in list(server.observer.emitters):
            emitter.queue_event(FileModifiedEvent(os.path.abspath(config_file)))

    server.watch(config_file)  # it also adds its reloading script only if it watches something
    server.build_delay = 0.005
    for folder in preview.drive(rebuild):
        with suppress(KeyError):  # it was not watching this one
            server.unwatch(str(folder))
    root = Path(server.root)
    if not any(root.glob("*")):  # no good build yet, so the Problems get an empty page
        root.mkdir(exist_ok=True)
        (root / "index.html").write_text(render("blank.html"), encoding="utf-8")
        (root / MANIFEST).write_text("index.html\n", encoding="utf-8")
    server.set_app(partial(_respond, preview, server))


def _respond(
    preview: Preview, server: LiveReloadServer, request: dict[str, Any], start: Callable[..., Any]
) -> Iterable[bytes]:
    path = request["PATH_INFO"].encode("latin-1").decode(errors="replace")
    name = path.removeprefix(server.mount_path)
    if make := preview.deferred.get(name):
        start("200 OK", [("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")])
        return [make()]
    page = Path(server.root, name)
    if preview.problems and page.suffix == ".html" and not os.path.isfile(page):
        request["PATH_INFO"] = server.mount_path  # the Problems keep it from being built
    started: list[Any] = []
    body = server.serve_request(request, lambda *response: started.extend(response))
    status, headers = started[0], dict(started[1])
    if preview.problems and headers.get("Content-Type") == "text/html":
        body = [_overlaid(b"".join(body), preview.problems)]
        headers.pop("Content-Length", None)
    start(status, list(headers.items()))
    return body


def _overlaid(html: bytes, problems: list[Problem]) -> bytes:
    summary = counted(len(problems), "Problem")
    overlay = render("overlay.html", problems=problems, summary=summary)
    before, end, after = html.rpartition(b"</body>")
    return before + overlay.encode(errors="backslashreplace") + end + after
