"""A Jupyter Server extension: open a notebook with stills in place of views that have no kernel.

JupyterLab prefers a widget view to an image, and displays "model not found" if its kernel is gone.
"""

import inspect
from typing import Any

import psutil
from nbformat.v4 import new_output

from course_lib.saved_outputs import STILL_NOTICE, get_kernel_pid, has_explorer, remove_widget_views


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """The contents manager has hooks for saving but none for reading, so wrap its method."""
    get_model = server.contents_manager.get

    async def get_model_with_stills(path: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        model = await get_model(path, *args, **kwargs)
        if model["type"] == "notebook" and model.get("content"):
            sessions = await server.session_manager.list_sessions()
            kernel_ids = [s["kernel"]["id"] for s in sessions if s["path"] == model["path"]]
            for cell in filter(has_explorer, model["content"]["cells"]):
                if not _is_kernel_process(get_kernel_pid(cell), kernel_ids):
                    _replace_with_still(cell)
        return model

    if inspect.iscoroutinefunction(get_model):  # a synchronous manager calls its own get
        server.contents_manager.get = get_model_with_stills


def _is_kernel_process(pid: int | None, kernel_ids: list[str]) -> bool:
    """A restart keeps the kernel's id, which its command line contains, but changes the pid."""
    try:
        command = " ".join(psutil.Process(pid).cmdline()) if pid else ""
    except psutil.Error:
        return False
    return any(kernel_id in command for kernel_id in kernel_ids)


def _replace_with_still(cell: dict[str, Any]) -> None:
    remove_widget_views(cell)
    notice = new_output("display_data", {"text/markdown": STILL_NOTICE})
    if notice not in cell["outputs"]:
        cell["outputs"].append(notice)
