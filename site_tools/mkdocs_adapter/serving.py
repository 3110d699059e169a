"""`workings serve`: builds in one warm process, behind a server on loopback."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from site_tools.core.problems import ProblemError
from site_tools.mkdocs_adapter.commands import Built, build_site
from site_tools.mkdocs_adapter.live_server import EarlyServer, attach
from site_tools.mkdocs_adapter.preview import Preview
from site_tools.workflows.settings import read_course, settings_file

HOST = "127.0.0.1"


def serve(
    folder: Path,
    port: int,
    report: Callable[[Callable[[], Built]], None],
    listening: Callable[[str], None],
) -> None:
    """Serve until interrupted. `report` is handed each build, to run it and say how it went."""
    folder = folder.resolve()
    read_course(folder)  # without its settings there is nothing to watch
    preview = Preview()
    with tempfile.TemporaryDirectory(prefix="workings-") as scratch:
        site = Path(scratch, "site")

        def build() -> Built:
            try:
                built = build_site(folder, site_dir=site, preview=preview)
            except ProblemError as error:
                preview.problems = [each for each in error.problems if not each.warning]
                raise
            return built

        server = EarlyServer(lambda: report(build), HOST, port, str(site))
        try:
            report(build)
            attach(preview, server, str(settings_file(folder)))
            listening(f"http://{HOST}:{server.server_port}/")
            server.serve()  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            pass
        finally:
            server.shutdown()
            preview.close()
