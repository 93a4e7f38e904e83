"""Export a worked notebook as one HTML file, from the command line or from JupyterLab's menu."""

import warnings
from pathlib import Path
from typing import Any

lazy import nbformat
lazy from nbconvert import HTMLExporter

from course_lib.saved_outputs import STILL_NOTICE

from ..errors import WorkbookError
from ..files import write_atomically

GENERATOR_ATTRIBUTE = b'content="parametric-workbook"'  # in the template's generator tag
TEMPLATE_NAME = "export.html"
TEMPLATE_DIRECTORY = str(Path(__file__).parent)
FILTERS = {  # by name, so that JupyterLab's server can be given them too
    "markdown": f"{__package__}.markdown.render_markdown",
    "style_sheet": f"{__package__}.styles.build_style_sheet",
    "without_notices": f"{__name__}.remove_notices",
}
# These need LaTeX, a browser download or the internet. The HTML export prints to PDF instead.
DISABLED_EXPORTERS = ["PDF", "WebPDF", "WebHTML", "QtPDF", "QtPNG", "Slides"]


def format_server_options() -> list[str]:
    """Return the options with which File > Save and Export Notebook As > HTML gives this page."""
    return [
        f"--HTMLExporter.template_file={TEMPLATE_NAME}",
        f"--HTMLExporter.extra_template_paths={TEMPLATE_DIRECTORY}",
        *(f"--HTMLExporter.filters={name}={target}" for name, target in FILTERS.items()),
        *(f"--{name}Exporter.enabled=False" for name in DISABLED_EXPORTERS),
    ]


def export_notebook(path: Path) -> Path:
    """Write the page beside the notebook. It replaces only an earlier export."""
    output_path = path.with_suffix(".html")
    if output_path.exists() and GENERATOR_ATTRIBUTE not in output_path.read_bytes():
        raise WorkbookError(f"{output_path} exists and is not an export. Rename it first.")
    resources = {"metadata": {"name": path.stem, "path": str(path.parent.resolve())}}
    exporter = HTMLExporter(
        template_file=TEMPLATE_NAME, extra_template_paths=[TEMPLATE_DIRECTORY], filters=FILTERS
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # nbformat repairs cell ids, and says so
            notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
            page, _ = exporter.from_notebook_node(notebook, resources)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise WorkbookError(f"{path} is not a readable notebook: {error}"[:400]) from error
    write_atomically(output_path, page.encode())
    return output_path


def remove_notices(outputs: list[Any]) -> list[Any]:
    return [o for o in outputs if o.get("data", {}).get("text/markdown") != STILL_NOTICE]
