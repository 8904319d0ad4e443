"""Read Markdown: one file, or a folder in the order of its SUMMARY.md."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from askmap.core.errors import BookError
from askmap.readers.decoding import read_text
from askmap.readers.headings import split_number, title_role
from askmap.readers.html import parse_html
from askmap.readers.inline import plain_text
from askmap.readers.outline import Outline
from askmap.readers.tree import walk

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
_KRAMDOWN_ATTRIBUTES = r"\{:\s?(?:[^{}\"\n]|\"[^\"]{0,2000}\"){0,2000}\}"
_markdown = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(deflist_plugin)
    .use(footnote_plugin)
    .use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=lambda text, _: escape(text),
    )
)


def _to_commonmark(text: str) -> str:
    """Rewrite what kramdown and pandoc add, keeping the classes of a table of contents."""
    text = re.sub(r"\{: ?\.(preface|part|chapter|appendix)\}", r'<span class="\1"></span>', text)
    text = re.sub(r"\*\*([^*\n]+)\*\*\{:[^{}\n]*no-emphasis[^{}\n]*\}", r"\1", text)
    text = re.sub(rf"^[ \t]*(?:{_KRAMDOWN_ATTRIBUTES}|\^)[ \t]*$|{_KRAMDOWN_ATTRIBUTES}", "", text, flags=re.M)
    text = re.sub(r"^(#.*?)\{[#.-][^{}\n]*\}[ \t]*$", r"\1", text, flags=re.M)
    # CommonMark reads Markdown inside a <div> only between blank lines.
    return re.sub(r"^((?:</?(?:div|section)\b[^<>]*>)+)[ \t]*$", r"\n\1\n", text, flags=re.M)


def _parse(path: Path) -> tuple[str | None, etree._Element]:
    """The title in the front matter, and the text as a tree."""
    text, title = read_text(path), None
    if front := _FRONT_MATTER.match(text):
        line = re.search(r"^title:(.+)$", front[1], re.M)
        text, title = text[front.end() :], line[1].strip().strip("\"'") if line else None
    return title, parse_html(f"<body>{_markdown.render(_to_commonmark(text))}", path)


def _take_title(root: etree._Element) -> str | None:
    """Remove the heading that opens the file, if it is the only one of its rank, and return it."""
    first = next(iter(root.iterfind("body/*")), None)
    if first is None or first.tag != "h1" or len(root.findall(".//h1")) > 1:
        return None
    title = plain_text(first)
    first.clear(keep_tail=True)
    return title


def read_markdown(path: Path, outline: Outline) -> None:
    title, root = _parse(path)
    heading = _take_title(root)
    outline.title = outline.title or title or heading
    outline.start_file(path.stem)
    if heading or title:
        outline.heading(0, str(heading or title))
    walk(root, path, outline)


def read_summary(path: Path, outline: Outline) -> None:
    """Read the files that a SUMMARY.md lists, nested and numbered as it has them."""
    title, root = _parse(path)
    outline.title = outline.title or title or path.absolute().parent.name
    outline.start_file(outline.title)
    seen: set[Path] = set()
    for depth, label, link, number, kind in _contents(root):
        file = _linked_file(path, link)
        if file in seen:
            continue
        page = _parse(file)[1] if file else None
        printed, name = split_number(label)
        if page is not None and (heading := _take_title(page)):
            printed = printed or split_number(heading)[0]
        id = file.relative_to(path.parent.resolve()).with_suffix("").as_posix() if file else None
        role = "furniture" if kind == "preface" else title_role(name)
        outline.open_section(depth * 100, name, number=printed or number, id=id, role=role)
        if file and page is not None:
            seen.add(file)
            walk(page, file, outline, level=depth * 100, id_prefix=f"{id}#")


def _linked_file(summary: Path, link: str) -> Path | None:
    parts = urlsplit(link)
    if parts.scheme or parts.netloc or not parts.path:
        return None
    file = (summary.parent / unquote(parts.path).lstrip("/")).resolve()
    if not file.is_relative_to(summary.parent.resolve()):
        raise BookError(f"{summary} links to {link}, outside its folder. Move that file in, or remove the link.")
    if not file.is_file():
        raise BookError(f"{summary} links to {link}, which does not exist. Add that file, or remove the link.")
    return file if file.suffix.lower() in (".md", ".markdown") else None


def _contents(root: etree._Element) -> Iterator[tuple[int, str, str, str | None, str | None]]:
    """Each entry's depth, label, link, number and class. Chapters count on across units."""
    counts: dict[str, int] = {}
    numbers: dict[etree._Element, tuple[str | None, bool]] = {}
    entries = [item for item in root.iter("li", "a") if item.tag == "li" or not list(item.iterancestors("li"))]
    # A book that prints numbers of its own gets none from us.
    prints_numbers = any(split_number(plain_text(link))[0] for link in root.iter("a"))
    for item in entries:
        own = [item] if item.tag == "a" else item.xpath("./a | ./span | ./p/a | ./p/span")
        link = next((element for element in own if element.tag == "a"), None)
        kind = next((element.get("class") for element in own if element.tag == "span"), None)
        label = plain_text(link) if link is not None else "".join(item.xpath("./text() | ./p//text()")).strip()
        parents = list(item.iterancestors("li"))
        above, in_unit = numbers[parents[0]] if parents else (None, True)
        is_unit = kind == "part" or bool(re.match(r"(unit|part)\s+(\d+|[IVX]+)\b", label, re.I))
        is_front = kind == "preface" or item.tag == "a" or title_role(label) or label.lower() == "introduction"
        number = None
        if not (is_unit or (is_front and kind != "chapter") or prints_numbers) and (above or in_unit):
            series = "appendix" if kind == "appendix" else above or ""
            count = counts[series] = counts.get(series, 0) + 1
            number = chr(ord("A") + count - 1) if kind == "appendix" else f"{above}.{count}" if above else str(count)
        numbers[item] = (number, is_unit)
        yield len(parents) + 1, label, link.get("href", "") if link is not None else "", number, kind
