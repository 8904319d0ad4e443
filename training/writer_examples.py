"""Turn the project's examples and the public sets into inputs and targets for `train_writer.py`.

    uv run python training/writer_examples.py SQUAD.jsonl.gz FAIRYTALEQA.jsonl.gz MAP... -o examples.jsonl

`picker_examples.py` says which maps.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import sources

from askmap.core.ids import digest
from askmap.core.text import indefinite, share, stems
from askmap.generation.checks.vocabulary import ASKING_WORDS, bare_verbs
from askmap.models.prompts import VERDICT_WORDS, leading_up, prompt

Example = tuple[str, str, str]
"""A task, its input and its target."""
HELD_OUT, WORDS_ADDED = 80, 2


def example(task, target: str, **fields: str) -> Example:
    return task, prompt(task, **fields), target


def asking(question: str, answer: str, text: str, heading: str, before: list[str], leans: bool) -> Iterator[Example]:
    """Nothing, if the question needs words that the writer is not shown: it would learn to make them up."""
    added = stems(question) - stems(f"{text} {heading}") - ASKING_WORDS - bare_verbs(text)
    context = " ".join([heading, *leading_up(before)]) if leans or added & stems(" ".join(before)) else heading
    if len(added - stems(context)) <= WORDS_ADDED:
        yield example("ask", question, answer=answer, text=text, context=context)


def of_books(maps: list[Path]) -> Iterator[Example]:
    for sentence in sources.asked_of(maps):
        for item in sentence.questions:
            answer, leans = sentence.claim[slice(*item["key"])], not sentence.stands_alone
            yield from asking(item["question"], answer, sentence.claim, sentence.heading, sentence.before, leans)


def of_passages() -> Iterator[Example]:
    for passage in sources.passages():
        for item in passage["questions"]:
            *before, text = passage["sentences"][: item["sentence"] + 1]
            yield from asking(item["question"], item["answer"], text, f"{passage['title']}.", before, "leaning" in item)


def of_glossary(rng: random.Random) -> Iterator[Example]:
    """The templates' own slips: the wrong tense, number or article, and a definition dropped into a frame."""
    for entry in sources.records(sources.DATA / "writer" / "glossary.jsonl"):
        term, meaning, context = entry["term"], entry["definition"], f"{entry['title']}."
        plain = re.search(rf"\b(is|are|was|were) ((?:an? |the )?{re.escape(term)})\?", entry["for_meaning"])
        verb = plain[1] if plain and rng.random() < 0.7 else rng.choice(["is", "are", "was", "were"])
        phrase = plain[2] if plain and rng.random() < 0.7 else rng.choice([term, f"the {term}", indefinite(term)])
        template = f"What {verb} {phrase}?" if rng.random() < 0.8 else f"What does the term “{term}” mean?"
        yield example("rewrite", entry["for_meaning"], answer=meaning, question=template, context=context)
        if entry["for_term"]:
            frames = [
                "What is the term for {}?",
                "What name was given to {}?",
                "What term matches the definition “{}”?",
            ]
            template = rng.choices(frames, [2, 3 * term[0].isupper(), 1])[0].format(meaning)
            yield example("rewrite", entry["for_term"], answer=term, question=template, context=context)


def of_rewrites() -> Iterator[Example]:
    for item in sources.records(sources.DATA / "writer" / "rewrites.jsonl"):
        fields = {"answer": item["answer"], "question": item["template"], "context": f"{item['subject']}."}
        yield example("rewrite", item["question"], **fields)


def of_claims() -> Iterator[Example]:
    for item in sources.records(sources.DATA / "writer" / "claims.jsonl"):
        for claim in item["claims"]:
            yield example("verify", VERDICT_WORDS[claim["verdict"]], text=item["text"], claim=claim["statement"])


def faithful(public: Iterable[tuple[str, str, str]], *, least: float) -> Iterator[Example]:
    """Only the questions that assume nothing beyond their sentence, and keep this much of it."""
    for sentence, answer, question in public:
        rest = stems(sentence) - stems(answer)
        if (
            re.fullmatch(r"(Wh|How)[^?]{30,}\w\?", question)
            and not re.search(r"\b(this|these|he|she|they|it)\b|  ", question)
            and stems(question) <= rest
            and share(rest, stems(question)) >= least
        ):
            yield example("ask", question, answer=answer, text=sentence, context="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("squad", type=Path)
    parser.add_argument("fairytaleqa", type=Path)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    sets = {
        "books": of_books(options.maps),
        "passages": of_passages(),
        "glossary": of_glossary(random.Random(0)),
        "rewrites": of_rewrites(),
        "claims": of_claims(),
        "squad": faithful(sources.squad(options.squad), least=0.45),
        "fairytaleqa": faithful(sources.fairytale_reasons(options.fairytaleqa), least=0.2),
    }
    lines = [
        {"set": name, "task": task, "input": text, "target": target, "held_out": int(digest(text), 16) % HELD_OUT == 0}
        for name, examples in sets.items()
        for task, text, target in examples
    ]
    options.output.write_text("".join(json.dumps(line) + "\n" for line in lines))
    print(Counter(line["set"] for line in lines))


if __name__ == "__main__":
    main()
