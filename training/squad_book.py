"""Make a Markdown book of SQuAD's articles on history, society and technology, for the ranker to learn from.

uv run python training/squad_book.py SQUAD.jsonl.gz squad.md
"""

import sys
from itertools import groupby
from pathlib import Path

import sources

ARTICLES = """
    1973_oil_crisis Apollo_program Black_Death Civil_disobedience Economic_inequality European_Union_law Force
    French_and_Indian_War Genghis_Khan Geology Huguenot Imperialism Islamism Kenya Martin_Luther Normans
    Packet_switching Steam_engine Yuan_dynasty
"""

if __name__ == "__main__":
    paragraphs = [item for item in sources.records(Path(sys.argv[1])) if item["title"] in ARTICLES.split()]
    chapters = (
        f"## {number} {title.replace('_', ' ')}\n\n" + "\n\n".join(" ".join(item["context"].split()) for item in items)
        for number, (title, items) in enumerate(groupby(paragraphs, lambda item: item["title"]), 1)
    )
    Path(sys.argv[2]).write_text("# Readings\n\n" + "\n\n".join(chapters) + "\n", encoding="utf-8")
