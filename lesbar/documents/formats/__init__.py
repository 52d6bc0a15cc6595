"""Each module here reads the files whose suffix is its name, with `read(data: bytes, name: str) -> list[Part]`.

They are imported on use, as their libraries are slow to load.
"""

import pkgutil

MODULES = {f".{module.name}": module.name for module in pkgutil.iter_modules(__path__)}
MODULES |= {".htm": "html", ".markdown": "md"}
