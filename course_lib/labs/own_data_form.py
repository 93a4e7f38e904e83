"""The form of lab 08: choose a file, a method and columns, and get an explorer and its code."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from ..explorer.outputs import Outputs, Still
from ..explorer.player import Player
from .own_data import is_numeric
from .own_data_analyses.analysis import Analysis, format_list, quote_value, truncate_text
from .own_data_analyses.classifiers import analyze_classifiers
from .own_data_analyses.columns import (
    MAX_CLASS_COUNT,
    get_exclusion_reason,
    is_mostly_complete,
    list_classes,
    select_default_features,
)
from .own_data_analyses.distribution import analyze_distribution
from .own_data_analyses.polynomial import analyze_polynomial
from .own_data_source import load_source, save_upload


class Method(StrEnum):
    DISTRIBUTION = auto()
    POLYNOMIAL = auto()
    CLASSIFIERS = auto()


METHOD_LABELS = {
    "a fitted distribution": Method.DISTRIBUTION,
    "a polynomial, by cross-validation": Method.POLYNOMIAL,
    "naive Bayes against logistic regression": Method.CLASSIFIERS,
}
DECIMAL_LABELS = {"detect": "", "point: 1,234.5": ".", "comma: 1.234,5": ","}
ALERT_CSS = "border-left: 4px solid #d55e00; padding: 4px 10px"
CODE_CSS = "margin: 0; line-height: 1.4; white-space: pre-wrap; user-select: all"


def show(
    source: str | Path = "penguins",
    method: str = "classifiers",
    target: str | None = None,
    features: Sequence[str] = (),
) -> None:
    """Display the form in a notebook.

    Parameters
    ----------
    source : str or Path
        A file, or the name of a shipped data set.
    method : "distribution", "polynomial" or "classifiers"
    target : str, optional
        The column to model.
    features : list of str
        The columns to predict it from.
    """
    Form(source, method, target, features).display()


class Form:
    def __init__(
        self, source: str | Path, method: str, target: str | None, features: Sequence[str]
    ) -> None:
        if method not in Method:
            raise ValueError(f"method must be one of {', '.join(Method)}, got {method!r}")
        self._create_inputs(str(source), Method(method))
        self._create_layout()
        self.table = pd.DataFrame()
        self.player: Player | None = None
        self._outputs: Outputs | None = None
        self.error_message = ""
        self.code = ""
        self._loading_code = ""
        self._is_updating = False
        features = [features] if isinstance(features, str) else features
        self._update(self._open_source, lambda: self._select_columns(target, features))

        self._observe([self.path], self._open_source)
        self._observe([self.upload], self._open_upload)
        self._observe(self.options.values(), self._reload)
        self._observe([self.method], self._suggest_target)
        self._observe([self.target], self._suggest_features)
        self._observe([self.label, self.feature, self.features])
        self.reload_button.on_click(lambda _: self._update(self._reload))

    def display(self) -> None:
        self._outputs = Outputs(self.box, self._render_still())

    def _render_still(self) -> Still:
        if not self.player:
            return Still(self.error_message)
        still = self.player.render_still()
        return replace(still, text="\n".join([still.text, *self.analysis.report]))

    def _update_still(self) -> None:
        if self._outputs:
            self._outputs.update(self._render_still())

    def _create_inputs(self, source: str, method: Method) -> None:
        self.path = _create_field(widgets.Text, "file or data set", value=source)
        self.upload = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.dat,.data,.xlsx",
            description="Upload, up to 150 MB",
            layout={"width": "220px"},
        )
        self.reload_button = widgets.Button(description="Reload file", layout={"width": "110px"})
        self.options = {
            "decimal": _create_field(widgets.Dropdown, "decimal", options=DECIMAL_LABELS),
            "header_row": _create_field(widgets.Text, "header_row", placeholder="a row number"),
            "sheet": _create_field(widgets.Text, "sheet", placeholder="a sheet's name"),
            "text": _create_field(widgets.Text, "text", placeholder="column; another column"),
            "missing": _create_field(widgets.Text, "missing", placeholder="unknown; -999"),
        }
        self.method = _create_field(widgets.Dropdown, "method", options=METHOD_LABELS, value=method)
        self.target = _create_field(widgets.Dropdown, "target")
        self.label = _create_field(widgets.Dropdown, "positive class")
        self.feature = _create_field(widgets.Dropdown, "feature")
        self.features = _create_field(widgets.SelectMultiple, "features", rows=7)

    def _create_layout(self) -> None:
        self.message = widgets.HTML()
        self.report = widgets.HTML()
        self.code_listing = widgets.HTML()
        self.column_inputs = _create_row([])
        self.results = widgets.VBox()
        self.options_accordion = widgets.Accordion(
            [_create_row(self.options.values())], titles=["Options"]
        )
        self.code_accordion = widgets.Accordion(
            [self.code_listing], titles=["Equivalent Python code"]
        )
        source_inputs = _create_row([self.path, self.upload, self.reload_button])
        rows = [
            source_inputs,
            self.options_accordion,
            self.column_inputs,
            self.message,
            self.results,
        ]
        self.box = widgets.VBox(rows)

    def _observe(self, inputs: Iterable[widgets.Widget], *actions: Callable[[], None]) -> None:
        for widget in inputs:
            widget.observe(lambda _: self._update(*actions), "value")

    def _update(self, *actions: Callable[[], None]) -> None:
        """Run the actions, then the analysis. Display any error, which ipywidgets would hide."""
        if self._is_updating:  # the actions set widgets too
            return
        self._is_updating = True
        self.error_message = ""
        self.message.value = _format_paragraph("Working…", "status")
        try:
            for action in actions:
                action()
            self._show_analysis()
        except Exception as error:
            is_expected = isinstance(error, ValueError)
            self.error_message = str(error) if is_expected else f"This could not be done: {error!r}"
            self.code = ""
            self._replace_player(None)
            if self.table.empty:  # loading failed, which an option may correct
                self.options_accordion.selected_index = 0
        finally:
            self._is_updating = False
            self.message.value = self.error_message and _format_paragraph(
                self.error_message, "alert", ALERT_CSS
            )
            self._update_still()

    def _open_upload(self) -> None:
        (file,) = self.upload.value
        self.path.value = save_upload(file["name"], bytes(file["content"]))
        self._open_source()

    def _open_source(self) -> None:
        """The options and the features chosen for one file do not apply to the next."""
        for widget in self.options.values():
            widget.value = ""
        self.features.value = []
        self._reload()

    def _reload(self) -> None:
        """Read the table again, and keep the selected columns and class where they still exist."""
        target, label, features = self.target.value, self.label.value, self.features.value
        self.table = pd.DataFrame()
        self.column_inputs.children = []
        options = {name: widget.value for name, widget in self.options.items()}
        self.table, self._loading_code = load_source(self.path.value, options)
        self.target.options = _create_options(self.table.columns)
        self.target.value = target if target in self.table else None
        if self.target.value is None or not features:
            self._suggest_target()
            return
        self._suggest_features()
        self.features.value = [
            name for name in features if name in self.table
        ] or self.features.value
        if label in [value for _, value in self.label.options]:
            self.label.value = label

    def _select_columns(self, target: str | None, features: Sequence[str]) -> None:
        for name in filter(None, [target, *features]):
            if name not in self.table:
                raise ValueError(
                    f"No column is named {quote_value(name)}. Choose one from the lists."
                )
        if target:
            self.target.value = target
            self._suggest_features()
        if others := [name for name in features if name != self.target.value]:
            self.feature.value = others[0]
            self.features.value = others

    def _suggest_target(self) -> None:
        """Keep the target if it suits the method. Otherwise take the last column that does."""
        names = [*filter(None, [self.target.value]), *self.table.columns[::-1]]
        self.target.value = _find_best_column(self.table, names, self._suits_method)
        self._suggest_features()

    def _suits_method(self, column: pd.Series) -> bool:
        if self.method.value == Method.CLASSIFIERS:
            return column.nunique() <= MAX_CLASS_COUNT
        return is_numeric(column) or self.method.value == Method.DISTRIBUTION

    def _suggest_features(self) -> None:
        target = self.target.value
        inputs = {
            Method.POLYNOMIAL: [self.feature],
            Method.CLASSIFIERS: [self.label, self.features],
        }
        self.column_inputs.children = [self.method, self.target, *inputs.get(self.method.value, [])]
        others = [name for name in self.table.columns if name != target]
        candidates = [name for name in [self.feature.value, *others] if name in others]
        self.feature.options = self.features.options = _create_options(others)
        self.feature.value = _find_best_column(self.table, candidates, is_numeric)
        self.features.value = select_default_features(self.table, target)
        self.label.options = []
        if self.method.value == Method.CLASSIFIERS:
            self.label.options = _create_options(list_classes(self.table[target]))
            self.label.index = 0

    def _create_analysis(self) -> Analysis:
        table = self.table
        target = self.target.value
        if self.method.value == Method.DISTRIBUTION:
            return analyze_distribution(table, target)
        if len(table.columns) < 2:
            raise ValueError(
                "The data set has one column, which allows only a fitted distribution."
            )
        if self.method.value == Method.POLYNOMIAL:
            return analyze_polynomial(table, target, self.feature.value)
        list_classes(table[target])  # raises if the target is unsuitable
        analysis = analyze_classifiers(table, target, self.features.value, self.label.value)
        selected = {target, *self.features.value, *select_default_features(table, target)}
        if omitted := [quote_value(name) for name in table.columns if name not in selected]:
            analysis.report.append(
                f"Not selected, as too many values are missing: {format_list(omitted)}."
            )
        return analysis

    def _show_analysis(self) -> None:
        self.analysis = self._create_analysis()
        player = Player(self.analysis.explorer, self.analysis.explorer.create_state())
        player.observe(lambda _: self._show_code(player), "idle_state")
        player.observe(lambda _: self._update_still(), "idle_state")
        self._show_code(player)
        self.report.value = _format_paragraph("\n".join(self.analysis.report), "note")
        self._replace_player(player)

    def _show_code(self, player: Player) -> None:
        code = self.analysis.generate_code(**player.state)
        lab_import = "from course_lib.labs import own_data\n" if "own_data." in code else ""
        self.code = f"import course_lib as cl\n{lab_import}\n{self._loading_code}\n{code}"
        self.code_listing.value = f'<pre style="{CODE_CSS}">{html.escape(self.code)}</pre>'

    def _replace_player(self, player: Player | None) -> None:
        previous = self.player
        self.player = player
        self.results.children = [player, self.report, self.code_accordion] if player else []
        if previous:  # ipywidgets keeps every open widget, and with it the table
            previous.close()


def _find_best_column(
    table: pd.DataFrame, names: list[str], is_suitable: Callable[[pd.Series], bool]
) -> str | None:
    """Return the first suitable column that is mostly complete, or else the nearest to that."""
    usable = [
        name for name in names if is_suitable(table[name]) and not get_exclusion_reason(table[name])
    ]
    complete = [name for name in usable if is_mostly_complete(table[name])]
    return next(iter(complete or usable or names), None)


def _create_field(widget_type: type, label: str, **settings: Any) -> Any:
    if widget_type is widgets.Text:
        settings["continuous_update"] = False  # wait for Enter
    appearance = {"style": {"description_width": "135px"}, "layout": {"width": "410px"}}
    return widget_type(description=label, **appearance, **settings)


def _create_row(children: Iterable[widgets.Widget]) -> widgets.Box:
    return widgets.Box(list(children), layout={"flex_flow": "row wrap"})


def _create_options(values: Iterable[object]) -> list[tuple[str, object]]:
    return [(truncate_text(value, 200), value) for value in values]


def _format_paragraph(text: str, role: str, css: str = "") -> str:
    css = f"white-space: pre-line; line-height: 1.5; {css}"
    return f'<div role="{role}" style="{css}">{html.escape(text)}</div>'
