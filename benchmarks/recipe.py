"""The usual recipe: how open question generators call their models. It needs only torch and transformers."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoModelForSeq2SeqLM, AutoTokenizer

from askmap.models.writer import MAX_QUESTION_TOKENS


class Recipe:
    """Writes one question at a time (fp32, 4 beams), and answers it on its paragraph (fp32)."""

    def __init__(self, writer: Path, answerer: Path, device: str = "cpu") -> None:
        self.writer = AutoModelForSeq2SeqLM.from_pretrained(writer, dtype=torch.float32).to(device)
        self.answerer = AutoModelForQuestionAnswering.from_pretrained(answerer, dtype=torch.float32).to(device)
        self.writer_tokenizer, self.answerer_tokenizer = map(AutoTokenizer.from_pretrained, (writer, answerer))
        self._device = device

    @torch.inference_mode()
    def ask(self, sentence: str, answer: str, paragraph: str) -> tuple[str, str]:
        prompt = self.writer_tokenizer(
            f"Write a question whose answer is {answer}. Text: {sentence}", return_tensors="pt"
        )
        written = self.writer.generate(**prompt.to(self._device), num_beams=4, max_new_tokens=MAX_QUESTION_TOKENS)
        question = self.writer_tokenizer.decode(written[0], skip_special_tokens=True)
        pair = self.answerer_tokenizer(question, paragraph, truncation=True, max_length=384, return_tensors="pt")
        logits = self.answerer(**pair.to(self._device))
        span = pair.input_ids[0, logits.start_logits.argmax() : logits.end_logits.argmax() + 1]
        return question, self.answerer_tokenizer.decode(span)

    def rate(self, requests: Sequence[Any]) -> float:
        """Questions a second, good or bad. The last request only warms up."""
        *timed, last = requests
        self.ask(*last)
        started = time.perf_counter()
        for request in timed:
            self.ask(*request)
        return len(timed) / (time.perf_counter() - started)
