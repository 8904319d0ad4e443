"""What a link between two concepts is called in a picture."""

from askmap.core.records import Fact, Relation

# Each relation's label, and that of its denial.
LABELS: dict[Relation, tuple[str, str]] = {
    "definition": ("means", "does not mean"),
    "is-a": ("is a kind of", "is not"),
    "same-as": ("also called", "is not called"),
    "example": ("example", "not an example"),
    "has-part": ("has", "lacks"),
    "contain": ("contains", "lacks"),
    "lack": ("lacks", "does not lack"),
    "has-property": ("property", "not a property"),
    "possibility": ("ability", "not an ability"),
    "has-consequence": ("effect", "not an effect"),
    "enable": ("enables", "does not enable"),
    "require": ("needs", "does not need"),
    "produce": ("produces", "does not produce"),
    "convert": ("change", "not a change"),
    "implies": ("implies", "does not imply"),
    "function": ("function", "not a function"),
    "purpose": ("purpose", "not a purpose"),
    "manner": ("manner", "not its manner"),
    "combine": ("combines", "does not combine"),
    "connect": ("connects", "does not connect"),
    "reciprocal": ("interacts", "does not interact"),
    "contrast": ("contrasts with", "is no contrast to"),
    "not": ("is not", "is not"),
    "location": ("place", "not its place"),
    "direction": ("direction", "not its direction"),
    "extent": ("extent", "not its extent"),
    "before": ("before", "not before"),
    "after": ("after", "not after"),
    "during": ("during", "not during"),
    "follow": ("follows", "does not follow"),
}


def label_of(fact: Fact) -> str:
    return LABELS[fact.relation][fact.negated] + (f" ({fact.qualifier})" if fact.qualifier else "")
