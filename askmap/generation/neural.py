"""Questions from the T5 writer: it asks for a given key, and then makes a question that leans stand alone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import capitalise, stems, tokens
from askmap.generation.checks.needs_context import leans
from askmap.generation.drafts import Claim, Draft, new_question, other_forms, uncapitalise_term
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.prompts import prompt
from askmap.planner import Plan
from askmap.planner.keys import named

_EXPLAINS = re.compile(
    r"(?:[^,]+, )?(?:why |how (?!many|much|long|often|old|far|large)|for what purpose|what \w+ the purpose)", re.I
)
# Graesser's category is that of the first pattern which the question and its key match.
_CATEGORIES = {
    r"\bwhy\b.*\b(not|cannot)\b.*\?": "expectation",
    r"\bwhy\b.*\? (to|in order|so) |\b(purpose|goal|function|aim)\b.*\?": "goal orientation",
    r"\bwhy\b.*\?|^what (caused|causes|led to)": "causal antecedent",
    r"\bhow (many|much|long|often|old|far)\b.*\?|\bwhat (percent|share|proportion)": "quantification",
    r"\b(differ|difference|compare)\b.*\?": "comparison",
    r"\bhow\b.*\?": "instrumental/procedural",
    r"\bwhat (happen|effect|was the (effect|result))": "causal consequence",
    r"\bexamples?\b.*\?": "example",
}


def write_neural(plans: Sequence[Plan], concept_map: ConceptMap, models: Models, passages: Passages) -> list[Draft]:
    prompts = [prompt("ask", answer=plan.key, text=plan.sentences[0].claim or "") for plan in plans]
    written = dict(enumerate(models.write(prompts, stage="Writing questions")))
    contexts = {
        index: (concept_map.book.section[plan.evidence[0].section].title, passages.before(plan.evidence[0]))
        for index, plan in enumerate(plans)
        if not plan.sentences[0].statement or leans(written[index][0])
    }
    prompts = [
        prompt("stand-alone", question=written[index][0], title=title, before=" ".join(item.plain for item in before))
        for index, (title, before) in contexts.items()
    ]
    for index, (text, score) in zip(contexts, models.write(prompts, stage="Adding context"), strict=True):
        written[index] = text, score + written[index][1]
    drafts = []
    for index, plan in enumerate(plans):
        draft = replace(_draft(plan, written[index][0], concept_map, passages), log_probability=written[index][1])
        if index in contexts:
            title, before = contexts[index]
            added = stems(draft.question.question) - stems(draft.source)
            used = [sentence for sentence in before if added & stems(sentence.plain)][-1:]
            explanation = " ".join([*(sentence.claim or sentence.plain for sentence in used), draft.source])
            draft = replace(draft, context=" ".join([title, *(sentence.plain for sentence in before)]))
            draft = draft.changed(evidence=(*plan.evidence, *(item.evidence for item in used)), explanation=explanation)
        # The answerer finds a key even for a question that twists its sentence.
        claim = Claim(f"{draft.question.question} {plan.key}", draft.question.explanation, ("true",))
        drafts.append(replace(draft, claims=(claim,)))
    return drafts


def _draft(plan: Plan, text: str, concept_map: ConceptMap, passages: Passages) -> Draft:
    assert plan.phrase
    source, name = plan.sentences[0].claim or "", named(plan.key, plan.terms, concept_map)
    for term in plan.terms:
        text = uncapitalise_term(text, concept_map.terms[term])
    # The writer is apt to say "In which ..." whatever the sentence's preposition.
    if governed := re.search(rf"\b(into|on|at|from|through|by) {re.escape(plan.key)}", source):
        text = re.sub(r"^In (?=which|what)", f"{governed[1]} ", text)
    key_term, bare = concept_map.terms[name] if name else None, re.sub(r"^(an?|the) ", "", plan.key, flags=re.I)
    answer = next(form for form in key_term.names if tokens(form) == tokens(bare)) if key_term else plan.key
    question = new_question(plan, capitalise(text), answer, source, key_term)
    if plan.phrase.role in ("subject", "quantity"):
        question = replace(question, typed=True, accepted_answers=other_forms(plan, bare))
    category = next((name for form, name in _CATEGORIES.items() if re.search(form, f"{text} {answer}", re.I)), None)
    question = replace(
        question,
        kind="explanation" if "explanation" in plan.kinds and _EXPLAINS.match(text) else plan.kind,
        category=category or question.category,
        source="neural",
    )
    return Draft(question, plan, source, passages.around(plan.evidence[0]), key_term)
