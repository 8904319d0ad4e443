"""The GPU's path, run on the CPU. It is in fp32 but for one test, since many CPUs are very slow in bf16."""

import numpy as np
import pytest
import torch

from askmap.core.cache import Cache
from askmap.core.errors import ModelError
from askmap.models import ModelNames, Models, devices
from askmap.models.devices import GpuError, Placement
from askmap.models.fetch import DEFAULTS
from askmap.models.prompts import prompt, wondering
from askmap.models.torch_network import TorchNetwork

HORMONES = "Insulin is a hormone that lowers blood glucose. Glucagon is a hormone that raises blood glucose."
ICE = "Ice floats because it is less dense than liquid water."
TEXTS = [f"{'a very ' * (number % 4)}small cat, number {number}" for number in range(24)]


@pytest.fixture
def on_torch(monkeypatch):
    def on_torch(device="cuda", dtype="float32", scale=1, cache=None):
        monkeypatch.setattr(devices, "has_gpu", lambda: True)
        monkeypatch.setattr(devices, "find_gpu", lambda: Placement("cpu", dtype, scale))
        return Models(ModelNames(device=device), cache)

    return on_torch


@pytest.fixture(scope="module")
def int8():
    return Models(ModelNames(device="cpu"))


@pytest.fixture
def memory_for(monkeypatch):
    """Lets the encoder take only so many inputs at once. Gives the size of each batch that it is asked for."""

    def memory_for(most):
        sizes, states = [], TorchNetwork.states

        def limited(network, encodings):
            sizes.append(len(encodings))
            if len(encodings) > most:
                raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")
            return states(network, encodings)

        monkeypatch.setattr(TorchNetwork, "states", limited)
        return sizes

    return memory_for


def assert_alike(found, expected, within):
    """int8 changes some words, so most texts must be the same, and those must have about the same score."""
    gaps = [abs(ours[1] - theirs[1]) for ours, theirs in zip(found, expected, strict=True) if ours[0] == theirs[0]]
    assert len(gaps) > len(found) / 2 and np.median(gaps) < within


def test_the_writer_agrees_with_int8(on_torch, int8):
    asks = [(ICE, "because it is less dense than liquid water"), ("Insulin lowers blood glucose.", "Insulin")]
    prompts = [prompt("ask", answer=key, text=text, context="Science.") for text, key in asks]
    prompts += [prompt("verify", text=ICE, claim=claim) for claim in ("Ice sinks.", "Ice is light.")]
    found = on_torch().write(prompts, stage="")
    assert_alike(found, int8.write(prompts, stage=""), within=0.03)
    assert found[0][0].startswith("Why") and all(text.endswith("?") for text, _ in found[:2])


def test_the_guides_beams_agree_with_int8(on_torch, int8):
    prompts = [wondering("ice", "", ICE)]
    [ways], [expected] = on_torch(scale=0.1).guide_in_ways(prompts), int8.guide_in_ways(prompts)
    scores, shared = [score for _, score in ways], dict(ways).keys() & dict(expected).keys()
    assert len(dict(ways)) == 3 and scores == sorted(scores, reverse=True)
    assert shared and all(dict(ways)[text] == pytest.approx(dict(expected)[text], abs=0.1) for text in shared)


def test_an_unmixed_batch_has_one_shape_whatever_its_neighbours():
    network = TorchNetwork("embedder", DEFAULTS["embedder"].original(), None, Placement("cpu", "float32", 4))

    def shapes(inputs):
        def work(batch):
            return [(item, len(batch), {len(other) for other in batch}) for item in batch]

        return network.run(inputs, work, batch_tokens=16, tick=lambda *_: None, mixed=False)

    assert shapes(["ab"]) == [("ab", 8, {2})]
    assert shapes(["wxyz", "ab", "cd"]) == [("wxyz", 4, {4}), ("ab", 8, {2}), ("cd", 8, {2})]


def test_the_answerer_and_the_judge_agree_with_int8(on_torch, int8):
    models = on_torch()
    requests = [("Which hormone raises blood glucose?", HORMONES), ("What floats?", ICE), ("Who built Rome?", ICE)]
    found = models.answer(requests, stage="")
    assert_alike(found, int8.answer(requests, stage=""), within=0.05)
    assert found[0][1] > 0.5 > found[2][1]
    judged = [(f"{text} Answer: it is less dense", ICE) for text in ("Why does ice float?", "Why does it on the?")]
    sound, broken = found = models.judge(judged)
    assert sound[0] > broken[0] + 1 and np.allclose(found, int8.judge(judged), atol=1.5)


def test_the_small_encoders_agree_with_int8_in_bf16(on_torch, int8):
    models, texts = on_torch(dtype="bfloat16"), ["a cat", ICE]
    assert (models.embed(texts) * int8.embed(texts)).sum(axis=1).min() > 0.98
    requests = [("Water", ICE), ("Water", "The attraction between water molecules is called cohesion.")]
    (_, reason), (name, _) = models.pick_keys(requests)
    (_, same_reason), (same_name, _) = int8.pick_keys(requests)
    assert_alike([reason, name], [same_reason, same_name], within=0.1)
    [[(_, ours)], [(_, theirs)]] = int8.parse(["Plants produce oxygen."] * 2)
    models.label([ours])
    int8.label([theirs])
    assert [word.sense for word in ours.words] == [word.sense for word in theirs.words]
    assert [(role, head.text) for role, head in ours.words[1].arguments] == [("ARG0", "Plants"), ("ARG1", "oxygen")]


def test_each_runtime_has_its_own_cache_keys(on_torch):
    cache = Cache()
    Models(ModelNames(device="cpu"), cache).embed(["a cat"])
    assert cache.through(DEFAULTS["embedder"].revision, ["a cat"], compute=None)
    on_torch(cache=cache).embed(["a cat"])
    assert len(cache.fresh) == 2


def test_batches_shrink_when_memory_runs_out_and_stay_small(on_torch, memory_for):
    expected, sizes, models = on_torch().embed(TEXTS), memory_for(5), on_torch()
    assert np.allclose(models.embed(TEXTS), expected, atol=0.01)
    assert sizes[0] == len(TEXTS) and sum(size for size in sizes if size <= 5) == len(TEXTS)
    sizes.clear()
    models.embed([text.replace("cat", "dog") for text in TEXTS])
    assert max(sizes) <= 5


def test_with_no_room_for_one_input_auto_takes_the_cpu_and_cuda_stops(on_torch, memory_for, int8, caplog):
    memory_for(0)
    with pytest.raises(GpuError, match=r"too little free memory to run the embedder\. Use --device cpu"):
        on_torch().embed(TEXTS)
    models = on_torch("auto")
    assert np.array_equal(models.embed(TEXTS), int8.embed(TEXTS))
    assert models.cache.fresh.keys() <= int8.cache.fresh.keys()
    models.embed(["a dog"])
    assert caplog.messages == ["The GPU has too little free memory to run the embedder. Using the CPU."]


def test_with_no_room_for_the_weights_auto_takes_the_cpu(on_torch, monkeypatch, caplog):
    def full(*_):
        raise RuntimeError("CUDA error: out of memory")

    monkeypatch.setattr(torch.nn.Module, "to", full)
    assert len(on_torch("auto").embed(["a cat"])) == 1
    assert "too little free memory to load the embedder" in caplog.text


def test_a_folder_that_is_no_model_is_named(on_torch, tmp_path):
    on_torch()
    with pytest.raises(ModelError, match="Cannot load the embedder"):
        Models(ModelNames(embedder=str(tmp_path))).embed(["a cat"])
