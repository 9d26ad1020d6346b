"""Follow a run's graphics calls to learn which panel each drawing is in, and how that panel shows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any

import numpy as np

from pyport.parity.compare.drawings import Drawing, Panel, drawings_of, is_handle, log_axes_of, named_options
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import is_numeric, numbers_in, plain

_ADD_WITHOUT_HOLD = ("line", "xline", "yline", "patch", "rectangle")
_START_A_PANEL = ("axes", "nexttile", "yyaxis", "clf", "cla", "close")
_HANG_DOWNWARDS = ("image", "imagesc", "imshow")
_LEGEND_OPTIONS = ("location", "off", "show", "boxoff", "interpreter", "orientation", "fontsize")


def drawings_in(calls: Iterable[tuple[Site, Sequence[Any], Step | None]]) -> list[Drawing]:
    canvas = _Canvas()
    for site, call, step in calls:
        canvas.perform(site, call, step)
    return canvas.drawings


class _Axes:
    """`entries` are what a legend would name, in order; None once something was drawn there that is not read."""

    def __init__(self) -> None:
        self.panel, self.is_held, self.is_empty = Panel(), False, True
        self.entries: list[Drawing] | None = []


class _Canvas:
    def __init__(self) -> None:
        self.drawings: list[Drawing] = []
        self._axes: dict[tuple[object, object], _Axes] = {}
        self._figure: object = (1.0,)
        self._subplot: object = ()
        self._latest: list[Drawing] = []

    @property
    def _current(self) -> _Axes:
        return self._axes.setdefault((self._figure, self._subplot), _Axes())

    def perform(self, site: Site, call: Sequence[Any], step: Step | None) -> None:
        name = call[0]
        if name in builtins.DRAWS_DATA:
            self._draw(name, call[1:], drawings_of(site, call, step))
            return
        if name == "picture":
            return
        arguments = [plain(each) for each in call[1:]]
        numbers = tuple(numbers_in(list(takewhile(is_numeric, arguments))).tolist())
        if name in builtins.SAVES_FIGURE:
            self._save(site, arguments)
        elif name == "figure":
            self._figure, self._subplot = numbers or object(), ()
        elif name == "subplot":
            self._subplot = tuple(map(float, f"{numbers[0]:g}")) if len(numbers) == 1 else numbers
        elif name in _START_A_PANEL:
            self._subplot = object()
        else:
            self._arrange(name, arguments)
            _limit(self._current.panel, name, numbers)

    def _save(self, site: Site, arguments: list[Any]) -> None:
        """Which figure a handle in a variable stands for is not known."""
        if any(map(is_handle, arguments)) and "gcf" not in site.calls:
            return
        names = (each for each in arguments if isinstance(each, str) and not each.startswith("-"))
        if name := next(names, ""):
            for (figure, _), axes in self._axes.items():
                if figure == self._figure:
                    axes.panel.files.append(PurePath(name).stem)

    def _draw(self, name: str, arguments: Sequence[Any], drawings: list[Drawing]) -> None:
        axes = self._current
        if not (axes.is_held or axes.is_empty or name in _ADD_WITHOUT_HOLD):
            axes = self._axes[self._figure, self._subplot] = _Axes()
        # Under `hold on`, MATLAB keeps the scales and the direction that the axes have. Octave does not.
        axes.panel.perhaps_log_axes |= log_axes_of(name)
        if not axes.is_held:
            axes.panel.log_axes |= log_axes_of(name)
            axes.panel.y_runs_up = axes.panel.y_runs_up and name not in _HANG_DOWNWARDS
        axes.panel.is_polar |= name.startswith("polar")
        axes.panel.has_image |= any(each.family in ("image", "spy") for each in drawings)
        if name == "imagesc" and len(arguments) in (2, 4):
            _limit(axes.panel, "caxis", tuple(numbers_in(plain(arguments[-1])).tolist()))
        axes.is_empty, self._latest = False, drawings
        axes.panel.is_guessed |= any(map(is_handle, arguments))
        if not drawings or (arguments and is_handle(arguments[0])):
            axes.entries = None
        for drawing in drawings:
            drawing.panel = axes.panel
            if axes.entries is not None and drawing.family not in ("image", "errorbar"):
                axes.entries.append(drawing)
        if drawings and (label := named_options(arguments).get("displayname")):
            axes.panel.legend[drawings[0]] = label
        self.drawings += drawings

    def _arrange(self, name: str, arguments: list[Any]) -> None:
        axes = self._current
        texts = [text for each in arguments for text in (each if isinstance(each, list) else [each])]
        texts = [each for each in texts if isinstance(each, str)]
        if name == "hold":
            axes.is_held = "off" not in texts if texts else not axes.is_held
        elif name == "title" and texts:
            axes.panel.title = texts[0]
        elif name in ("xlabel", "ylabel") and texts:
            axes.panel.labels[name[0]] = texts[0]
        elif name == "text" and texts and len(place := list(takewhile(is_numeric, arguments))) == 2:
            if place[0].size == place[1].size == 1 and "units" not in named_options(arguments):
                point = np.array([each.real.item() for each in place])
                axes.panel.notes.setdefault(texts[0].strip(), []).append(point)
        elif name == "axis" and {"xy", "ij"} & set(texts):
            axes.panel.y_runs_up = "xy" in texts
        elif name == "set":
            _set(axes.panel, named_options(arguments))
        elif name == "legend" and axes.entries is not None and arguments and not is_handle(arguments[0]):
            labels = takewhile(lambda text: text.lower() not in _LEGEND_OPTIONS, texts)
            if isinstance(arguments[0], (str, list)):
                axes.panel.legend = dict(zip(axes.entries, labels, strict=False)) or axes.panel.legend
        elif name == "legend entry" and self._latest:
            self._name_latest(texts[0], int(arguments[1]))

    def _name_latest(self, label: str, position: int) -> None:
        """Matplotlib's legend says which drawing each entry is for."""
        entries = list(self._current.panel.legend.items())
        self._latest[0].legend_position = position
        entries.append((self._latest[0], label))
        self._current.panel.legend = dict(sorted(entries, key=lambda each: each[0].legend_position))


def _limit(panel: Panel, name: str, numbers: tuple[float, ...]) -> None:
    if name in ("xlim", "ylim") and len(numbers) == 2:
        panel.limits[name[0]] = numbers
    elif name in ("caxis", "clim") and len(numbers) == 2:
        panel.limits["colour"] = numbers
    elif name == "axis" and len(numbers) >= 4:
        panel.limits |= {"x": numbers[:2], "y": numbers[2:4]}


def _set(panel: Panel, properties: dict[str, str]) -> None:
    for axis in "xy":
        if scale := properties.get(f"{axis}scale", "").lower():
            panel.log_axes = panel.log_axes | {axis} if scale == "log" else panel.log_axes - {axis}
    if direction := properties.get("ydir", "").lower():
        panel.y_runs_up = direction == "normal"
    if direction := properties.get("xdir", "").lower():
        panel.x_runs_right = direction == "normal"
    panel.is_polar |= properties.get("projection") == "polar"
