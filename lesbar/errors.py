"""The one error that users are meant to see."""

import importlib
from types import ModuleType


class LesbarError(ValueError):
    """A mistake in the input or the set-up. The message names the cause and the way out."""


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
