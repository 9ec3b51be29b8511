"""Torch modules inside thinc, trained by torch's own optimiser at torch's own speed."""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import safetensors.torch
import srsly
import torch
from thinc.api import Model, Ops, Optimizer, Shim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..errors import DamagedWeightsError, UntrainedError

# Plain data from which a module can be built again with no network.
Blueprint = dict[str, Any]
# Not cuDNN's, which recent GPUs prefer: it compiles for each new shape, and our batches all differ.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]

if hasattr(os, "register_at_fork"):
    # A forked worker hangs if it reaches for the parent's thread pool.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class TorchShim(Shim):
    """Holds a module that is built on `create` or on loading, never in a factory.

    build: makes the module, which must keep what rebuilds it in its `blueprint` attribute.
    head_rate: the learning rate, as a multiple of the config's, outside any `transformer` part.
    """

    def __init__(self, build: Callable[[Blueprint], nn.Module], *, head_rate: float = 1.0) -> None:
        super().__init__(None)
        self._build = build
        self._head_rate = head_rate

    @property
    def module(self) -> Any:
        if self._model is None:
            raise UntrainedError
        return self._model

    @property
    def device(self) -> torch.device:
        return next(self.module.parameters()).device

    def create(self, blueprint: Blueprint) -> None:
        self._model = self._build(blueprint).to(get_torch_default_device()).eval()
        self._optimizer = None

    @contextmanager
    def precision(self, is_train: bool) -> Iterator[None]:
        half = mixed_precision(self.device, is_train)
        with torch.set_grad_enabled(is_train), half, sdpa_kernel(_ATTENTION_KERNELS):
            yield

    def run(self, ops: Ops, *inputs: Any, is_train: bool) -> tuple[Floats2d, Callable]:
        """Call the module, which returns one tensor. Gives it as an array, and its backprop."""
        if self.module.training != is_train:
            self.module.train(is_train)
        with self.precision(is_train):
            output: Tensor = self.module(*inputs).float()

        def backprop(gradient: Floats2d) -> None:
            if output.requires_grad:
                output.backward(xp2torch(gradient, device=output.device))

        return torch2xp(output.detach().contiguous(), ops=ops), backprop  # type: ignore[return-value]

    def finish_update(self, optimizer: Optimizer) -> None:
        """Take one AdamW step with the settings of the config's optimiser.

        thinc's own Adam is several times slower, and clips each tensor rather than the whole.
        """
        if self._optimizer is None:
            self._optimizer = self._make_optimizer(optimizer)
        groups = self._optimizer.param_groups
        parameters = [p for group in groups for p in group["params"] if p.grad is not None]
        if not parameters:
            return
        if optimizer.grad_clip:
            nn.utils.clip_grad_norm_(parameters, optimizer.grad_clip)
        for group in groups:
            group["lr"] = optimizer.learn_rate * group["rate"]
        self._optimizer.step()
        self._optimizer.zero_grad()

    def rate_of(self, parameter: str) -> float:
        return 1.0 if "transformer" in parameter.split(".") else self._head_rate

    def _make_optimizer(self, settings: Optimizer) -> torch.optim.Optimizer:
        groups: dict[tuple[float, float], list[nn.Parameter]] = {}
        for name, parameter in self.module.named_parameters():
            decay = settings.L2 if parameter.ndim > 1 else 0.0
            groups.setdefault((self.rate_of(name), decay), []).append(parameter)
        return torch.optim.AdamW(
            [{"params": group, "rate": r, "weight_decay": d} for (r, d), group in groups.items()],
            betas=(settings.b1, settings.b2),
            eps=settings.eps,
            fused=True,
        )

    def to_device(self, device_type: str, device_id: int) -> None:
        self.module.to(f"cuda:{device_id}" if device_type == "gpu" else "cpu")

    def to_bytes(self) -> bytes:
        if self._model is None:
            return b""
        weights = safetensors.torch.save(self.module.state_dict())
        saved = {"blueprint": self.module.blueprint, "weights": weights}
        return srsly.msgpack_dumps(saved | {"checksum": zlib.crc32(weights)})

    def from_bytes(self, data: bytes) -> "TorchShim":
        if data:
            saved = srsly.msgpack_loads(data)
            if zlib.crc32(saved["weights"]) != saved["checksum"]:
                raise DamagedWeightsError("they don't match their checksum")
            self.create(saved["blueprint"])
            self.module.load_state_dict(safetensors.torch.load(saved["weights"]))
        return self


def torch_shim(model: Model) -> TorchShim:
    (shim,) = model.shims
    assert isinstance(shim, TorchShim)
    return shim


def mixed_precision(device: torch.device, is_train: bool) -> torch.autocast:
    """Half precision where the hardware has it, but exact scores on the CPU."""
    if device.type == "cuda":
        half = torch.bfloat16 if is_train else torch.float16
        return torch.autocast("cuda", half, enabled=torch.cuda.is_bf16_supported())
    return torch.autocast("cpu", enabled=is_train and _has_bfloat16())


def _has_bfloat16() -> bool:
    # Older torch has no public way to ask, and trains in full precision.
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16"))
