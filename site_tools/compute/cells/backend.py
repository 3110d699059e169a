"""The matplotlib backend of cells: `show` puts figures on the page, in their turn."""

from typing import Any

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from site_tools.compute.cells.screen import current


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        current.get().takes(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *_: Any, **__: Any) -> None:
        current.get().show_open_figures()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
