"""The map as CSV: one fact a row."""

from askmap.export.csv import section_label, spreadsheet
from askmap.export.selected import Selected

_HEADER = "id section start relation end negated qualifier sign end_terms filtered_by evidence"


def render_facts_csv(selected: Selected) -> str:
    rows = [
        [
            *(fact.id, section_label(selected.concept_map.book, fact.evidence[0]), fact.start, fact.relation, fact.end),
            *(str(fact.negated).lower(), fact.qualifier or "", fact.sign or "", "\n".join(fact.end_terms)),
            *(fact.filtered_by or "", "\n".join(item.text for item in fact.evidence)),
        ]
        for fact in selected.facts
    ]
    return spreadsheet([_HEADER.split(), *rows])
