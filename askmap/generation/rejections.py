"""What a teacher has turned down does not come back: not as another kind, nor from a new edition's words."""

from askmap.core.records import Question
from askmap.core.text import share, stems, tokens
from askmap.generation.reveals import topics
from askmap.kg import ConceptMap

_REWORDED = 0.7


class Rejections:
    def __init__(self, concept_map: ConceptMap) -> None:
        ids = dict.fromkeys(decision.question.id for decision in concept_map.decisions if decision.question)
        decided, grounds = (concept_map.questions[id] for id in ids), concept_map.grounds
        rejected = [item for item in decided if item.status == "rejected" and item.kind != "guiding"]
        # The teacher may have turned a question down for the very fault that they then corrected in its fact.
        standing = [item for item in rejected if item.source != "teacher" and not grounds.is_outdated(item)]
        self.topics = {topic for question in standing for topic in topics(question)}
        self._lost = [question for question in standing if not grounds.gives(question)]

    def cover(self, question: Question) -> bool:
        """Never one that the teacher has chosen too."""
        return question.status == "new" and (
            not self.topics.isdisjoint(topics(question)) or any(_succeeds(question, lost) for lost in self._lost)
        )


def _succeeds(new: Question, old: Question) -> bool:
    """Whether it asks the same, or rests on what became of the old one's sentence."""
    now, then = (stems(question.evidence[0].text) for question in (new, old))
    is_on_the_same = new.terms[:1] == old.terms[:1] or not (new.facts and old.facts)
    return tokens(new.question) == tokens(old.question) or (
        is_on_the_same and min(share(now, then), share(then, now)) >= _REWORDED
    )
