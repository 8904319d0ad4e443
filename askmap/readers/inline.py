"""Gather the text of one paragraph from inline elements, and note where it is bold."""

import re

from lxml import etree

from askmap.core.book import CROSS_REFERENCE, Span
from askmap.readers import formulas, markup
from askmap.readers.formulas import tag_name

# Unicode keeps these two for a program's own use, so they mark bold runs while spaces are tidied.
BOLD_ON, BOLD_OFF = "\ufdd0", "\ufdd1"
_LINK = re.escape(CROSS_REFERENCE)
_BRACKETED_LINKS = re.compile(rf" ?\((?:[Ss]ee )?{_LINK}(?:{_LINK}|and|\b[a-h]{{1,2}}\b|[ ,;–{BOLD_ON}{BOLD_OFF}-])*\)")


def inline_text(element: etree._Element) -> str:
    """The element's text, with bold runs between BOLD_ON and BOLD_OFF."""
    tag, names = tag_name(element), markup.names(element)
    if markup.is_skipped(element) or "glossdef" in names:
        return ""
    if tag == "math":
        return formulas.from_mathml(element)
    text = (element.text or "") + "".join(inline_text(child) + (child.tail or "") for child in element)
    if "math" in names:
        return formulas.from_latex(text)
    if tag in ("br", "newline", "space") or tag not in markup.INLINE_TAGS:
        return f" {text} "
    if tag == "link" and not text.strip() and element.get("rel") is None:
        return CROSS_REFERENCE
    if tag == "sub":
        return formulas.subscript(text)
    if tag == "sup":
        is_note = any(tag_name(child) == "a" for child in element)
        return "" if is_note else formulas.superscript(text)
    if markup.is_bold(element):
        return BOLD_ON + re.sub(f"[{BOLD_ON}{BOLD_OFF}]", "", text) + BOLD_OFF
    return text


def finish(marked: str) -> tuple[str, list[Span]]:
    """The tidy text, and its bold spans."""
    marked = " ".join(marked.split())
    if BOLD_ON not in marked and BOLD_OFF not in marked and CROSS_REFERENCE not in marked:
        return marked, []
    marked = marked.replace(BOLD_OFF + BOLD_ON, "").replace(BOLD_ON + " ", " " + BOLD_ON)
    marked = _BRACKETED_LINKS.sub("", marked.replace(" " + BOLD_OFF, BOLD_OFF + " "))
    marked = " ".join(marked.replace(BOLD_ON + BOLD_OFF, "").split())
    spans, length, pieces = [], 0, []
    for index, piece in enumerate(re.split(f"{BOLD_ON}([^{BOLD_ON}{BOLD_OFF}]*){BOLD_OFF}", marked)):
        piece = re.sub(f"[{BOLD_ON}{BOLD_OFF}]", "", piece)
        if index % 2:
            spans.append((length, length + len(piece)))
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces), spans


def plain_text(element: etree._Element) -> str:
    return finish(inline_text(element))[0]
