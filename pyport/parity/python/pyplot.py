"""A stand-in for matplotlib.pyplot. It opens no window, and reports each call as MATLAB would have made it."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from inspect import isfunction
from types import ModuleType
from typing import Any

import numpy as np

from pyport.parity.values import shown

_SAME_NAME = "plot semilogx semilogy loglog stem bar barh errorbar polar contour contourf imshow title xlabel ylabel"
_IN_MATLAB = {name: name for name in _SAME_NAME.split()} | {
    "plot3D": "plot3",
    "step": "stairs",
    "matshow": "imagesc",
    "pcolormesh": "pcolor",
    "pcolor": "pcolor",
    "plot_surface": "surf",
    "plot_wireframe": "mesh",
    "zlabel": "zlabel",
    "axis": "axis",
    "aspect": "axis",
}
_COMPUTING = ("imread", "get_cmap", "cm", "colormaps")


class Anything:
    """Accepts every use, as the styling of a figure needs."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Anything()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return Anything()

    def __getitem__(self, key: Any) -> Any:
        return Anything()

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter([Anything()])

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: object) -> None:
        pass


class Axes(Anything):
    def __init__(self, pyplot: Pyplot, number: int, grid: tuple[int, ...] = (), is_3d: bool = False) -> None:
        self._pyplot, self._number, self._grid, self._is_3d = pyplot, number, grid, is_3d
        self._labels: list[str] = []

    def __getattr__(self, name: str) -> Any:
        plain = name.removeprefix("set_")
        if plain in ("xlim", "ylim", "get_xlim", "get_ylim"):
            return partial(self._limits, plain[-4:])
        return partial(self._draw, _IN_MATLAB[plain]) if plain in _IN_MATLAB else super().__getattr__(name)

    def _draw(self, name: str, *args: Any, label: str = "", **options: Any) -> Any:
        if name == "imshow" and args and isinstance(args[0], (str, dict)):
            raise TypeError(f"Image data of type {type(args[0]).__name__} cannot be converted to float")
        self._labels += [label] if label else []
        if self._pyplot.drawn_on is not self:
            self._pyplot.drawn_on = self
            self._pyplot.report("figure", self._number)
            if self._grid:
                self._pyplot.report("subplot", *self._grid)
        self._pyplot.report("plot3" if name == "plot" and self._is_3d else name, *args)
        return Anything()

    def _limits(self, name: str, *args: Any, **options: Any) -> tuple[float, float]:
        if args:
            self._draw(name, args[0] if len(args) == 1 else args)
        return 0.0, 1.0

    def scatter(self, *args: Any, **options: Any) -> Any:
        name, count = ("scatter3", 3) if self._is_3d else ("scatter", 2)
        return self._draw(name, *args[:count], label=options.get("label", ""))

    def legend(self, *args: Any, **options: Any) -> Any:
        return self._draw("legend", *(args[-1] if args else self._labels))

    def hist(self, values: Any, bins: Any = 10, **options: Any) -> tuple[Any, ...]:
        wanted = {name: options[name] for name in ("range", "density", "weights") if name in options}
        self._draw("hist", values, label=options.get("label", ""))
        return *np.histogram(values, bins, **wanted), Anything()

    def set_box_aspect(self, aspect: Any = None, **options: Any) -> None:
        if np.array_equal(aspect, 1):
            self._draw("axis", "square")

    def twinx(self) -> Axes:
        return self


class Figure(Anything):
    def __init__(self, pyplot: Pyplot, number: int) -> None:
        self._pyplot, self._number = pyplot, number

    def add_subplot(self, *grid: Any, projection: str = "", **options: Any) -> Axes:
        grid = tuple(map(int, str(grid[0]))) if len(grid) == 1 and isinstance(grid[0], int) else grid
        grid = grid if all(isinstance(each, int) for each in grid) and grid != (1, 1, 1) else ()
        self._pyplot.axes_now = Axes(self._pyplot, self._number, grid, projection == "3d")
        return self._pyplot.axes_now

    def add_axes(self, *position: Any, **options: Any) -> Axes:
        return self.add_subplot(**options)

    def gca(self) -> Axes:
        return self._pyplot.gca()

    def subplots(self, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **options: Any) -> Any:
        axes = np.empty((nrows, ncols), object)
        for k in range(axes.size):
            axes[divmod(k, ncols)] = self.add_subplot(nrows, ncols, k + 1, **options.get("subplot_kw") or {})
        return axes.squeeze()[()] if squeeze else axes


class Pyplot(Anything):
    def __init__(self, on_call: Callable[[list[Any]], None]) -> None:
        self._on_call = on_call
        self._numbers = [0]
        self.axes_now: Axes | None = None
        self.drawn_on: Axes | None = None

    def __getattr__(self, name: str) -> Any:
        if name in _COMPUTING:
            return getattr(import_module("matplotlib.pyplot"), name)
        is_drawn = name in _IN_MATLAB or name in ("xlim", "ylim", "scatter", "legend", "hist")
        return getattr(self.gca(), name) if is_drawn else super().__getattr__(name)

    def report(self, name: str, *args: Any) -> None:
        self._on_call([name, *map(shown, args)])

    def figure(self, num: Any = None, *args: Any, **options: Any) -> Figure:
        self._numbers.append(num if isinstance(num, int) else max(self._numbers) + 1)
        self.axes_now = None
        return self.gcf()

    def gcf(self) -> Figure:
        return Figure(self, self._numbers[-1]) if self._numbers[-1] else self.figure()

    def gca(self) -> Axes:
        return self.axes_now or self.gcf().add_subplot()

    def subplot(self, *grid: Any, **options: Any) -> Axes:
        return self.gcf().add_subplot(*grid, **options)

    def axes(self, *position: Any, **options: Any) -> Axes:
        return self.gcf().add_subplot(**options)

    def subplots(self, *args: Any, num: Any = None, **options: Any) -> tuple[Figure, Any]:
        figure = self.figure(num)
        return figure, figure.subplots(*args, **options)


class _Matplotlib:
    """The package around the stand-in. The real one is imported only for what does more than style figures."""

    def __init__(self, pyplot: Pyplot) -> None:
        self.pyplot = pyplot
        self.use = self.rc = self.rcParams = self.style = Anything()

    def __getattr__(self, name: str) -> Any:
        return getattr(builtins.__import__("matplotlib", fromlist=[name]), name)


def importer(pyplot: Pyplot) -> Callable[..., Any]:
    """An `__import__` for the user's modules. Libraries keep the real matplotlib."""

    def pylab() -> ModuleType:
        module = ModuleType("pylab")
        vars(module).update(vars(builtins.__import__("pylab")))
        drawing = vars(import_module("matplotlib.pyplot")).items()
        vars(module).update(
            {
                name: getattr(pyplot, name)
                for name, value in drawing
                if isfunction(value) and name in vars(module) and not hasattr(np, name)
            }
        )
        return module

    def import_(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level == 0 and name in ("matplotlib", "matplotlib.pyplot"):
            return pyplot if fromlist and name != "matplotlib" else _Matplotlib(pyplot)
        if level == 0 and name == "pylab":
            return pylab()
        if level == 0 and name.startswith(("mpl_toolkits", "matplotlib.animation")):
            return Anything()
        return builtins.__import__(name, globals, locals, fromlist, level)

    return import_
