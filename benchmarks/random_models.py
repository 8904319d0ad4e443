"""Models of the same shape as the writer and the answerer, with random weights, for a machine with no model hub."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

_SPECIAL = ["<pad>", "</s>", "<unk>"]
_END = _SPECIAL.index("</s>")


def save_writer(folder: Path, texts: Sequence[str]) -> Path:
    """As google/flan-t5-base."""
    config = transformers.T5Config(
        d_model=768, d_ff=2048, num_layers=12, num_heads=12, feed_forward_proj="gated-gelu", decoder_start_token_id=0
    )
    return _save(folder, transformers.T5ForConditionalGeneration(config), _tokenizer(texts, 8_000))


def save_answerer(folder: Path, texts: Sequence[str]) -> Path:
    """As deepset/roberta-base-squad2."""
    config = transformers.RobertaConfig(
        vocab_size=50_265, max_position_embeddings=514, type_vocab_size=1, pad_token_id=0
    )
    return _save(folder, transformers.RobertaForQuestionAnswering(config), _tokenizer(texts, 20_000))


def _tokenizer(texts: Sequence[str], size: int) -> Any:
    """Each `size` cuts the texts into about as many tokens as the real tokenizer does."""
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()])
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", "$A </s> $B:1 </s>:1", [("</s>", _END)])
    trainer = trainers.BpeTrainer(vocab_size=size, special_tokens=_SPECIAL, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="<pad>", model_input_names=["input_ids", "attention_mask"]
    )


def _save(folder: Path, model: Any, tokenizer: Any) -> Path:
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def force_lengths(writer: Any, tokenizer: Any, questions: Sequence[str]) -> None:
    """Random weights never stop. Make each output as long as one of these questions."""
    lengths = torch.tensor([len(each) for each in tokenizer.encode_batch(list(questions))], device=writer.device)
    known, step = tokenizer.get_vocab_size(), 0

    def restart(*_: Any) -> None:
        nonlocal step
        step = 0

    def steer(module: Any, arguments: Any, inputs: dict[str, Any], output: Any) -> None:
        nonlocal step
        step += 1
        # A hash of the prompt, so that a batch waits for its longest question as it would with real weights.
        picks = (inputs["encoder_outputs"][0][:, 0, :8].float().abs().sum(1) * 1e4).long() % len(lengths)
        logits = output.logits[:, -1]
        logits[:, : len(_SPECIAL)] = logits[:, known:] = -1e4
        logits[:, _END] = torch.where(lengths[picks] <= step, 1e4, -1e4)

    writer.get_encoder().register_forward_pre_hook(restart)
    writer.register_forward_hook(steer, with_kwargs=True)
