"""The spaCy parser: finding or fetching its model, and parsing paragraphs into sentences."""

import importlib.util
import json
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from importlib.metadata import entry_points
from itertools import batched
from pathlib import Path
from typing import Any

from askmap.core.errors import ModelError
from askmap.core.ids import digest
from askmap.core.lazy import hiding
from askmap.core.parse import Parse, Row
from askmap.core.process import is_ours
from askmap.models.batches import Tick
from askmap.models.cores import on_each_core
from askmap.models.folders import ensure_folder

log = logging.getLogger(__name__)

DEFAULT_PARSER = "en_core_web_md"
_FETCHABLE = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg", "en_core_web_trf")
BATCH = 32
_CLOSERS = frozenset("”’\"')]")

Parsed = list[tuple[int, int, list[Row]]]
"""A paragraph's sentences: where each starts and ends, and its words."""


def locate_parser(name: str) -> Path:
    """The model's folder: the one named, an installed copy, or one fetched from conda-forge."""
    if Path(name).is_dir():
        root = Path(name)
    elif name.isidentifier() and (spec := importlib.util.find_spec(name)) and spec.origin:
        root = Path(spec.origin).parent
    elif name in _FETCHABLE:
        root = ensure_folder(f"parser-{name}-3.8", lambda target: _fetch(name, target)) / "site-packages" / name
    else:
        raise ModelError(
            f"There is no parser {name!r}. Name an installed spaCy model, its folder, "
            f"or one of {', '.join(_FETCHABLE)}."
        )
    for folder in (root, *sorted(root.glob("*/"))):
        if (folder / "config.cfg").is_file() and (folder / "meta.json").is_file():
            return folder
    raise ModelError(f"{root} holds no spaCy model. Name an English spaCy pipeline, or leave out --parser.")


def parser_revision(folder: Path) -> str:
    return "parser-" + digest(json.loads((folder / "meta.json").read_bytes()))


def _fetch(name: str, target: Path) -> None:
    import asyncio

    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        gateway = rattler.Gateway(cache_dir=target / "index")
        found = await gateway.query(["conda-forge"], ["noarch"], [f"spacy-model-{name} 3.8.*"], recursive=False)
        record = max((record for records in found for record in records), key=lambda record: record.version)
        log.warning("Downloading the parser, %s (%d MB). This happens once.", name, (record.size or 0) / 1e6)
        await download_and_extract(rattler.Client(), record.url, target, record.sha256)

    try:
        # In a thread of its own, because a notebook already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, fetch()).result()
    except Exception as error:  # rattler's errors share no base class.
        raise ModelError(
            f"Cannot download the parser {name!r} from conda-forge: {error}. "
            "Check the connection and the free disk space, and run again."
        ) from error


class Parser:
    def __init__(self, folder: Path) -> None:
        # spaCy imports torch if it can, for seconds and half a gigabyte, though only its plug-ins use it.
        with hiding("torch") if is_ours() and not entry_points(group="spacy_factories") else nullcontext():
            import spacy

        # The default model lists the 700,000 words of its vectors, which it finds by their hashes alone.
        unused = ["strings"] if folder.name.startswith(DEFAULT_PARSER) else []
        try:
            self._nlp = spacy.load(folder, exclude=["ner", *unused])
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Cannot load the parser in {folder}: {str(error).partition(chr(10))[0]} "
                "Install what it needs, or leave out --parser."
            ) from error
        if self._nlp.lang != "en" or not self._nlp.has_pipe("parser"):
            raise ModelError(f"{folder} is not an English parser. Name one, or leave out --parser.")
        _multiply_with_numpy(self._nlp)

    def parse(self, paragraphs: Sequence[str], tick: Tick) -> list[Parsed]:
        tick(0, len(paragraphs))
        docs = (_limit_sentence_starts(self._nlp.make_doc(text)) for text in paragraphs)
        parsed: list[Parsed] = []
        # Most of the time goes into matrix products, during which other threads can run.
        with closing(on_each_core(self._parse_batch, batched(docs, BATCH, strict=False))) as results:
            for batch in results:
                parsed += batch
                tick(len(parsed), len(paragraphs))
        return parsed

    def _parse_batch(self, docs: Sequence[Any]) -> list[Parsed]:
        return [[(span.start_char, span.end_char, _rows(span)) for span in doc.sents] for doc in self._nlp.pipe(docs)]

    def parse_words(self, sentences: Sequence[list[str]]) -> list[Parse]:
        """Parse sentences that are already cut into words, as a treebank's are."""
        from spacy.tokens import Doc

        docs = (Doc(self._nlp.vocab, words, sent_starts=[True, *[False] * (len(words) - 1)]) for words in sentences)
        return [Parse(doc.text, _rows(doc[:])) for doc in self._nlp.pipe(docs, batch_size=128)]


def _multiply_with_numpy(nlp: Any) -> None:
    """Its matrix products halve the time of a parse, against those that spaCy brings."""
    from thinc.api import Model, NumpyOps

    ops = NumpyOps(use_blis=False)
    for model in (getattr(pipe, "model", None) for _, pipe in nlp.pipeline):
        for layer in model.walk() if isinstance(model, Model) else ():
            layer.ops = ops if isinstance(layer.ops, NumpyOps) else layer.ops


def _limit_sentence_starts(doc: Any) -> Any:
    """Let a sentence start only after a full stop. After an abbreviation's, the parser decides."""
    last = ""
    for token in doc:
        closes = token.text in _CLOSERS and token.i and not doc[token.i - 1].whitespace_
        if token.i:
            if closes or not last.endswith((".", "?", "!")) or token.is_lower or token.text in ",;:.":
                token.is_sent_start = False
            elif last in (".", "?", "!") and doc[token.i - 1].whitespace_ and not token.like_num:
                token.is_sent_start = True
        if not closes:
            last = token.text
    return doc


def _rows(span: Any) -> list[Row]:
    first, offset = span.start, span.start_char
    return [
        (word.text, word.idx - offset, word.lemma_.lower(), word.tag_, word.dep_, word.head.i - first) for word in span
    ]
