"""Train the judge: a LoRA adapter and a head on the answerer's encoder.

    uv run --group training python training/train_judge.py MAP... -o askmap/models/judge-adapter.safetensors

`labelled.py` says which maps. The head's outputs are whether the question is usable, and its key right.
"""

from labelled import labelled
from opinions import Example, learn, parse_options

from askmap.core.ids import digest

if __name__ == "__main__":
    options = parse_options(__doc__)
    found = (item for item in labelled(options.maps) if item.draft.is_judged and not item.draft.question.choices)
    learn(
        [Example(item.judged, [item.usable, not item.wrong_key], digest(item.draft.plan.topics)) for item in found],
        options,
    )
