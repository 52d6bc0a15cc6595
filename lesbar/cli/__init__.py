"""The command line: options and messages only. Nothing heavy is imported before a command runs."""

import argparse
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

import lesbar
from lesbar.cli import checking, featurizing, matrices, resources
from lesbar.errors import LesbarError, log


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="lesbar", description=lesbar.__doc__)
    parser.add_argument("--version", action="version", version=f"lesbar {lesbar.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (featurizing, checking, matrices, resources):
        module.add_commands(commands)
    options = {name: value for name, value in vars(parser.parse_args(arguments)).items() if value is not None}

    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no emoji
        sys.stdout.reconfigure(errors="backslashreplace")
    handler = logging.StreamHandler()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # A scheduler's or a container's request to stop cleans up like Ctrl-C.
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = options.pop("run")(options)
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:  # as in `lesbar features | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (LesbarError, OSError) as error:
        log.error("lesbar: %s", error)
        return 1
    except KeyboardInterrupt:
        log.error("lesbar: interrupted.")
        return 130
    finally:
        signal.signal(signal.SIGTERM, earlier)
        log.removeHandler(handler)
    return status if isinstance(status, int) else 0


def featurize_main() -> int:
    return main(["featurize", *sys.argv[1:]])
