"""What a person touches: the page, its routes and the command line. It installs as ``vfnn_app``.

The names in ``__all__`` are the public interface. The submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["plot", "show"]

if TYPE_CHECKING:
    from .notebook.figure import plot
    from .notebook.live import show
else:
    _HOMES = {"plot": ".notebook.figure", "show": ".notebook.live"}

    def __getattr__(name: str) -> object:
        """Each is imported on first use, so that only ``plot`` needs Matplotlib."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)
