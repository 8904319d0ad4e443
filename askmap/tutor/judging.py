"""Judge an answer: by rules where they can tell, and else by what it means."""

from askmap.core.text import stems
from askmap.models import Models
from askmap.tutor import choices
from askmap.tutor.glossary import Card, Glossary
from askmap.tutor.meanings import judge_meaning, judge_synonym
from askmap.tutor.names import judge_name
from askmap.tutor.own_words import content, judge_wording, missing
from askmap.tutor.replies import DENIALS, without_hedges
from askmap.tutor.turns import Judgement

_NAME_WORDS = 3


def judge(card: Card, reply: str, glossary: Glossary, models: Models, *, kept: str = "", frame: str = "") -> Judgement:
    """`kept` is what was right in earlier replies, and `frame` the last hint, whose gaps the reply may fill."""
    item, reply = card.item, without_hedges(reply)
    match item.form:
        case "yes-no":
            return choices.judge_yes_no(item, reply)
        case "matching":
            return choices.judge_matching(item, reply, kept, glossary)
        case "choice":
            picks = choices.picked(item.options, reply, item.stem, glossary)
            return choices.judge_pick(item, picks) if picks else _judge_reworded_choice(card, reply, models)
        case "typed":
            return judge_name(card, reply, glossary) or judge_synonym(card, reply, models)
        case "open":
            judgement = judge_wording(card, reply, glossary, kept=kept, frame=frame)
            is_old = kept and content(reply) and not missing(content(reply), content(kept))
            if is_old and (judgement is None or judgement.verdict == "partial"):
                return Judgement("partial", "repeated")
            return judgement or _judge_with_earlier(card, reply, kept, models)


def _judge_with_earlier(card: Card, reply: str, kept: str, models: Models) -> Judgement:
    """What was right before must not carry a reply that adds nothing."""
    alone = judge_meaning(card, reply, models)
    if not kept or alone.verdict in ("right", "wrong"):
        return alone
    return judge_meaning(card, f"{kept}; {reply}", models)


def _judge_reworded_choice(card: Card, reply: str, models: Models) -> Judgement:
    item, words = card.item, content(reply)
    # To rule one choice out is not to pick another.
    if all(len(word) < 3 for word in words) or words[0] in DENIALS:
        return choices.UNCLEAR
    is_name = card.key_term or len(item.key.split()) <= _NAME_WORDS
    shared = {option: len(stems(option) & stems(reply)) for option in item.options}
    if shared[item.key] >= max(shared.values()) - 1:
        verdict = (judge_synonym if is_name else judge_meaning)(card, reply, models).verdict
        if verdict in ("right", "unsure"):
            return Judgement("right") if verdict == "right" else choices.UNCLEAR
    nearest = max(shared, key=shared.__getitem__)
    is_meant = not is_name and nearest != item.key and 2 * shared[nearest] > len(stems(reply))
    return Judgement("wrong", rival=nearest) if is_meant else Judgement("wrong", "unlisted")
