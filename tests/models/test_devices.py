import ast
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from askmap.core.errors import ModelError, RequestError
from askmap.models import ModelNames, Models, devices, hub
from askmap.models.devices import GpuError, Placement
from askmap.models.fetch import DEFAULTS

ROOT = Path(__file__).parents[2]


def python(*arguments):
    """On a machine that shows no GPU."""
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=environment, cwd=ROOT)


@pytest.fixture
def gpu(monkeypatch):
    def gpu(*, is_built=True, has_bf16=True, gigabytes=80, kernel=torch.ones):
        monkeypatch.setattr(devices, "has_gpu", lambda: True)
        monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: is_built)
        monkeypatch.setattr(torch, "ones", lambda size, device: kernel(size))
        monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: has_bf16)
        properties = SimpleNamespace(total_memory=gigabytes * 2**30)
        monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: properties)

    return gpu


def test_without_a_gpu_auto_imports_no_torch():
    code = "import sys; from askmap.models import Models; Models().embed(['a cat']); print(*sys.modules)"
    imported = python("-c", code).stdout.split()
    assert "ctranslate2" in imported and not {"torch", "transformers"} & set(imported)


def test_without_a_gpu_cuda_is_refused_before_any_work(sample, tmp_path):
    result = python("-m", "askmap", "build", sample, "-o", tmp_path / "body.askmap", "--device", "cuda")
    assert result.returncode == 2 and not list(tmp_path.iterdir())
    assert result.stderr.startswith("Error: There is no CUDA device") and "--device cpu" in result.stderr


def test_an_unknown_device_is_refused():
    with pytest.raises(RequestError, match="auto, cpu or cuda"):
        ModelNames(device="gpu")


def test_precision_and_batches_suit_the_gpu(gpu):
    gpu()
    assert devices.choose("auto") == Placement("cuda", "bfloat16", 32) and devices.choose("cpu") is None
    gpu(has_bf16=False, gigabytes=6)
    assert devices.choose("auto") == Placement("cuda", "float32", 12)


def old_driver(size):
    raise RuntimeError("The NVIDIA driver on your system is too old.\nPlease update it.")


@pytest.mark.parametrize(("fault", "cause"), [({"is_built": False}, "without CUDA"), ({"kernel": old_driver}, "old")])
def test_a_gpu_that_torch_cannot_use(gpu, caplog, fault, cause):
    gpu(**fault)
    assert devices.choose("auto") is None and cause in caplog.text
    with pytest.raises(GpuError, match=cause) as caught:
        devices.choose("cuda")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_original_files_need_the_network_only_once(gpu, monkeypatch, caplog):
    def offline(*_):
        raise ModelError("Cannot download.")

    embedder = DEFAULTS["embedder"]
    folder, _ = embedder.original(), embedder.converted()
    monkeypatch.setattr(hub, "download", offline)
    assert embedder.original() == folder
    # Where they were deleted, the converted model still serves.
    monkeypatch.setattr(hub, "cached", lambda *_: None)
    gpu()
    assert len(Models().embed(["a cat"])) == 1 and "Using the CPU" in caplog.text


def test_the_gpu_benchmark_needs_only_torch_and_transformers_on_python_3_12():
    files, outside = [ROOT / "benchmarks" / "gpu.py"], set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"), feature_version=(3, 12))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None)
                names = [alias.name for alias in node.names]
                for name in [module, *(f"{module}.{name}" for name in names)] if module else names:
                    outside.add(name.partition(".")[0])
                    found = (folder / f"{name.replace('.', '/')}.py" for folder in (ROOT, ROOT / "benchmarks"))
                    files += [path for path in found if path.exists() and path not in files]
    outside -= {"askmap", *sys.stdlib_module_names, *(file.stem for file in files)}
    assert outside == {"torch", "transformers", "huggingface_hub", "numpy", "safetensors", "tokenizers"}
