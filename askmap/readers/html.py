"""Read an HTML page."""

from pathlib import Path

from lxml import etree, html

from askmap.core.errors import BookError
from askmap.readers.decoding import read_text
from askmap.readers.inline import plain_text
from askmap.readers.outline import Outline
from askmap.readers.tree import walk


def parse_html(text: str, path: Path) -> etree._Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(text.encode() if text.strip() else b"<html/>", parser)
    # The parser mends most faults. After a fatal one it drops the rest of the page without a word.
    if fatal := parser.error_log.filter_from_fatals():
        raise BookError(f"{path} is malformed at line {fatal[0].line}: {fatal[0].message.strip()}. Mend it.")
    return html.Element("html") if root is None else root


def read_html(path: Path, outline: Outline) -> None:
    root = parse_html(read_text(path), path)
    heading = next((plain_text(element) for element in root.iter("h1")), "")
    title = " ".join((root.findtext("head/title") or "").split()) or heading or path.stem
    outline.title = outline.title or title
    outline.start_file(title)
    mains = list(root.iter("main"))
    walk(mains[0] if len(mains) == 1 else root, path, outline)
