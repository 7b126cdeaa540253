"""A matplotlib figure, fitted to the stage and laid out like one of our panels."""

import warnings
from collections.abc import Mapping
from functools import cached_property

from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.colorizer import ColorizingArtist
from matplotlib.figure import Figure

from companion.core.foreign.renderer import DPI, KEEPS_COLOUR, ShapeRenderer
from companion.core.foreign.session import current_style, drawing_in
from companion.core.plot.labels import extent
from companion.core.plot.panel import Plate
from companion.core.plot.shapes import HEIGHT, WIDTH, Box, Drawing, Position

COLUMN, ROW = 230, 175  # the least that one of several plots needs, in pixels
TALLEST = 420
MOST_PASSES = 3
PAD = 0.3  # in heights of a letter


class MatplotlibFigure(Plate):
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._style = current_style()
        Gcf.destroy_fig(figure)  # pyplot may have been imported only on the way here

    def lay_out(
        self, positions: Mapping[str, Position] | None = None, orbit: str = "", tall: bool = False
    ) -> Drawing:
        return self._drawing

    @cached_property
    def _drawing(self) -> Drawing:
        figure = self._figure
        size = _fitted_size(figure)
        figure.set_dpi(DPI)
        figure.set_size_inches(size[0] / DPI, size[1] / DPI, forward=False)
        figure.patch.set_visible(False)
        for axes in figure.axes:
            _mark_colour_scales(axes)
        with drawing_in(self._style), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a layout that it cannot improve
            if not figure.get_constrained_layout():
                figure.set_layout_engine("tight", pad=PAD)
            # Around a plot of fixed shape, a layout takes more than one pass to settle.
            for _ in range(MOST_PASSES):
                renderer = ShapeRenderer(*size)
                _MeasuringCanvas(figure, renderer)
                figure.draw(renderer)
                boxes = [extent(label) for label in renderer.labels]
                if all(
                    min(left, top, size[0] - right, size[1] - foot) > -1
                    for left, top, right, foot in boxes
                ):
                    break
        return Drawing([], Box(0, 0, *size), renderer.shapes, renderer.labels, size)


class _MeasuringCanvas(FigureCanvasBase):
    """Has matplotlib measure text in our face."""

    def __init__(self, figure: Figure, renderer: ShapeRenderer) -> None:
        super().__init__(figure)
        self._renderer = renderer

    def get_renderer(self) -> ShapeRenderer:
        return self._renderer


def _fitted_size(figure: Figure) -> tuple[float, float]:
    """Text has one size here, so a figure is laid out afresh. A row of plots becomes a column."""
    specs = [
        spec.get_topmost_subplotspec() for axes in figure.axes if (spec := axes.get_subplotspec())
    ]
    rows, columns = max((spec.get_gridspec().get_geometry() for spec in specs), default=(1, 1))
    has_scale = any(axes.get_label() == "<colorbar>" for axes in figure.axes)
    if has_scale and len(figure.axes) == 2:
        rows = columns = 1
    elif rows == 1 and columns > 1 and len(specs) == len(figure.axes) == columns:
        rows, columns = columns, 1
        grid = figure.add_gridspec(rows, 1)
        for axes, spec in zip(figure.axes, specs, strict=True):
            axes.set_subplotspec(grid[spec.num1])
            axes.yaxis.set_tick_params(labelleft=True)  # which a shared axis has only once
        return WIDTH, ROW * rows
    width, (across, down) = max(WIDTH, COLUMN * columns), figure.get_size_inches()
    return width, max(min(round(width * down / across), TALLEST), HEIGHT, ROW * rows)


def _mark_colour_scales(axes: Axes) -> None:
    """Colours that stand for numbers must not change in the dark, nor what is drawn over them."""
    content = [*axes.images, *axes.collections, *axes.lines, *axes.patches, *axes.texts]
    scaled = [
        each
        for each in content
        if isinstance(each, ColorizingArtist) and each.get_array() is not None
    ]
    covers = any(
        type(each).__name__.endswith(("Image", "Mesh")) or getattr(each, "filled", False)
        for each in scaled
    )
    for artist in content if covers else scaled:
        artist.set_gid(KEEPS_COLOUR)
