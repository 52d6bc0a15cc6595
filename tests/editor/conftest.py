import socket
import threading

import pytest
import uvicorn

from lesbar.editor.rules import RULE_SETS
from lesbar.editor.server import application
from lesbar.scoring.live import LiveChecker
from tests.reports.conftest import browser  # noqa: F401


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
