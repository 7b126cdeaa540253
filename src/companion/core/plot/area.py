from numpy.typing import ArrayLike

from companion.core.numbers import printed
from companion.core.plot.canvas import Canvas
from companion.core.plot.mark import Mark, columns, filling
from companion.core.plot.shapes import Box, Path, Shape, Tone


class Area(Mark):
    """Shades what lies between `y` and a `base`, which is a level or another curve."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        tone: Tone = "ink",
        *,
        base: ArrayLike = 0,
        fill: str | float = "tint",
        key: str = "",
    ) -> None:
        super().__init__(tone)
        (xs, ys), (_, bases) = columns(x, y), columns(x, base)
        self.x, self.y = xs + xs[::-1], ys + bases[::-1]
        self.style, self.shade = filling(fill)
        self.key = printed(key)

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        outline = canvas.run(self.x, self.y)
        canvas.shapes.append(Path((outline,), self.tone, self.style, True, self.shade))

    def swatch(self, x: float, y: float) -> Shape:
        square = Box(x - 6, y - 5, x + 6, y + 5).outline()
        return Path((square,), self.tone, self.style, True, self.shade)
