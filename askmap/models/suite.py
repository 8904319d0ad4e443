"""All the models behind one object, each loaded on first use and read through the map's cache."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from math import exp
from pathlib import Path
from typing import Any, get_args

import numpy as np

from askmap.core.cache import Cache
from askmap.core.errors import ModelError, RequestError
from askmap.core.parse import Parse
from askmap.core.process import is_ours
from askmap.core.progress import Progress, silent
from askmap.models import devices
from askmap.models.answerer import Answerer, Found
from askmap.models.cores import workers
from askmap.models.devices import Device, GpuError
from askmap.models.embedder import Embedder
from askmap.models.encoder import Vectors
from askmap.models.fetch import checkpoint
from askmap.models.hub import Job
from askmap.models.inferrer import Inference, Inferrer
from askmap.models.judge import Confirmation, Judge
from askmap.models.labeller import Labeller, labeller_revision
from askmap.models.loader import Loader
from askmap.models.parser import DEFAULT_PARSER, Parsed, Parser, locate_parser, parser_revision
from askmap.models.parser_process import ParserProcess
from askmap.models.prompts import VERDICT_WORDS, Verdict, prompt
from askmap.models.stanza_parser import StanzaParser, stanza_revision
from askmap.models.writer import Guide, Writer

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class ModelNames:
    """Models to use in place of the defaults, each by name or by folder, and the device to run them on."""

    parser: str | None = None
    writer: str | None = None
    answerer: str | None = None
    embedder: str | None = None
    device: Device = "auto"

    def __post_init__(self) -> None:
        if self.device not in get_args(Device):
            raise RequestError(f"There is no device {self.device!r}. Choose auto, cpu or cuda.")


class Models:
    def __init__(
        self, names: ModelNames | None = None, cache: Cache | None = None, progress: Progress = silent
    ) -> None:
        self._names = names or ModelNames()
        self.cache = cache or Cache()
        self._progress = progress
        self._inferring, self._can_infer = threading.Lock(), True
        jobs: tuple[Job, ...] = ("writer", "answerer", "embedder")
        self._loader = Loader(self._names.device, {job: checkpoint(job, getattr(self._names, job)) for job in jobs})
        self._load = self._loader.load
        self._parser_process: ParserProcess | None = None

    def check_device(self) -> None:
        """Fail now if `cuda` cannot be had, and not at the first model that needs it."""
        if self._names.device == "cuda":
            devices.find_gpu()

    @contextmanager
    def parser_ahead(self) -> Iterator[None]:
        """Start loading the parser now, if there is a spare core for it."""
        if not is_ours() or workers() < 2 or self._names.parser == "stanza":
            yield
            return
        try:
            with closing(ParserProcess(self._parser_folder)) as self._parser_process:
                yield
        finally:
            self._parser_process = None

    def parse(self, paragraphs: Sequence[str], stage: str = "Parsing") -> Iterator[list[tuple[int, Parse]]]:
        """For each paragraph, its sentences with their offsets."""
        self.check_device()
        tick = partial(self._progress, stage)

        def compute(new: list[str]) -> list[Parsed]:
            return (self._parser_process and self._parser_process.parse(new, tick)) or self._parser.parse(new, tick)

        parsed = self.cache.through(self._parser_revision, paragraphs, compute)
        for text, sentences in zip(paragraphs, parsed, strict=True):
            yield [(start, Parse(text[start:end], rows)) for start, end, rows in sentences]

    def label(self, parses: Sequence[Parse], stage: str = "Labelling roles") -> None:
        """Give each predicate of these sentences its sense and its arguments."""
        tick = partial(self._progress, stage)
        revision = self._parser_revision + labeller_revision()
        # The same text can be cut into words in two ways, by its paragraph.
        keys = ["\n".join(word.text for word in parse.words) for parse in parses]
        by_key = dict(zip(keys, parses, strict=True))
        labelled = self._loader.through(
            self.cache,
            revision,
            keys,
            lambda new: self._load("labeller", Labeller).label([by_key[key] for key in new], tick),
        )
        for parse, frames in zip(parses, labelled, strict=True):
            parse.add_frames(frames)

    def write(self, prompts: Sequence[str], *, stage: str) -> list[tuple[str, float]]:
        """For each prompt: what the writer makes of it, and its mean log probability a token."""
        tick = partial(self._progress, stage)
        return self._run("writer", prompts, lambda new: self._load("writer", Writer).write(new, tick))

    def guide(self, prompts: Sequence[str], *, stage: str) -> list[tuple[str, float]]:
        """The same, from the guide."""
        tick = partial(self._progress, stage)
        return self._run("guide", prompts, lambda new: self._load("guide", Guide).write(new, tick))

    def guide_in_ways(self, prompts: Sequence[str]) -> list[list[tuple[str, float]]]:
        """For each prompt, the guide's likeliest few."""
        tick = partial(self._progress, "Writing guiding questions")
        return self._run("guide", prompts, lambda new: self._load("guide", Guide).write_in_ways(new, tick), " in ways")

    def confirm(self, requests: Sequence[tuple[str, str]]) -> list[Confirmation]:
        """For each question and passage: what the confirmer makes of them."""
        tick = partial(self._progress, "Confirming answers")
        odds = self._run("confirmer", requests, lambda new: self._load("confirmer", Judge).judge(new, tick))
        return [Confirmation(*(1 / (1 + exp(-value)) for value in pair)) for pair in odds]

    def verify(self, requests: Sequence[tuple[str, str]], *, stage: str) -> list[Verdict]:
        """For each text and claim: whether the text says so, rules it out or is silent."""
        replies = self.write([prompt("verify", text=text, claim=claim) for text, claim in requests], stage=stage)
        verdicts = {word: verdict for verdict, word in VERDICT_WORDS.items()}
        return [verdicts.get(reply.lower(), "unsaid") for reply, _ in replies]

    def infer(self, requests: Sequence[tuple[str, str]]) -> list[Inference] | None:
        """For each text and claim: whether the claim follows. None where the inferrer cannot be fetched."""
        # Each learner has a thread. They take turns, so that memory is bounded and a failed download is tried once.
        with self._inferring:
            if not self._can_infer:
                return None
            try:
                odds = self._run("inferrer", requests, lambda new: self._load("inferrer", Inferrer).infer(new))
            except GpuError:
                raise
            except ModelError as error:
                log.warning("%s Until then, the learner judges answers that are in their own words.", error)
                self._can_infer = False
                return None
        return [Inference(*pair) for pair in odds]

    def pick_keys(self, requests: Sequence[tuple[str, str]]) -> list[list[Found]]:
        """For each title and sentence: the short key and the open key, each with the chance that it is worth it."""
        tick = partial(self._progress, "Picking keys")
        return self._run("picker", requests, lambda new: self._load("picker", Answerer).spans(new, tick))

    def answer(self, requests: Sequence[tuple[str, str]], *, stage: str) -> list[tuple[str, float]]:
        """For each question and passage: the best span, and the probability that there is an answer."""
        tick = partial(self._progress, stage)
        return self._run("answerer", requests, lambda new: self._load("answerer", Answerer).answer(new, tick))

    def judge(self, requests: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each question and its context: the log odds that a teacher would use it, and that its key is right."""
        tick = partial(self._progress, "Judging questions")
        return self._run("judge", requests, lambda new: self._load("judge", Judge).judge(new, tick))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""
        if not texts:
            return np.zeros((0, 1), np.float32)
        tick = partial(self._progress, "Comparing meanings")
        rows = self._run("embedder", texts, lambda new: self._load("embedder", Embedder).embed(new, tick))
        vectors = np.array(rows, np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @property
    def extraction_revision(self) -> str:
        """Changes with any model that a build uses, but not with the device: a cluster's may differ from ours."""
        return self._parser_revision + labeller_revision() + self._loader.checkpoint("embedder").revision

    @cached_property
    def _parser_folder(self) -> Path:
        return locate_parser(self._names.parser or DEFAULT_PARSER)

    @cached_property
    def _parser_revision(self) -> str:
        return stanza_revision() if self._names.parser == "stanza" else parser_revision(self._parser_folder)

    @cached_property
    def _parser(self) -> Parser | StanzaParser:
        return StanzaParser() if self._names.parser == "stanza" else Parser(self._parser_folder)

    def _run[Item: (str, tuple[str, str])](
        self, job: Job, items: Sequence[Item], compute: Callable[[list[Item]], Sequence[Any]], variant: str = ""
    ) -> list[Any]:
        return self._loader.through(self.cache, self._loader.checkpoint(job).revision + variant, items, compute)
