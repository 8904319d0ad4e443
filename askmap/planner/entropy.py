"""Log-entropy (Dumais 1991): a word is informative where it is frequent, if few other sections use it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

from askmap.core.records import Sentence
from askmap.core.text import stem_list, stems


class LogEntropy:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        sections = set()
        for sentence in sentences:
            sections.add(sentence.section)
            for stem in stem_list(sentence.plain):
                self._counts[stem][sentence.section] += 1
        self._most = log(len(sections) + 1)

    def weight(self, phrase: str, section: str) -> float:
        """The weight of the phrase's most informative word, in a numbered section."""
        return max((self._of_stem(stem, section) for stem in stems(phrase)), default=0.0)

    def _of_stem(self, stem: str, section: str) -> float:
        counts = self._counts.get(stem)
        if not counts:
            return 0.0
        total = counts.total()
        entropy = -sum(count / total * log(count / total) for count in counts.values())
        return log(1 + counts[section]) * (1 - entropy / self._most)
