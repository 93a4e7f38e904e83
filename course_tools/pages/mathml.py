"""LaTeX as MathML, which browsers typeset without a script, and a font to typeset it in."""

import html
import io
import re
from importlib.resources import files
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
lazy from fontTools import subset

# latex2mathml leaves these to the browser, which spaces them as if they stood between two terms.
TEX_SPACING_REPLACEMENTS = {
    r"<mi>~</mi>": "<mo>∼</mo>",
    r"<m[io]>\\?(ln|log|exp|sin|cos|arg|Var|Cov)</m[io]>": (
        r'<mo lspace="0.12em" rspace="0.12em">\1</mo>'
    ),
    r"([=(,\[])</mo><mo>−": r'\1</mo><mo form="prefix">−',
    r"<mo([^>]*)>([/|∂])": r'<mo\1 lspace="0" rspace="0">\2',
    r'<mo stretchy="true">¯': '<mo stretchy="true">‾',
}
# LaTeX can set these, and they can fetch a URL or affect the rest of a page.
UNSAFE_ATTRIBUTES = ("href", "src", "style", "class", "id")


def convert_to_mathml(latex: str, display: str = "inline") -> str:
    try:
        root = convert_to_element(
            re.sub(r"\\mathcal (\w)", r"\\mathcal{\1}", latex), display=display
        )
        for element in root.iter():
            element.text = html.unescape(element.text or "")  # it has character references
            element.attrib = {k: v for k, v in element.items() if k not in UNSAFE_ATTRIBUTES}
        markup = tostring(root, encoding="unicode", short_empty_elements=False)
    except Exception:  # latex2mathml's errors have no common base class
        return f'<code class="invalid">{html.escape(latex)}</code>'
    for pattern, replacement in TEX_SPACING_REPLACEMENTS.items():
        markup = re.sub(pattern, replacement, markup)
    return markup


def subset_font(pages: str) -> bytes:
    """Many phones have no font for mathematics, so ship the part of STIX Two that the pages use."""
    used = html.unescape("".join(re.findall(r"(?s)<math.*?</math>", pages)))
    # A browser sets a lone letter in the italic that Unicode keeps for mathematics.
    italics = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E]
    options = subset.Options(flavor="woff", layout_features=["*"], name_IDs=["*"])
    font = subset.load_font(str(files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=used + "√", unicodes=italics)
    subsetter.subset(font)
    file = io.BytesIO()
    subset.save_font(font, file, options)
    return file.getvalue()
