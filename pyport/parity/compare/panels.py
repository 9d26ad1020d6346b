"""Follow a run's graphics calls to learn which panel each drawing is in, and how that panel shows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from pathlib import PurePath
from typing import Any

import numpy as np

from pyport.parity.compare.drawings import Drawing, Panel, drawings_of, is_handle, log_axes_of, named_options
from pyport.parity.compare.handles import Handles, Place
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import is_numeric, numbers_in, plain

_ADD_WITHOUT_HOLD = ("line", "xline", "yline", "patch", "rectangle")
_START_A_PANEL = ("axes", "nexttile", "yyaxis", "clf", "cla", "close")
_OPEN_A_PLACE = ("figure", "subplot", "axes", "nexttile")
_HANG_DOWNWARDS = ("image", "imagesc", "imshow")
_LEGEND_OPTIONS = ("location", "off", "show", "boxoff", "interpreter", "orientation", "fontsize")


def drawings_in(calls: Iterable[tuple[Site, Sequence[Any], Step | None]], sites: Iterable[Site] = ()) -> list[Drawing]:
    """`sites` are the reference's, and tell which variable keeps each handle."""
    canvas = _Canvas(Handles(sites))
    for site, call, step in calls:
        canvas.perform(site, call, step)
    return canvas.drawings


class _Axes:
    """`entries` are what a legend would name, in order; None once something was drawn there that is not read."""

    def __init__(self, place: object) -> None:
        self.panel, self.is_held, self.is_empty = Panel(place), False, True
        self.entries: list[Drawing] | None = []


class _Canvas:
    def __init__(self, handles: Handles) -> None:
        self.drawings: list[Drawing] = []
        self._handles = handles
        self._axes: dict[tuple[object, object], _Axes] = {}
        self._figure: object = (1.0,)
        self._subplots: dict[object, object] = {}
        self._latest: list[Drawing] = []

    @property
    def _place(self) -> Place:
        """Each figure keeps its own current subplot."""
        return self._figure, self._subplots.get(self._figure, ())

    def _go_to(self, place: Place) -> None:
        self._figure = place[0]
        if place[1] is not None:
            self._subplots[self._figure] = place[1]

    @property
    def _current(self) -> _Axes:
        return self._axes.setdefault(self._place, _Axes(self._place))

    def perform(self, site: Site, call: Sequence[Any], step: Step | None) -> None:
        name, before = call[0], self._place
        target = self._handles.place_given_to(site)
        if target is None:
            self._perform(site, call, step)
        elif name in _OPEN_A_PLACE:
            self._go_to(target)
        else:
            self._go_to(target)
            self._perform(site, [name, *call[2:]], step)
            self._go_to(before)
        if name in _OPEN_A_PLACE:
            self._handles.keep(site, [(self._figure, None) if name == "figure" else self._place])
            self._current.panel.is_guessed |= target is None and any(map(is_handle, call[1:2]))

    def _perform(self, site: Site, call: Sequence[Any], step: Step | None) -> None:
        name = call[0]
        if name in builtins.DRAWS_DATA:
            self._draw(name, call[1:], drawings_of(site, call, step))
            self._handles.keep(site, self._latest)
            return
        if name == "picture":
            return
        arguments = [plain(each) for each in call[1:]]
        numbers = tuple(numbers_in(list(takewhile(is_numeric, arguments))).tolist())
        if name in builtins.SAVES_FIGURE:
            self._save(site, arguments)
        elif name == "figure":
            self._figure = numbers or object()
        elif name == "subplot":
            self._subplots[self._figure] = tuple(map(float, f"{numbers[0]:g}")) if len(numbers) == 1 else numbers
        elif name in _START_A_PANEL:
            self._subplots[self._figure] = object()
        elif name == "legend" and arguments and _are_handles(arguments[0]):
            self._name_by_handle(site, arguments[1:])
        else:
            self._arrange(name, arguments)
            _limit(self._current.panel, name, numbers)

    def _save(self, site: Site, arguments: list[Any]) -> None:
        """A handle that is still among the arguments stands for an unknown figure."""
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
            axes = self._axes[self._place] = _Axes(axes.panel.place)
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
        texts = _texts_among(arguments)
        if name == "hold":
            axes.is_held = "off" not in texts if texts else not axes.is_held
        elif name == "title" and texts:
            axes.panel.title = texts[0]
        elif name in ("xlabel", "ylabel") and texts:
            axes.panel.labels[name[0]] = texts[0]
        elif name == "text" and texts and len(place := list(takewhile(is_numeric, arguments))) == 2:
            is_one_each = place[0].size == 1 or len(_texts_among(arguments[2:3])) == place[0].size
            if place[0].size == place[1].size and is_one_each and "units" not in named_options(arguments):
                points = np.column_stack([each.real.ravel() for each in place])
                for text, point in zip(texts, points, strict=False):
                    axes.panel.notes.setdefault(text.strip(), []).append(point)
        elif name == "axis" and {"xy", "ij"} & set(texts):
            axes.panel.y_runs_up = "xy" in texts
        elif name == "set":
            _set(axes.panel, named_options(arguments))
            for option, value in pairwise(arguments):
                if isinstance(option, str) and is_numeric(value):
                    _limit(axes.panel, option.lower(), tuple(numbers_in(value).tolist()))
        elif name in ("xlim", "ylim") and "auto" in texts:
            axes.panel.limits.pop(name[0], None)
        elif name == "legend" and axes.entries is not None and arguments and isinstance(arguments[0], (str, list)):
            axes.panel.legend = dict(zip(axes.entries, _labels_among(arguments), strict=False)) or axes.panel.legend
        elif name == "legend entry" and self._latest:
            self._name_latest(texts[0], int(arguments[1]))

    def _name_by_handle(self, site: Site, arguments: list[Any]) -> None:
        labels, named = _labels_among(arguments), self._handles.drawings_given_to(site)
        named = [each for each in named if each.family != "errorbar"]
        if named and len(named) == len(labels):
            named[0].panel.legend = dict(zip(named, labels, strict=True))
        elif len(labels) > 1:
            self._current.panel.unread_legend = site

    def _name_latest(self, label: str, position: int) -> None:
        """Matplotlib's legend says which drawing each entry is for."""
        entries = list(self._current.panel.legend.items())
        self._latest[0].legend_position = position
        entries.append((self._latest[0], label))
        self._current.panel.legend = dict(sorted(entries, key=lambda each: each[0].legend_position))


