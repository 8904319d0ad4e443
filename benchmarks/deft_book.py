"""Write the DEFT corpus's passages (Spala et al. 2019) on some subjects as a book, with their terms in bold.

    uv run python benchmarks/deft_book.py TRAIN.jsonl.gz SUBJECT... > BOOK.md

It gives causal facts from books that no rule was written for. Each sentence is a paragraph, as the corpus has gaps.
"""

import gzip
import json
import sys


def in_markdown(row: dict) -> str:
    text, position = "", row["start"][0]
    marked = [tag.endswith("-Term") and "Ordered" not in tag and "Referential" not in tag for tag in row["tags"]]
    for index, (token, start, end) in enumerate(zip(row["tokens"], row["start"], row["end"], strict=True)):
        opens = marked[index] and not (index and marked[index - 1])
        closes = marked[index] and not any(marked[index + 1 : index + 2])
        text += " " * (start > position) + "**" * opens + token + "**" * closes
        position = end
    return text


def main(path: str, *subjects: str) -> None:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    for subject in subjects:
        sentences = dict.fromkeys(in_markdown(row) for row in rows if row["subject"] == subject)
        print(f"# {subject}", *sentences, sep="\n\n", end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
