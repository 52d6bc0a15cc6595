"""How a command is declared, and how its options reach the public function that does its work."""

import argparse
from collections.abc import Callable
from typing import Any

Commands = argparse._SubParsersAction
AddOption = Callable[..., object]


def command(commands: Commands, name: str, summary: str, run: Callable[[dict[str, Any]], object]) -> AddOption:
    """`run` gets the options that have a value, by the names of the Python function's parameters."""
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    return parser.add_argument
