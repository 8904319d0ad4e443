"""The reading page: the text, with its guiding questions in the margin. It has no script."""

from askmap.export.pages import render_page
from askmap.export.reading import parts_of
from askmap.export.selected import Selected


def render_reading_page(selected: Selected) -> str:
    return render_page("reading.html.jinja", book=selected.concept_map.book, parts=parts_of(selected))
