"""Walk a tree of HTML or CNXML into an Outline. Markdown comes here as HTML."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from lxml import etree

from askmap.core.book import SET_APART, Form, Role
from askmap.core.errors import BookError
from askmap.readers import markup
from askmap.readers.formulas import tag_name
from askmap.readers.headings import split_number, title_role
from askmap.readers.inline import finish, inline_text, plain_text
from askmap.readers.outline import Outline
from askmap.readers.tables import cells_of, is_first_row

MAX_DEPTH = 400
_ORDER = re.compile(r"[A-Z][a-z]+(?: (?!(?:of|in|on|to|for|and|with|by|from|as|at)\b)[a-z]+)? (?:the|your) [a-z]")


@dataclass(frozen=True)
class _Place:
    """What the elements around a block say about it. `floor` is the level of the section that holds them."""

    floor: int
    role: Role | None = None
    form: Form = "paragraph"


def walk(root: etree._Element, file: Path, outline: Outline, *, level: int = 0, id_prefix: str = "") -> None:
    """Add what is under `root`, which is from this file. Its headings go below a section of this `level`."""
    depth = 0
    for event, _ in etree.iterwalk(root, ("start", "end")):
        if (depth := depth + (1 if event == "start" else -1)) > MAX_DEPTH:
            raise BookError(f"{file} is malformed: its elements nest over {MAX_DEPTH} deep. Close its open tags.")
    _Walker(file, outline, id_prefix).children(root, _Place(level))


def _rank(element: etree._Element) -> int | None:
    """1 to 6 for a heading, else None. A title has the rank that its nesting gives it."""
    tag = tag_name(element)
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return int(tag[1])
    return 1 if tag == "title" or element.get("data-type") == "title" else None


def _is_section(element: etree._Element) -> bool:
    return bool(markup.names(element) & {"section", "article"})


class _Walker:
    def __init__(self, file: Path, outline: Outline, id_prefix: str) -> None:
        self.file = file
        self.outline = outline
        self.id_prefix = id_prefix

    def children(self, element: etree._Element, place: _Place) -> None:
        run = [element.text or ""]
        headword = None
        for child in element:
            tag = tag_name(child)
            if markup.is_skipped(child):
                if "media" in markup.names(child):
                    self.pictures(child, place)
            elif tag in markup.INLINE_TAGS and _rank(child) is None and not _wraps_blocks(child):
                run.append(inline_text(child))
                self.pictures(child, place)
                self.inline_extras(child, place)
            else:
                self.flush(run, place)
                if tag == "dt":
                    headword = plain_text(child)
                elif tag == "dd" and headword:
                    self.entry(headword, plain_text(child), place)
                elif rank := _rank(child):
                    place = self.heading(child, rank, place)
                else:
                    self.block(child, place)
            run.append(child.tail or "")
        self.flush(run, place)

    def flush(self, run: list[str], place: _Place) -> None:
        if marked := "".join(run).strip():
            text, bold = finish(marked)
            self.outline.add(text, bold=bold, role=place.role, form=place.form)
        run.clear()

    def block(self, element: etree._Element, place: _Place) -> None:
        tag, outline = tag_name(element), self.outline
        role = place.role if place.role in SET_APART else markup.marked_role(element) or place.role
        form = min(place.form, markup.marked_form(element), key=markup.FORM_ORDER.index)
        place = _Place(place.floor, role, form)
        cells = [child for child in element if tag_name(child)]
        if tag == "definition" and len(cells) > 1:
            self.entry(plain_text(cells[0]), plain_text(cells[1]), place)
        elif tag in ("tr", "row"):
            texts = [plain_text(cell) for cell in cells]
            if (role or outline.role) != "glossary":
                self.pictures(element, place)
                outline.add(
                    " | ".join(texts), role=role, form=form, cells=cells_of(element), opens=is_first_row(element)
                )
            elif len(texts) > 1 and tag_name(cells[1]) != "th":
                self.entry(texts[0], texts[1], place)
        elif _is_section(element) and role is None and form == "paragraph":
            with outline.nested(place.floor) as floor:
                self.children(element, replace(place, floor=floor))
        else:
            self.children(element, place)

    def heading(self, element: etree._Element, rank: int, place: _Place) -> _Place:
        """Open a section. The title of a box, a list or a summary opens none, but may give a role."""
        text = plain_text(element)
        parent = element.getparent()
        assert parent is not None
        is_label = not tag_name(element).startswith("h") and not _is_section(parent)
        if not text:
            return place
        if place.role in ("glossary", "summary") and not is_label:
            self.outline.end_roles(place.floor + rank)
        if place.role or place.form != "paragraph" or is_label:
            return replace(place, role=place.role or title_role(split_number(text)[1]))
        id = element.get("id") or (parent.get("id") if _is_section(parent) and parent[0] is element else None)
        self.outline.heading(place.floor + rank, text, id=id and self.id_prefix + id)
        return place

    def entry(self, headword: str, meaning: str, place: _Place) -> None:
        # Outside a glossary, a list of definitions may be one of tips: "Scale down the input".
        if (place.role or self.outline.role) == "body" and _ORDER.match(headword):
            self.outline.add(f"{headword}. {meaning}", form="item")
            return
        role = place.role if place.role in SET_APART else "glossary"
        self.outline.add(meaning, role=role, headword=headword)

    def pictures(self, element: etree._Element, place: _Place) -> None:
        # A figure with a question under it stands in a box, and belongs to the text all the same.
        if not tag_name(element) or (place.role in SET_APART and (place.role, place.form) != ("exercise", "box")):
            return
        for image in element.iter("img", "{*}image"):
            if image.get("for") != "pdf":
                alt = image.get("alt") or next((above.get("alt", "") for above in image.iterancestors("{*}media")), "")
                self.outline.picture(self.file, image.get("src", ""), " ".join(alt.split()))

    def inline_extras(self, element: etree._Element, place: _Place) -> None:
        """Add the blocks that hide inside a paragraph: an image's caption, a definition in the margin."""
        for inner in element.iter():
            if tag_name(inner) == "img":
                self.outline.add(" ".join(inner.get("title", "").split()), role="caption")
            elif tag_name(inner) and "glossdef" in markup.names(inner) and (term := inner.getprevious()) is not None:
                self.entry(plain_text(term), " ".join("".join(map(str, inner.itertext())).split()), place)


def _wraps_blocks(element: etree._Element) -> bool:
    """Old pages put whole paragraphs inside <font> or <span>."""
    return next(element.iter("p", "div", "ul", "ol", "table", "h1", "h2", "h3", "h4"), None) is not None
