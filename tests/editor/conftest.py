import socket
import threading

import pytest
import uvicorn

from lesbar.editor.rules import RULE_SETS
from lesbar.editor.server import application
from lesbar.scoring.live import LiveChecker
from tests.editor.browsers import BROWSERS, launch


@pytest.fixture(scope="package")
def url():
    """Of an editor's server that runs in this process."""
    app = application(LiveChecker().check, RULE_SETS, "de")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=server.run, args=[[listening]])
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request):
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=10_000)
    with playwright.sync_playwright() as running:
        yield launch(running, request.param) or pytest.skip(f"needs {request.param} on the PATH")


@pytest.fixture
def visit(browser):
    """Opens an address in a new profile, or `beside` another page in a second tab.

    Fails the test on a script's error, or on a request to anywhere else.
    """
    faults, profiles = [], []

    def open_page(address, beside=None, **device):
        if not beside:
            profiles.append(browser.new_context(**device))
        page = (beside.context if beside else profiles[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        own = (address, "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(address)
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert faults == []
