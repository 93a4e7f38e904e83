"""The style sheet of a page, with its font."""

import base64
from pathlib import Path

from pygments.formatters import HtmlFormatter

from .mathml import subset_font


def build_style_sheet(html: str) -> str:
    """The font is embedded, with only the characters that html uses."""
    font_url = "data:font/woff;base64," + base64.b64encode(subset_font(html)).decode()
    rules = [
        f'@font-face {{ font-family: "Workbook Math"; src: url("{font_url}"); }}',
        HtmlFormatter(style="xcode").get_style_defs(".highlight"),
        Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
    ]
    return "\n".join(rules)
