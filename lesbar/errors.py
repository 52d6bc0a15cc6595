"""What users are meant to see: the one error, the log, and the wording of lists and counts in both."""

import importlib
import logging
from collections.abc import Iterable
from types import ModuleType

log = logging.getLogger("lesbar")


class LesbarError(ValueError):
    """A mistake in the input or the set-up. The message names the cause and the way out."""


def listed(names: Iterable[object], most: int = 12) -> str:
    shown = [repr(str(name)[:60]) for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,.0f} {singular if count == 1 else plural or singular + 's'}"


def require(module: str, *, extra: str, purpose: str, alternative: str = "") -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        message = f"{purpose} needs the '{extra}' extra: pip install 'lesbar[{extra}]'. {alternative}"
        raise LesbarError(message.strip()) from error
    except (OSError, ValueError) as error:  # what LightGBM and XGBoost raise when a system library is missing
        raise LesbarError(
            f"{purpose} needs {module}, which is installed but does not load: {str(error).strip()} "
            "The usual cause is a missing OpenMP library: `brew install libomp` on macOS, libgomp1 on Debian."
        ) from error
