"""All the models behind one object, each loaded on first use and read through the map's cache."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import exp
from pathlib import Path

import numpy as np

from askmap.core.cache import Cache
from askmap.core.errors import ModelError
from askmap.core.parse import Parse
from askmap.core.progress import Progress, silent
from askmap.models.answerer import Answerer, Found
from askmap.models.embedder import Embedder
from askmap.models.encoder import Vectors
from askmap.models.fetch import DEFAULTS, Job, checkpoint
from askmap.models.inferrer import Inference, Inferrer
from askmap.models.judge import Confirmation, Judge
from askmap.models.labeller import Labeller, labeller_revision
from askmap.models.parser import DEFAULT_PARSER, Parser, locate_parser, parser_revision
from askmap.models.prompts import VERDICT_WORDS, Verdict, prompt
from askmap.models.stanza_parser import StanzaParser, stanza_revision
from askmap.models.writer import Guide, Writer

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class ModelNames:
    """Models to use in place of the defaults, each by name or by folder."""

    parser: str | None = None
    writer: str | None = None
    answerer: str | None = None
    embedder: str | None = None


class Models:
    def __init__(
        self, names: ModelNames | None = None, cache: Cache | None = None, progress: Progress = silent
    ) -> None:
        self._names = names or ModelNames()
        self.cache = cache or Cache()
        self._progress = progress
        self._inferring = threading.Lock()
        jobs: tuple[Job, ...] = ("writer", "answerer", "embedder")
        self._checkpoints = {job: checkpoint(job, getattr(self._names, job)) for job in jobs}

    def parse(self, paragraphs: Sequence[str], stage: str = "Parsing") -> Iterator[list[tuple[int, Parse]]]:
        """For each paragraph, its sentences with their offsets."""
        tick = partial(self._progress, stage)
        parsed = self.cache.through(self._parser_revision, paragraphs, lambda new: self._parser.parse(new, tick))
        for text, sentences in zip(paragraphs, parsed, strict=True):
            yield [(start, Parse(text[start:end], rows)) for start, end, rows in sentences]

    def label(self, parses: Sequence[Parse], stage: str = "Labelling roles") -> None:
        """Give each predicate of these sentences its sense and its arguments."""
        tick = partial(self._progress, stage)
        revision = self._parser_revision + labeller_revision()
        # The same text can be cut into words in two ways, by its paragraph.
        keys = ["\n".join(word.text for word in parse.words) for parse in parses]
        by_key = dict(zip(keys, parses, strict=True))
        labelled = self.cache.through(
            revision, keys, lambda new: self._labeller.label([by_key[key] for key in new], tick)
        )
        for parse, frames in zip(parses, labelled, strict=True):
            parse.add_frames(frames)

    def write(self, prompts: Sequence[str], *, stage: str) -> list[tuple[str, float]]:
        """For each prompt: what the writer makes of it, and its mean log probability a token."""
        tick = partial(self._progress, stage)
        revision = self._checkpoints["writer"].revision
        return self.cache.through(revision, prompts, lambda new: self._writer.write(new, tick))

    def guide(self, prompts: Sequence[str], *, stage: str) -> list[tuple[str, float]]:
        """The same, from the guide."""
        tick = partial(self._progress, stage)
        return self.cache.through(DEFAULTS["guide"].revision, prompts, lambda new: self._guide.write(new, tick))

    def guide_in_ways(self, prompts: Sequence[str]) -> list[list[tuple[str, float]]]:
        """For each prompt, the guide's likeliest few."""
        tick, revision = partial(self._progress, "Writing guiding questions"), f"{DEFAULTS['guide'].revision} in ways"
        return self.cache.through(revision, prompts, lambda new: self._guide.write_in_ways(new, tick))

    def confirm(self, requests: Sequence[tuple[str, str]]) -> list[Confirmation]:
        """For each question and passage: what the confirmer makes of them."""
        tick, revision = partial(self._progress, "Confirming answers"), DEFAULTS["confirmer"].revision
        odds = self.cache.through(revision, requests, lambda new: self._confirmer.judge(new, tick))
        return [Confirmation(*(1 / (1 + exp(-value)) for value in pair)) for pair in odds]

    def verify(self, requests: Sequence[tuple[str, str]], *, stage: str) -> list[Verdict]:
        """For each text and claim: whether the text says so, rules it out or is silent."""
        replies = self.write([prompt("verify", text=text, claim=claim) for text, claim in requests], stage=stage)
        verdicts = {word: verdict for verdict, word in VERDICT_WORDS.items()}
        return [verdicts.get(reply.lower(), "unsaid") for reply, _ in replies]

    def infer(self, requests: Sequence[tuple[str, str]]) -> list[Inference] | None:
        """For each text and claim: whether the claim follows. None where the inferrer cannot be fetched."""
        # Each learner has a thread, and two must not each load a model of this size.
        with self._inferring:
            inferrer = self._inferrer
        if inferrer is None:
            return None
        return [
            Inference(*odds) for odds in self.cache.through(DEFAULTS["inferrer"].revision, requests, inferrer.infer)
        ]

    def pick_keys(self, requests: Sequence[tuple[str, str]]) -> list[list[Found]]:
        """For each title and sentence: the short key and the open key, each with the chance that it is worth it."""
        tick = partial(self._progress, "Picking keys")
        return self.cache.through(DEFAULTS["picker"].revision, requests, lambda new: self._picker.spans(new, tick))

    def answer(self, requests: Sequence[tuple[str, str]], *, stage: str) -> list[tuple[str, float]]:
        """For each question and passage: the best span, and the probability that there is an answer."""
        tick = partial(self._progress, stage)
        revision = self._checkpoints["answerer"].revision
        return self.cache.through(revision, requests, lambda new: self._answerer.answer(new, tick))

    def judge(self, requests: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each question and its context: the log odds that a teacher would use it, and that its key is right."""
        tick = partial(self._progress, "Judging questions")
        return self.cache.through(DEFAULTS["judge"].revision, requests, lambda new: self._judge.judge(new, tick))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""
        if not texts:
            return np.zeros((0, 1), np.float32)
        tick = partial(self._progress, "Comparing meanings")
        revision = self._checkpoints["embedder"].revision
        rows = self.cache.through(revision, texts, lambda new: self._embedder.embed(new, tick))
        vectors = np.array(rows, np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @property
    def extraction_revision(self) -> str:
        """Changes with any model that a build uses."""
        return self._parser_revision + labeller_revision() + self._checkpoints["embedder"].revision

    @cached_property
    def _parser_folder(self) -> Path:
        return locate_parser(self._names.parser or DEFAULT_PARSER)

    @cached_property
    def _parser_revision(self) -> str:
        return stanza_revision() if self._names.parser == "stanza" else parser_revision(self._parser_folder)

    @cached_property
    def _parser(self) -> Parser | StanzaParser:
        return StanzaParser() if self._names.parser == "stanza" else Parser(self._parser_folder)

    @cached_property
    def _labeller(self) -> Labeller:
        return Labeller(DEFAULTS["labeller"].converted())

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self._checkpoints["writer"].converted())

    @cached_property
    def _guide(self) -> Guide:
        return Guide(DEFAULTS["guide"].converted())

    @cached_property
    def _confirmer(self) -> Judge:
        return Judge(DEFAULTS["confirmer"].converted())

    @cached_property
    def _answerer(self) -> Answerer:
        return Answerer(self._checkpoints["answerer"].converted())

    @cached_property
    def _judge(self) -> Judge:
        return Judge(DEFAULTS["judge"].converted())

    @cached_property
    def _inferrer(self) -> Inferrer | None:
        try:
            return Inferrer(DEFAULTS["inferrer"].copied())
        except ModelError as error:
            log.warning("%s Until then, the learner judges answers that are in their own words.", error)
            return None

    @cached_property
    def _picker(self) -> Answerer:
        return Answerer(DEFAULTS["picker"].converted())

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._checkpoints["embedder"].converted())
