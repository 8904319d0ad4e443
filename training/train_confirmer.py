"""Train the confirmer: a LoRA adapter and a head on the answerer's encoder.

    uv run --group training python training/train_confirmer.py MAP... -o askmap/models/confirmer-adapter.safetensors

`labelled.py` says which maps. The head's outputs are those of `askmap.models.judge.Confirmation`.
"""

import random
from collections.abc import Iterator

import sources
from opinions import Example, learn, parse_options

from askmap import api
from askmap.core.ids import digest
from askmap.models.prompts import as_guiding, as_serving


def of_questions(built: api.ConceptMap, labels: list[dict]) -> Iterator[Example]:
    for label, passage in sources.with_passages(labels, built):
        pair, title = (
            (label["question"], " ".join(item.plain for item in passage)),
            built.book.section[passage[0].section].title,
        )
        pair = as_guiding(label["role"], pair[0], title, pair[1]) if "role" in label else pair
        yield Example(pair, [label["answers"], label.get("usable"), None], digest(title))


def of_objectives(built: api.ConceptMap, rng: random.Random) -> Iterator[Example]:
    """Of the objectives that a question does not suit, which are most, one in three.

    A third of the questions on a sentence come as that sentence, as it is judged before its question is written.
    """
    for question, suits in sources.suited(built):
        place, text = question.evidence[0].section, question.question
        if question.kind != "definition" and rng.random() < 1 / 3:
            text = built.sentence_at[question.evidence[0]].claim
        for objective, verdict in suits.items():
            if verdict or rng.random() < 1 / 3:
                pair = as_serving(text, question.answer, built.book.section[place].title, objective)
                yield Example(pair, [None, None, verdict], digest(built.book.section[built.book.home(place)].title))


def examples(maps: list[api.ConceptMap]) -> list[Example]:
    rng, labels = random.Random(0), sources.records(sources.DATA / "guide" / "labels.jsonl")
    return [item for built in maps for item in (*of_questions(built, labels), *of_objectives(built, rng))]


if __name__ == "__main__":
    options = parse_options(__doc__)
    learn(examples(list(map(api.load, options.maps))), options)
