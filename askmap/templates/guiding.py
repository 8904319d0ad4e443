"""Questions that leave a key term to the reader's own judgement. The confirmer picks the one that suits it."""

from dataclasses import replace

from askmap.core.records import Fact, Term
from askmap.extraction.classes import class_of

_IMAGINE = "What do you think would happen without {}?"
_NOTICE = "Where have you seen {} in your own life?"
# By the class of the term's definition. None is for any other.
_OF_THE_PRESENT: dict[str | None, tuple[str, ...]] = {
    "idea": ("How convincing do you find {}, and why?", _NOTICE),
    "structure": (_IMAGINE,),
    "substance": (_IMAGINE,),
    "process": (_IMAGINE, _NOTICE),
    "method": ("When might {} be the wrong approach to take?",),
    "disorder": ("How might {} affect a person’s daily life?",),
    "rule": ("Who do you think gains most from {}, and who loses?",),
    "person": (),
    "organism": (),
    "measure": ("What might {} fail to tell us?",),
    None: (_NOTICE, "Do you think {} {does} more good or more harm?"),
}
_REWRITE = "How might history have been different without {}?"
_OF_THE_PAST: dict[str | None, tuple[str, ...]] = {
    "rule": ("Do you think {} {was} justified?", _REWRITE),
    "event": ("Do you think {} could have been avoided?", _REWRITE),
    "idea": ("Where can you see the influence of {} today?",),
    "stage": (),
    None: (_REWRITE,),
}


def ask_to_ponder(term: Term, definition: Fact) -> list[str]:
    usage = term.usage
    if usage.phrase is None or usage.word_class != "noun":
        return []
    # "Without veins", and not "without a vein".
    plural = next((form for form in term.forms if form != term.spelling and form.islower()), None)
    if usage.phrase.startswith(("a ", "an ")) and plural:
        usage = replace(usage, phrase=plural, plural=True)
    frames = _OF_THE_PAST if usage.past else _OF_THE_PRESENT
    verbs = {"does": "do" if usage.plural else "does", "was": "were" if usage.plural else "was"}
    return [
        frame.format(usage.phrase, **verbs) for frame in frames.get(class_of(definition.wording.genus), frames[None])
    ]
