"""Turn a statement into its opposite by one word, so that the book's own sentence is the evidence against it."""

import re

_PAIRS = """
    increase/decrease increases/decreases increased/decreased increasing/decreasing raises/lowers raised/lowered
    higher/lower highest/lowest larger/smaller largest/smallest faster/slower stronger/weaker longer/shorter
    strengthen/weaken strengthens/weakens strengthened/weakened supported/opposed supports/opposes
    expanded/shrank easier/harder positive/negative positively/negatively internal/external inside/outside
    directly/indirectly voluntary/involuntary conscious/unconscious majority/minority stimulates/inhibits
    stimulate/inhibit encouraged/discouraged encourages/discourages accepted/rejected gains/loses better/worse
    more/less
"""
_OPPOSITES = {one: other for pair in _PAIRS.split() for one, other in (pair.split("/"), pair.split("/")[::-1])}
_OPPOSITES |= {
    "reduce": "increase",
    "reduces": "increases",
    "reduced": "increased",
    "fewer": "more",
    "greater": "smaller",
}
# "More" turns round only before an adjective that ends its phrase or is followed by "to" or "than".
_MORE = re.compile(
    r"(?:is|are|was|were|be|becomes?|became) (?:\w+ly |much |far )?(?:more|less) \w+(?: to | than |[.,])"
)
# What may rise may also fall, and a denial or a comparison of two would turn round twice.
_OPEN = re.compile(r"\b(?:may|might|can|could|sometimes|some|not|no|never|or|whether|without|if)\b|n[’']t", re.I)


def opposite(statement: str) -> tuple[str, str, str] | None:
    """The opposite statement, the word that was turned and the word in its place. None unless just one can turn."""
    found = [match for match in re.finditer(r"(?<![\w-])[a-z]+(?![\w-])", statement) if match[0] in _OPPOSITES]
    if len(found) != 1 or _OPEN.search(statement):
        return None
    match, word = found[0], found[0][0]
    if word in ("more", "less") and not _MORE.search(statement):
        return None
    before, other = statement[: match.start()], _OPPOSITES[word]
    before = re.sub(r"\b([Aa])n? $", r"\1n " if other[0] in "aeiou" else r"\1 ", before)
    return before + other + statement[match.end() :], word, other
