"""The marking view. Python renders each page, and marking.js only forwards keys and clicks."""

from pathlib import Path
from typing import Any

import anywidget
import jinja2
import traitlets

from course_lib.checks.key import Kind

from ..grading.feedback import explain_verdict, format_points
from .session import AnswerGroup, MarkingSession, list_comments

DIRECTORY = Path(__file__).parent
TEMPLATE = jinja2.Environment(autoescape=True).from_string(
    (DIRECTORY / "marking.html").read_text(encoding="utf-8"),
    {"format_points": format_points, "explain_verdict": explain_verdict},
)
MAX_LISTED_COMMENTS = 12


class MarkingView(anywidget.AnyWidget):
    _esm = (DIRECTORY / "marking.js").read_text(encoding="utf-8")
    _css = (DIRECTORY / "marking.css").read_text(encoding="utf-8")
    page = traitlets.Unicode().tag(sync=True)
    status = traitlets.Unicode().tag(sync=True)

    def __init__(self, directory: str | Path) -> None:
        super().__init__()
        self.session = MarkingSession(Path(directory))
        self.session.writer.report_status = lambda status: self.set_trait("status", status)
        self._shows_names = False
        self._index = 0
        exercises = self.session.edition.exercises
        self._names = sorted(exercises, key=lambda name: exercises[name].key.kind != Kind.WRITTEN)
        self._open_question(self._names[0])
        self._render()
        self.on_msg(lambda _, message, _buffers: self.handle_action(**message))

    @property
    def group(self) -> AnswerGroup | None:
        return self.groups[self._index] if self.groups else None

    def handle_action(self, action: str, value: Any = "") -> None:
        match action:
            case "question":
                self._open_question(value)
            case "names":
                self._shows_names = not self._shows_names
            case "move":
                self._index = max(0, min(self._index + int(value), len(self.groups) - 1))
            case "unmarked":
                self._move_to_pending()
            case "save":
                self.session.writer.wait()
            case _ if self.group:
                self._change_mark(self.group, action, value)
        if action not in ("comment", "points"):  # a new page would interrupt the typing
            self._render()

    def _open_question(self, name: str) -> None:
        grades = self.session.read_grades()
        if self.session.writer.has_unsaved_marks:  # the status says why
            return
        self._exercise = self.session.edition.exercises[name]
        self.groups = self.session.group_answers(name, grades)
        self._index = 0
        self._move_to_pending(offset=0)

    def _move_to_pending(self, offset: int = 1) -> None:
        indices = [(self._index + offset + i) % len(self.groups) for i in range(len(self.groups))]
        self._index = next((i for i in indices if self.groups[i].is_pending), self._index)

    def _change_mark(self, group: AnswerGroup, action: str, value: Any) -> None:
        step_points = dict(enumerate(self._exercise.step_points, start=1))
        max_points = self._exercise.key.points
        points, steps, comment = group.mark.points, group.mark.steps, group.mark.comment
        match action:
            case "step" if int(value) in step_points:
                steps ^= {int(value)}
                points = min(round(sum(step_points.get(step, 0) for step in steps), 6), max_points)
            case "full":
                points, steps = max_points, frozenset(step_points)
            case "zero":
                points, steps = 0, frozenset()
            case "clear":
                points, steps, comment = None, frozenset(), ""
            case "points":
                try:
                    points = _parse_points(value, max_points)
                except ValueError:
                    self.status = f"NOT SAVED: points must be a number from 0 to {max_points:g}."
                    return
            case "comment":
                comment = value.strip()
            case "reuse" if value not in comment.splitlines():
                comment = f"{comment}\n{value}".strip()
            case _:
                return
        if points is None and comment:  # a comment alone keeps the automatic points
            points = group.automatic_points
        self.session.give_mark(group, points, steps, comment)

    def _render(self) -> None:
        self.page = TEMPLATE.render(
            exercises=[self.session.edition.exercises[name] for name in self._names],
            exercise=self._exercise,
            group=self.group,
            index=self._index,
            group_count=len(self.groups),
            pending_count=sum(group.is_pending for group in self.groups),
            comments=list_comments(self.groups)[:MAX_LISTED_COMMENTS],
            shows_names=self._shows_names,
        )


def _parse_points(text: str, max_points: float) -> float | None:
    points = float(text.replace(",", ".")) if text.strip() else None
    if points is not None and not 0 <= points <= max_points:
        raise ValueError(text)
    return points
