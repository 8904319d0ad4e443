"""Judge an answer: by rules where they can tell, and else by what it means."""

from dataclasses import replace

from askmap.models import Models
from askmap.tutor import choices
from askmap.tutor.glossary import Card, Glossary
from askmap.tutor.meanings import judge_meaning, pick_by_meaning
from askmap.tutor.names import judge_name
from askmap.tutor.own_words import described_rival, judge_wording
from askmap.tutor.replies import without_hedges
from askmap.tutor.turns import Judgement


def judge(card: Card, reply: str, glossary: Glossary, models: Models, *, kept: str = "", frame: str = "") -> Judgement:
    """`kept` is what was right in earlier replies, and `frame` the last hint, whose gaps the reply may fill."""
    item, reply = card.item, without_hedges(reply)
    if item.form == "yes-no":
        return choices.judge_yes_no(item, reply)
    if item.form == "matching":
        return choices.judge_matching(item, reply, kept, glossary)
    if item.form == "choice":
        picks = choices.picked(item.options, reply, item.stem, glossary) or pick_by_meaning(card, reply, models)
        return choices.judge_pick(item, picks) if picks else choices.UNCLEAR
    if item.form == "typed":
        return judge_name(card, reply, glossary) or judge_meaning(card, reply, glossary, models)
    judgement = judge_wording(card, reply, glossary, kept=kept, frame=frame)
    judgement = judgement or judge_meaning(card, f"{kept}; {reply}" if kept else reply, glossary, models)
    if judgement.verdict == "wrong" and not judgement.fault and not judgement.rival:
        return replace(judgement, rival=described_rival(card, reply, glossary))
    return judgement
