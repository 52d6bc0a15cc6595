"""The editor in the browser."""

import gc
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn

from lesbar.editor.advice import labels
from lesbar.editor.rules import RULE_SETS, load_rules
from lesbar.editor.server import application
from lesbar.errors import LesbarError, log
from lesbar.scoring.live import LiveChecker

PORT = 8417


def serve(port: int = PORT, *, browser: bool = True, rules: str | Path = "einfach", lang: str = "de") -> None:
    """Run the editor on this computer until it is interrupted. Port 0 takes any free one."""
    first = {str(rules) if rules in RULE_SETS else "own": load_rules(rules)}
    checker = LiveChecker()
    app = application(checker.check, first | RULE_SETS, lang)
    try:
        listening = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise LesbarError(
            f"Cannot listen on port {port}: {error}. If lesbar is running already, open http://127.0.0.1:{port}/. "
            "Otherwise choose another port with --port."
        ) from error
    with listening:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or an answer's body may wait 40 ms
        checker.check("Die Wohngeldstelle wird unverzüglich benachrichtigt.", RULE_SETS["leicht"], lang)  # loads all
        gc.freeze()  # a collection that walks through the word lists would stall an answer
        url = f"http://127.0.0.1:{listening.getsockname()[1]}/"
        log.info(labels(lang)["serving"].format(url=url))
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")).run([listening])