def _texts_among(arguments: Sequence[Any]) -> list[str]:
    items = (item for each in arguments for item in (each if isinstance(each, list) else [each]))
    return [item for item in items if isinstance(item, str)]


def _labels_among(arguments: Sequence[Any]) -> list[str]:
    return list(takewhile(lambda text: text.lower() not in _LEGEND_OPTIONS, _texts_among(arguments)))


def _are_handles(value: Any) -> bool:
    return is_handle(value) or (isinstance(value, list) and any(map(is_handle, value)))


def _limit(panel: Panel, name: str, numbers: tuple[float, ...]) -> None:
    if name in ("xlim", "ylim") and len(numbers) == 2:
        panel.limits[name[0]] = numbers
    elif name in ("caxis", "clim") and len(numbers) == 2:
        panel.limits["colour"] = numbers
    elif name == "axis" and len(numbers) >= 4:
        panel.limits |= {"x": numbers[:2], "y": numbers[2:4]}


def _set(panel: Panel, properties: dict[str, str]) -> None:
    for axis in "xyz":
        if scale := properties.get(f"{axis}scale", "").lower():
            panel.log_axes = panel.log_axes | {axis} if scale == "log" else panel.log_axes - {axis}
    if direction := properties.get("ydir", "").lower():
        panel.y_runs_up = direction == "normal"
    if direction := properties.get("xdir", "").lower():
        panel.x_runs_right = direction == "normal"
    if direction := properties.get("zdir", "").lower():
        panel.z_runs_up = direction == "normal"
    panel.is_polar |= properties.get("projection") == "polar"
