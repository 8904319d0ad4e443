"""Judge an answer by what it means: the inferrer reads it beside the key, both ways round."""

from askmap.models import Models
from askmap.tutor.glossary import Card, Glossary
from askmap.tutor.turns import Judgement


def judge_meaning(card: Card, reply: str, glossary: Glossary, models: Models) -> Judgement:
    key, said = (f"{card.item.stem} {text}" for text in (card.item.key, reply))
    found = models.infer([(key, said), (said, key)])
    if found is None:
        return Judgement("unsure")
    is_right = max(each.ruled_out for each in found) < 0 < max(each.follows for each in found)
    return Judgement("right" if is_right else "wrong")


def pick_by_meaning(card: Card, reply: str, models: Models) -> list[int]:
    """The one choice that the reply puts in other words, if there is one."""
    found = models.infer([(reply, option) for option in card.item.options]) or []
    picks = [index for index, each in enumerate(found) if each.follows > max(0, each.ruled_out)]
    return picks if len(picks) == 1 else []
