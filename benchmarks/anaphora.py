"""Score the resolver against GUM's coreference, on our own parse.

    uv run --extra stanza python benchmarks/anaphora.py GUM_FOLDER [GENRE...]

An anaphor is a subject that is "it", "they", "he", "she", or a noun with "this" or "these". It is right when the
resolver's antecedent heads a mention of the same entity. GUM has no key terms, so any noun may be the antecedent.
"""

import sys
from pathlib import Path

from gum import paragraphs

from askmap.extraction.anaphora import is_anaphor, resolve
from askmap.extraction.syntax import SUBJECTS
from askmap.models import Models


def main(folder: str, *genres: str) -> None:
    items = [item for genre in genres or ["textbook"] for item in paragraphs(Path(folder), genre)]
    total, verdicts = 0, []
    for item, sentences in zip(items, Models().parse([item.text for item in items]), strict=True):
        entities = {
            word: item.entities.get(start + word.start, set()) for start, parse in sentences for word in parse.words
        }
        known, previous = {}, None
        for _, parse in sentences:
            for word in parse.words:
                if word.dep in SUBJECTS and is_anaphor(word):
                    total += 1
                    if found := resolve(word, parse, previous, known):
                        known[word] = known.get(found, found)
                        verdicts.append(bool(entities[word] & entities[known[word]]))
            previous = parse
    print(f"{total} anaphors, {len(verdicts)} resolved ({len(verdicts) / total:.0%})")
    print(f"{sum(verdicts)} right ({sum(verdicts) / len(verdicts):.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
