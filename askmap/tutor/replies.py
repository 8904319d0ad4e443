"""A learner's reply as words: what it asks of the tutor, and what is left without its hedges."""

import re
import unicodedata
from typing import Literal

from askmap.core.text import wordset

Request = Literal["nothing", "unknown", "hint", "tell", "skip", "repeat", "stop"]

LONGEST = 1000
DENIALS = wordset("not no never neither nor none nothing without non")

_POLITE = r"(?:(?:um+|uh+|hm+|oh|ok|okay|well|sorry|honestly|please|just|can you|could you|can i|could i|can we) )*"
_REQUESTS: dict[Request, str] = {
    "unknown": r"(?:i )?(?:really |still )?(?:do not|can not) (?:really )?(?:know|remember|recall|understand|get it)"
    r"(?: (?:it|this|that|this one|that one|the answer|anything|much))?|idk|(?:i )?dunno|(?:i have )?no (?:idea|clue)"
    r"|(?:i am )?(?:not sure|unsure|stuck|lost|confused)|(?:i )?(?:forgot|forget)|not much",
    "hint": r"(?:give me |have |get |i need |i want )?(?:an? |another |some |more )?(?:hint|clue|help)s?(?: me)?",
    "tell": r"(?:i )?give up|(?:tell|show|give) me(?: the answer)?|what is the answer",
    "skip": r"(?:skip|pass|next)(?: it| this| this one| one| question)?|move on",
    "repeat": r"what|huh|(?:repeat|say) (?:that|it|the question)(?: again)?|repeat|what was the question",
    "stop": r"quit|exit|stop|bye|goodbye|i am done|i want to (?:stop|quit)",
}
_SPELT_OUT = {
    r"\b(?:can'?t|cannot)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b": r"\1 not",
    r"\bi'?m\b": "i am",
    r"\b(it|that|there|what|he|she)'s\b|\b(that|what)s\b": r"\1\2 is",
    r"\b(they|you|we)'re\b|\b(they|you)re\b": r"\1\2 are",
    r"\b(i|you|we)'d\b": r"\1 would",
    r"(?<=\w)'s\b": "",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"%": " percent",
    r"&": " and ",
}
_HEDGE = re.compile(
    r"\b(?:(?:but )?(?:i'?m |i am )?not (?:totally |really |quite )?(?:sure|certain)(?: but| though)?"
    r"|(?:i'?m |i am )?(?:pretty|fairly|quite) sure|i (?:think|guess|believe|suppose|reckon)(?: that\b)?"
    r"|i(?:['’]?d| would|['’]ll| will) (?:say|guess|go with|pick|choose)|(?:the|my) (?:answer|guess) (?:is|would be)"
    r"|maybe|perhaps|probably|basically|um+|hm+)\b[,:]?",
    re.I,
)
# A sign or a point is part of a number, and "C++" and "C#" are not "C".
_WORD = re.compile(r"(?:(?<![\w-])-)?\d+(?:\.\d+)?(?!\w)|[^\W_]+(?:\+\+|#)?")
_CARDINALS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
"""
_PLACES = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
    sixteenth seventeenth eighteenth nineteenth twentieth
"""
_NUMBERS = dict(zip(_CARDINALS.split(), (*range(20), *range(20, 100, 10)), strict=True))
_ORDINALS = dict(zip(_PLACES.split(), ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 21))), strict=True))


def tidy(text: str) -> str:
    """On one line, with no control characters, and no longer than an answer can be."""
    kept = (" " if unicodedata.category(char)[0] == "C" else char for char in text.strip()[:LONGEST])
    return " ".join("".join(kept).split())


def without_hedges(text: str) -> str:
    return " ".join(_HEDGE.sub(" ", text).split()).strip(" ,.?!") or text


def plain_words(text: str) -> list[str]:
    """In lower case and without accents, with contractions spelt out and small numbers in figures."""
    text = unicodedata.normalize("NFD", text.casefold().translate(str.maketrans("’−₀₁₂₃₄₅₆₇₈₉", "'-0123456789")))
    text = "".join(char for char in text if not unicodedata.combining(char))
    for short, long in _SPELT_OUT.items():
        text = re.sub(short, long, text)
    found: list[str] = []
    tens = 0
    for word in _WORD.findall(text):
        number = _NUMBERS.get(word)
        if tens and number and number < 10:
            found[-1] = str(tens + number)
        else:
            found.append(_ORDINALS.get(word, word) if number is None else str(number))
        tens = number if number and number >= 20 else 0
    return found


def numbers_in(text: str) -> set[float]:
    """ "One" is left out, as it is more often a pronoun."""
    words = plain_words(re.sub(r"\bone\b", "", text, flags=re.I))
    return {float(match[1]) for word in words if (match := re.fullmatch(r"(-?\d+(?:\.\d+)?)(?:s|st|nd|rd|th)?", word))}


def request_in(text: str) -> Request | None:
    """What the reply asks of the tutor, if it is no answer."""
    if not text.strip(" ?.…"):
        return "hint" if "?" in text else "nothing"
    said = " ".join(plain_words(text)).replace("this 1", "this one").replace("that 1", "that one")
    said = said.replace("next 1", "next one")
    ending = r"(?: (?:please|sorry|thanks|at all|now))*"
    return next((name for name, way in _REQUESTS.items() if re.fullmatch(f"{_POLITE}(?:{way}){ending}", said)), None)
