"""An Excel workbook: the table of the CSV, laid out to be read, sorted and filtered."""

import io
import logging
import re
import zipfile
from copy import copy

from askmap.core.text import counted
from askmap.export.escaping import xml_safe
from askmap.export.packages import EPOCH, undated
from askmap.export.selected import Selected
from askmap.export.sources import credit
from askmap.export.table import question_rows

log = logging.getLogger(__name__)

_CELL_LENGTH = 32_767
_NARROW = {"id": 16, "kind": 16, "source": 11, "score": 9, "status": 10, "place": 10, "category": 20, "terms": 24}
_WIDE = {"question": 50, "hints": 80, "explanation": 55, "evidence": 70, "pairs": 60, "feedback": 60, "credit": 45}


def render_xlsx(selected: Selected) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    rows = [list(map(_text, row)) for row in question_rows(selected)]
    if long := sum(len(text) > _CELL_LENGTH for row in rows for text in row):
        log.warning("Excel holds 32,767 characters in a cell, so the rest was cut from %s.", counted(long, "cell"))
    workbook, header = Workbook(), rows[0]
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Questions", "A2"
    sheet["A1"].alignment = Alignment(vertical="top", wrap_text=True)
    wrapped = copy(sheet["A1"]._style)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            is_score = number > 1 and header[column - 1] == "score"
            cell = sheet.cell(number, column, float(text) if is_score else text or None)
            # To set an alignment is to look it up, which is slow. Every cell takes the first one's.
            cell._style = copy(wrapped)  # type: ignore[attr-defined]
            # openpyxl takes "=A1" for a formula and "#N/A" for an error. The prefix keeps them text when edited.
            if cell.data_type in ("f", "e"):
                cell.data_type, cell.quotePrefix = "s", True
    for column, name in enumerate(header, 1):
        top = sheet.cell(1, column)
        top.font, top.fill = Font(name="Calibri", bold=True), PatternFill("solid", start_color="E4EFFA")
        sheet.column_dimensions[get_column_letter(column)].width = (_NARROW | _WIDE).get(name, 34)
    sheet.auto_filter.ref = sheet.dimensions
    about = workbook.properties
    about.creator, about.description = "askmap", credit(selected.concept_map.book)
    about.created = about.modified = EPOCH
    # Workbook.save would put in the time.
    buffer = io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(buffer, "w")).save()
    return undated(buffer)


def _text(text: str) -> str:
    """Excel reads "_x0041_" as "A"."""
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", xml_safe(text))
