"""Render a notebook's Markdown, with its mathematics as MathML."""

import re
from html import escape
from typing import Any
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .mathml import convert_to_mathml


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return convert_to_mathml(body)

    def block_math(self, body: str) -> str:
        return f'<span class="wide" tabindex="0">{convert_to_mathml(body, display="block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return f'<h{level} id="{create_anchor(text)}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if match := re.fullmatch(r"(\w+)\.ipynb(?:#(.*))?", url):
            url = f"{match[1]}.html" + (f"#{create_anchor(unquote(match[2]))}" if match[2] else "")
        return super().link(text, url, title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return super().block_code(code, info).replace("<pre>", '<pre tabindex="0">')

    def image(self, text: str, url: str, title: str | None = None) -> str:
        is_lost = url.startswith("attachment:") and url.partition(":")[2] not in self.attachments
        return f"[missing image: {text}]" if is_lost else super().image(text, url, title)


class UntrustedRenderer(Renderer):
    """HTML and links stay text. attachments maps the name of each permitted image to its URL."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if data_url := self.attachments.get(unquote(url.removeprefix("attachment:"))):
            return f'<img src="{data_url}" alt="An image in the answer">'
        return f"[an image that is not in the notebook: {escape(url[:200])}]"

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return f"<p><b>{text}</b></p>"

    def block_code(self, code: str, info: str | None = None) -> str:
        return f"<pre>{escape(code)}</pre>"

    def multiline_math(self, text: str) -> str:
        return escape(text)


def render_untrusted_markdown(source: str, images: Any) -> str:
    return MarkdownWithMath(renderer=UntrustedRenderer(attachments=images)).render(source)


def render_markdown(source: str, attachments: Any = None, directory: str = "") -> str:
    """Embed the cell's attachments, and any image that is a file under directory."""
    renderer = Renderer(
        escape=False, attachments=attachments or {}, path=directory, embed_images=bool(directory)
    )
    html = MarkdownWithMath(renderer=renderer).render(source)
    html = re.sub(r"<details .*?>", "<details>", html)  # the style sheet takes over
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>")


def create_anchor(heading: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"<.*?>|&#?\w+;", "", heading).lower()))
