"""Pieces a second through spaCy's training loop, against a plain torch loop on the same model.

    python benchmarks/training.py corpus/vua18/train.spacy [--encoder NAME] [--gpu-id 0]

Both train the encoder and linear layer of teacher.cfg on the same batches, with the same
precision, clipping and optimiser. spaCy's time includes reading, tokenising and aligning. The plain
loop gets its tensors ready-made, and is timed twice: packed as the encoder packs, and padded for
Hugging Face's own forward pass.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import spacy
import torch
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import fix_random_seed
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from spacy_metaphor.configs import find_config
from spacy_metaphor.encoding.pieces import Encoding
from spacy_metaphor.models.shim import mixed_precision
from spacy_metaphor.models.transformer import pool_tokens

CONFIG = find_config("teacher")
WARM_UP = 2


def spacy_steps(nlp: spacy.Language) -> Iterator[Any]:
    """What `spacy train` runs between evaluations."""
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    (corpus,) = resolve_dot_names(config, [settings["train_corpus"]])
    return train_while_improving(
        nlp,
        settings["optimizer"],
        create_train_batches(nlp, corpus, settings["batcher"], -1),
        evaluate=lambda: (0.0, {}),
        dropout=settings["dropout"],
        eval_frequency=settings["eval_frequency"],
        accumulate_gradient=1,
        patience=0,
        max_steps=0,
        exclude=[],
        annotating_components=[],
        before_update=None,
    )


def plain_steps(
    encoder: Any, read: Callable[[Any, Encoding], Tensor], batches: list[tuple[Encoding, Tensor]]
) -> Iterator[None]:
    device = encoder.transformer.network.device
    head = nn.Linear(encoder.width, 1).to(device)
    parameters = [*encoder.train().parameters(), *head.parameters()]
    optimizer = torch.optim.AdamW(parameters, lr=1e-6, fused=True)
    kernels = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
    for encoding, labels in batches:
        with mixed_precision(device, is_train=True), sdpa_kernel(kernels):
            vectors = pool_tokens(read(encoder, encoding), encoding, len(labels))
        losses = nn.functional.binary_cross_entropy_with_logits(
            head(vectors)[:, 0], labels.nan_to_num(), reduction="none"
        )
        losses[~labels.isnan()].mean().backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        yield


def read_packed(encoder: Any, encoding: Encoding) -> Tensor:
    return encoder.transformer(encoding.windows)


def read_padded(encoder: Any, encoding: Encoding) -> Tensor:
    network = encoder.transformer.network
    windows = list(map(torch.from_numpy, encoding.windows))
    ids = nn.utils.rnn.pad_sequence(windows, batch_first=True, padding_value=-1).to(network.device)
    mask = ids >= 0
    ids = ids.where(mask, network.config.pad_token_id)
    return network(ids, attention_mask=mask).last_hidden_state[mask]


def run(steps: Iterator[Any], count: int) -> tuple[list[Any], float]:
    """Every step's result, and the seconds that those after the warm-up took."""

    def now() -> float:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        return time.perf_counter()

    results = list(islice(steps, WARM_UP))
    start = now()
    results += islice(steps, count)
    return results, now() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="A .spacy file of metaphor gold.")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--gpu-id", type=int, default=-1)
    arguments = parser.parse_args()
    if arguments.gpu_id >= 0:
        spacy.require_gpu(arguments.gpu_id)
    overrides = {"paths.train": arguments.corpus, "vars.encoder": arguments.encoder}
    nlp = init_nlp(load_config(CONFIG, overrides=overrides), use_gpu=arguments.gpu_id)
    detector = nlp.get_pipe("metaphor_detector")
    encoder = detector.model.get_ref("tok2vec").shims[0].module

    # The plain loop replays the very windows that spaCy's steps drew.
    encodings: list[Encoding] = []
    encoder.register_forward_pre_hook(lambda _, inputs: encodings.append(inputs[0]))
    fix_random_seed(0)
    results, seconds = run(spacy_steps(nlp), arguments.steps)
    batches, device = [], encoder.transformer.network.device
    for encoding, (examples, *_) in zip(encodings, results, strict=True):
        examples = sorted(examples, key=len)  # As spaCy sorts them.
        labels = [detector.get_targets(each)["metaphor"].values[:, 0] for each in examples]
        batches.append((encoding, torch.from_numpy(np.concatenate(labels)).to(device)))

    pieces = sum(len(window) for encoding in encodings[WARM_UP:] for window in encoding.windows)
    print(f"{arguments.encoder}, {arguments.steps} steps, {pieces:,} pieces")
    print(f"{'spacy train':<22}{pieces / seconds:>10,.0f} pieces/s")
    for name, read in (("packed", read_packed), ("padded", read_padded)):
        _, plain = run(plain_steps(encoder, read, batches), arguments.steps)
        share = f"spacy train runs at {plain / seconds:.0%} of that"
        print(f"{f'plain torch, {name}':<22}{pieces / plain:>10,.0f} pieces/s; {share}")


if __name__ == "__main__":
    main()
