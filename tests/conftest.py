import functools
import http.server
import shutil
import threading

import pytest
from filelock import FileLock
from hypothesis import settings

from site_tools.core.language import ENGLISH, speak
from tests.support import copy_course, need, workings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_afterwards():
    """A course that a test builds in this process leaves its language behind."""
    yield
    speak(ENGLISH)


@pytest.fixture(scope="session")
def course(tmp_path_factory, worker_id):
    """A copy of the TF-IDF course, built once and with no corpora, like a clone. Read only."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "course"
    with FileLock(f"{folder}.lock"):
        if not (folder / "site").is_dir():
            shutil.rmtree(folder, ignore_errors=True)
            empty = tmp_path_factory.mktemp("no-corpora")
            result = workings("build", copy_course(folder), WORKINGS_DATA=empty)
            assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def site(course):
    return course / "site"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = need(next(filter(None, map(shutil.which, names)), None), "Chromium on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield launched
        launched.close()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def serve():
    """Return a function that serves a folder on loopback and gives its address."""
    servers = []

    def start(folder):
        handler = functools.partial(QuietHandler, directory=str(folder))
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
