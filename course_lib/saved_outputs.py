"""An explorer's outputs in a saved notebook, whose widget views last only as long as the kernel."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL_PID_KEY = "workbook_kernel_pid"
STILL_NOTICE = "*This is a still picture. To move it: Run ▸ Run All Cells.*"


def has_explorer(cell: dict[str, Any]) -> bool:
    metadata = [output.get("metadata", {}) for output in cell.get("outputs", [])]
    return any(KERNEL_PID_KEY in item or "alt" in item.get("image/png", {}) for item in metadata)


def get_kernel_pid(cell: dict[str, Any]) -> int | None:
    pids = (output.get("metadata", {}).get(KERNEL_PID_KEY) for output in cell["outputs"])
    return next(filter(None, pids), None)


def remove_widget_views(cell: dict[str, Any]) -> None:
    """Leave the still and the text, which a front end displays only if there is no view."""
    for output in cell["outputs"]:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {}]
