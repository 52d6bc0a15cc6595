"""A worker process: it runs the calls that come on standard input, and answers on standard output."""

import gc
import importlib
import os
import pickle
import queue
import signal
import threading
import traceback
from typing import IO


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    null = os.open(os.devnull, os.O_RDWR)  # this becomes standard error if the parent has closed its own
    # The pipes move off the standard streams. Plug-ins print there, and on Windows, loading NumPy hangs while a
    # thread reads standard input.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(null, 0)
    os.dup2(2, 1)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    gc.disable()
    importlib.import_module("lesbar.engine.batch")  # while the first call is on its way
    gc.freeze()  # or the collector would walk through all that was imported, again and again
    gc.set_threshold(50_000)  # a batch makes many small lists, and hardly any cycles
    gc.enable()
    while True:
        try:
            answer: tuple[object, Exception | None] = pickle.loads(calls.get())(), None
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer = None, error
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(1)


def _listen(stream: IO[bytes], calls: queue.SimpleQueue[bytes]) -> None:
    """The stream ends when the parent does, even by `kill -9`, and then so does this process."""
    try:
        while True:
            calls.put(pickle.load(stream))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve()
