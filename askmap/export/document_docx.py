"""A document for Word. All its looks are in named styles, so that a teacher can change them at once."""

import io
from copy import copy
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from askmap.export.document import Document, Style
from askmap.export.packages import EPOCH, undated

if TYPE_CHECKING:
    from docx.document import Document as Word

_BLUE, _GREY, _GREEN, _RUST = "1C3F63", "566373", "17663F", "9A4210"
_NUMBER, _LABEL, _MARGIN = 28, 68, 62
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class _Look(NamedTuple):
    """Measures are in points. `hang` is the room for the label."""

    name: str
    size: float = 11
    colour: str = "111111"
    bold: bool = False
    before: int = 0
    after: int = 2
    indent: int = 0
    hang: int = 0


_LOOKS: dict[Style, _Look] = {
    "heading": _Look("Heading 1", 14, _BLUE, bold=True, before=18, after=3),
    "subheading": _Look("Heading 2", 11.5, _BLUE, bold=True, before=10, after=0),
    "text": _Look("Body Text", before=3, after=3),
    "question": _Look("Question", bold=True, before=11, after=3, hang=_NUMBER),
    "option": _Look("Option", indent=_NUMBER, hang=_NUMBER),
    "caption": _Look("Instruction", 9.5, _GREY, before=5, indent=_NUMBER),
    "rule": _Look("Answer Line", colour="8A94A0", before=9, after=0, indent=_NUMBER),
    "key": _Look("Key", colour=_GREEN, bold=True, indent=_NUMBER, hang=_LABEL),
    "step": _Look("Step", indent=_NUMBER, hang=_LABEL),
    "slip": _Look("Wrong Answer", colour=_RUST, before=3, indent=_NUMBER, hang=_LABEL),
    "note": _Look("Note", 9.5, _GREY, indent=_NUMBER, hang=_LABEL),
}
_AROUND = (
    _Look("Title", 22, _BLUE, bold=True),
    _Look("Subtitle", 12, _GREY, after=14),
    _Look("Footer", 8, _GREY),
)


def write_docx(document: Document) -> bytes:
    import docx

    word = docx.Document()
    ids = _define_styles(word)
    _add_footer(word, f"{document.credit}.")
    word.add_paragraph(document.title, "Title")
    word.add_paragraph(document.subtitle, "Subtitle")
    # To build each paragraph would be too slow for a book. One of each form is built, and the rest are its copies.
    forms = cache(partial(_form, word, ids))
    end = word.element.body.get_or_add_sectPr()
    for passage in document.passages:
        for position, line in enumerate(passage, 1):
            paragraph = copy(forms(line.style, line.label, keeps_with_next=position < len(passage)))
            text = paragraph[-1][-1]
            text.text = line.text
            if line.text != line.text.strip():
                text.set(_SPACE, "preserve")
            end.addprevious(paragraph)
    about = word.core_properties
    about.title, about.author, about.comments = document.title[:255], "askmap", ""
    about.created = about.modified = EPOCH
    buffer = io.BytesIO()
    word.save(buffer)
    return undated(buffer)


def _form(word: Word, ids: dict[str, str], style: Style, label: str, *, keeps_with_next: bool) -> Any:
    """A paragraph's element, outside the document. It ends with an empty text."""
    look, paragraph = _LOOKS[style], word.add_paragraph()
    word.element.body.remove(paragraph._p)
    paragraph._p.style = ids[look.name]
    if keeps_with_next:
        paragraph.paragraph_format.keep_with_next = True
    if look.hang or style == "rule":
        paragraph.add_run(f"{label}\t")._r.style = ids["Label"] if look.hang == _LABEL else None
    paragraph.add_run()._r.add_t("")
    return paragraph._p


def _define_styles(word: Word) -> dict[str, str]:
    """Returns each style's id by its name."""
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
    from docx.shared import Emu, Pt, RGBColor

    page, styles = word.sections[0], word.styles
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(_MARGIN)
    for look in (*_LOOKS.values(), *_AROUND):
        # The template's own styles bring theme fonts and borders.
        if look.name in styles:
            styles[look.name].element.remove_all("w:rPr")
        style = styles[look.name] if look.name in styles else styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH)
        font, shape = style.font, style.paragraph_format
        font.name, font.size, font.bold = "Calibri", Pt(look.size), look.bold
        font.color.rgb = RGBColor.from_string(look.colour)
        shape.space_before, shape.space_after, shape.line_spacing = Pt(look.before), Pt(look.after), 1.0
        shape.left_indent, shape.first_line_indent = Pt(look.indent + look.hang), Pt(-look.hang)
        shape.tab_stops.clear_all()
    edge = Emu((page.page_width or 0) - 2 * Pt(_MARGIN))
    for name, leader in ((_LOOKS["rule"].name, WD_TAB_LEADER.LINES), ("Footer", WD_TAB_LEADER.SPACES)):
        styles[name].paragraph_format.tab_stops.add_tab_stop(edge, WD_TAB_ALIGNMENT.RIGHT, leader)
    label = styles.add_style("Label", WD_STYLE_TYPE.CHARACTER).font
    label.size, label.color.rgb = Pt(9.5), RGBColor.from_string(_GREY)
    return {style.name: style.style_id for style in styles}


def _add_footer(word: Word, credit: str) -> None:
    """On every page, as pages get copied one at a time."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    footer = word.sections[0].footer.paragraphs[0]
    footer.add_run(f"{credit}\t")
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1")._r)
    footer._p.append(number)
