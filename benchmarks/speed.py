"""Time askmap on a whole book and the usual transformers recipe on a sample of it, in one run.

    uv run python benchmarks/speed.py BOOK -o FOLDER

askmap's rate is the checked questions of `askmap run` over its whole wall time, with an empty map. The recipe
writes one question at a time with flan-t5-base (fp32, 4 beams), and answers it on its paragraph with
roberta-base-squad2 (fp32). Every question of the recipe counts, good or bad, and its loading time does not.
"""

import argparse
import random
import time
from pathlib import Path

import torch
from books import measure
from transformers import AutoModelForQuestionAnswering, AutoModelForSeq2SeqLM, AutoTokenizer

from askmap import api
from askmap.models.fetch import DEFAULTS
from askmap.models.writer import MAX_QUESTION_TOKENS


class Recipe:
    def __init__(self) -> None:
        writer, answerer = DEFAULTS["writer"].download(), DEFAULTS["answerer"].download()
        self.writer = AutoModelForSeq2SeqLM.from_pretrained(writer, dtype=torch.float32)
        self.answerer = AutoModelForQuestionAnswering.from_pretrained(answerer, dtype=torch.float32)
        self.writer_tokenizer, self.answerer_tokenizer = map(AutoTokenizer.from_pretrained, (writer, answerer))

    @torch.inference_mode()
    def ask(self, sentence: str, answer: str, paragraph: str) -> tuple[str, str]:
        prompt = self.writer_tokenizer(
            f"Write a question whose answer is {answer}. Text: {sentence}", return_tensors="pt"
        )
        written = self.writer.generate(**prompt, num_beams=4, max_new_tokens=MAX_QUESTION_TOKENS)
        question = self.writer_tokenizer.decode(written[0], skip_special_tokens=True)
        pair = self.answerer_tokenizer(question, paragraph, truncation=True, max_length=384, return_tensors="pt")
        logits = self.answerer(**pair)
        span = pair.input_ids[0, logits.start_logits.argmax() : logits.end_logits.argmax() + 1]
        return question, self.answerer_tokenizer.decode(span)


def recipe_rate(built: api.ConceptMap, size: int) -> float:
    sentences = random.Random(0).sample([item for item in built.sentences if item.phrases], size + 1)
    requests = [(item.plain, item.phrases[0].text, built.book.blocks[item.block].text) for item in sentences]
    recipe = Recipe()
    recipe.ask(*requests.pop())
    started = time.perf_counter()
    for request in requests:
        recipe.ask(*request)
    return size / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=30, help="questions for the recipe")
    options = parser.parse_args()
    for checkpoint in DEFAULTS.values():
        checkpoint.converted()
    built, seconds = measure(options.book, options.output)
    count, recipe = len(built.questions), recipe_rate(built, options.sample)
    neural = sum(question.source == "neural" for question in built.questions.values())
    print(f"askmap: {count:,} questions ({neural} neural) in {seconds:.0f} s, {count / seconds:.2f} a second")
    print(f"recipe: {options.sample} questions on {torch.get_num_threads()} threads, {recipe:.2f} a second")
    print(f"ratio: {count / seconds / recipe:.1f}")


if __name__ == "__main__":
    main()
