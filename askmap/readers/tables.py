"""The cells of a table's row, in HTML and in CNXML."""

from lxml import etree

from askmap.core.book import Cell
from askmap.readers.formulas import tag_name
from askmap.readers.inline import plain_text


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 4 else default


def _columns(cell: etree._Element) -> int:
    """CNXML names the first and the last column that a cell spans."""
    ends = [cell.get("namest"), cell.get("nameend")]
    specs = (spec for group in cell.iterancestors("{*}tgroup") for spec in group.iterfind("{*}colspec"))
    names = [spec.get("colname") for spec in specs] if all(ends) else []
    if all(end in names for end in ends):
        return names.index(ends[1]) - names.index(ends[0]) + 1
    return _number(cell.get("colspan"), 1)


def cells_of(row: etree._Element) -> list[Cell]:
    in_head = any(tag_name(above) == "thead" for above in row.iterancestors())
    return [
        Cell(
            plain_text(cell),
            in_head or tag_name(cell) == "th",
            _columns(cell),
            _number(cell.get("rowspan"), _number(cell.get("morerows"), 0) + 1),
        )
        for cell in row
        if tag_name(cell)
    ]


def is_first_row(row: etree._Element) -> bool:
    table = next(row.iterancestors("{*}table"), row)
    return next(table.iter("{*}tr", "{*}row")) is row
