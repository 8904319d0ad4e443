"""Read the project's examples and the public sets."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from askmap import api
from askmap.core.ids import digest
from askmap.generation.passages import Passages

DATA = Path(__file__).parent.parent / "data"


def records(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def passages() -> list[dict]:
    return [passage for path in sorted((DATA / "writer" / "passages").glob("*.jsonl")) for passage in records(path)]


@dataclass(frozen=True)
class Asked:
    """A sentence of a book, with what data/writer/books.jsonl asks about it, which may be nothing."""

    claim: str
    title: str
    heading: str
    before: list[str]
    stands_alone: bool
    questions: list[dict]


def asked_of(maps: list[Path]) -> Iterator[Asked]:
    questions = {item["sentence"]: item["questions"] for item in records(DATA / "writer" / "books.jsonl")}
    for built in map(api.load, maps):
        around = Passages(built)
        for sentence in built.sentences:
            if sentence.claim and (found := questions.pop(digest(sentence.claim), None)) is not None:
                title, heading = built.book.section[sentence.subsection].title, around.heading(sentence.evidence)
                before = [item.plain for item in around.before(sentence.evidence)]
                yield Asked(sentence.claim, title, heading, before, bool(sentence.statement), found)


def suited(built: api.ConceptMap) -> Iterator[tuple[api.Question, dict[str, bool]]]:
    """The questions that data/objectives.jsonl labels, and whether each suits each objective of its section."""
    asked = {item["sentence"]: item["questions"] for item in records(DATA / "writer" / "books.jsonl")}
    sentences = {digest(item.claim): item for item in reversed(built.sentences) if item.claim}
    objectives = {digest(item.text): item.text for item in built.objectives.values()}
    for label in records(DATA / "objectives.jsonl"):
        if not label["objectives"].keys() <= objectives.keys():
            continue
        suits = {objectives[id]: verdict for id, verdict in label["objectives"].items()}
        if sentence := sentences.get(label.get("sentence")):
            item = asked[label["sentence"]][label["question"]]
            wording = item["question"], sentence.claim[slice(*item["key"])]
            yield (
                api.Question("", "short-answer", *wording, evidence=(sentence.evidence,), terms=sentence.terms),
                suits,
            )
        for fact in built.definitions.get(label.get("term"), [])[:1]:
            wording = f"What is {fact.start}?", fact.end
            yield api.Question("", "definition", *wording, evidence=fact.evidence, terms=(fact.start,)), suits


def topics(built: api.ConceptMap) -> dict[str, str]:
    """The titles and objectives that data/guide names by their digests."""
    texts = ["", *(item.title for item in built.book.sections), *(item.text for item in built.objectives.values())]
    return {digest(text): text for text in texts}


def with_passages(items: list[dict], built: api.ConceptMap) -> Iterator[tuple[dict, list[api.Sentence]]]:
    """Those whose passage this map has."""
    sentences = {digest(sentence.plain): sentence for sentence in reversed(built.sentences)}
    for item in items:
        if all(id in sentences for id in item["passage"]):
            yield item, [sentences[id] for id in item["passage"]]


def split(paragraph: str) -> list[str]:
    return re.split(r"(?<=[a-z)\d][.]) (?=[A-Z])", " ".join(paragraph.split()))


def _in_one_sentence(paragraph: str, answer: str, question: str) -> Iterator[tuple[str, str, str]]:
    holders = [sentence for sentence in split(paragraph) if answer in sentence]
    if len(holders) == 1 and len(holders[0].split()) <= 45:
        yield holders[0], answer, question.strip()


def squad(path: Path) -> Iterator[tuple[str, str, str]]:
    """Sentences, each with an answer and its question. A line is {"context", "qas": [{"question", "answers"}]}."""
    for paragraph in records(path):
        for item in paragraph["qas"]:
            yield from _in_one_sentence(paragraph["context"], item["answers"][0], item["question"])


def fairytale_reasons(path: Path) -> Iterator[tuple[str, str, str]]:
    """The same for FairytaleQA's why-questions. A line is {"sections", "questions"}, with its CSV's columns."""
    for story in records(path):
        sections = {section["section"]: section["text"] for section in story["sections"]}
        for item in story["questions"]:
            if item["question"].startswith("Why") and item["cor_section"] in sections:
                text, answer = sections[item["cor_section"]], item["answer1"].rstrip(".")
                yield from _in_one_sentence(text, answer, item["question"])
