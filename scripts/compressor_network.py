"""The compressor's network in PyTorch: its starting weights, its training, and its file."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
import torch
from torch import nn
from torch.nn import functional

from rpm2.compressor.network import LAYERS, Encoded, Network, Opinion
from rpm2.progress import track
from rpm2.text.normalize import plain_marks

VECTORS_FROM = "fr_core_news_md"
COMMONEST_WORDS = 100_000
VECTOR_SIZE, FEATURE_SIZE, STATE_SIZE, CUT_SIZE, HIDDEN_SIZE = 64, 64, 160, 96, 64
PLACES = 5
EPOCHS = 9
BATCH = 32
LEARNING_RATE = 3e-3
STATE_DROPOUT, FEATURE_DROPOUT = 0.25, 0.15
# A sentence has some thirty cuts but few verdicts, and the teacher's labels only sway the order.
IMPORTANCE = torch.tensor(Opinion(optional=1.0, minor=1.0, usual=0.5, spoils=3.0))


class Example(NamedTuple):
    sentence: Encoded
    targets: np.ndarray  # cuts × the fields of `Opinion`: probabilities, or NaN if unknown


def word_vectors() -> tuple[dict[str, int], np.ndarray]:
    """The row of each common word, and the main axes of spaCy's vectors. Row 0 is blank."""
    vocabulary = spacy.load(VECTORS_FROM).vocab
    rows: dict[str, int] = {}
    for key, row in list(vocabulary.vectors.key2row.items())[:COMMONEST_WORDS]:
        rows.setdefault(plain_marks(vocabulary.strings[key]).lower(), row + 1)
    vectors = vocabulary.vectors.data
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    axes, spreads, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    reduced = (axes * np.sqrt(spreads))[:, :VECTOR_SIZE]
    return rows, np.pad(reduced / (2 * reduced.std()), [(1, 0), (0, 0)])


class Learner(Network):
    """The same `forward`, with gradients, dropout and PyTorch's faster layers."""

    def __init__(self, features: Sequence[str]) -> None:
        torch.manual_seed(0)
        words, vectors = word_vectors()
        arrays = {
            "vectors": torch.from_numpy(vectors).float(),
            "features": nn.Parameter(0.1 * torch.randn(len(features) + 1, FEATURE_SIZE)),
        }
        shapes = {
            "words": (VECTOR_SIZE, STATE_SIZE),
            "word features": (FEATURE_SIZE, STATE_SIZE),
            "cut features": (FEATURE_SIZE, CUT_SIZE),
            **{f"place {n}": (STATE_SIZE, CUT_SIZE) for n in range(PLACES)},
            "hidden": (CUT_SIZE, HIDDEN_SIZE),
            "opinion": (HIDDEN_SIZE, len(Opinion._fields)),
        }
        for name, (inputs, outputs) in shapes.items():
            arrays[name] = nn.Parameter(torch.randn(inputs, outputs) / (3 * inputs) ** 0.5)
            arrays[f"{name} bias"] = nn.Parameter(torch.zeros(outputs))
        self.lstms = nn.ModuleList(
            nn.LSTM(STATE_SIZE, STATE_SIZE // 2, batch_first=True, bidirectional=True)
            for _ in range(LAYERS)
        )
        super().__init__(arrays, words, {name: row for row, name in enumerate(["", *features])})

    def sum_rows(self, table: str, rows: np.ndarray) -> torch.Tensor:
        bags = torch.from_numpy(rows).flatten(end_dim=-2)
        bags = bags * (torch.rand(bags.shape) > FEATURE_DROPOUT)
        sums = functional.embedding_bag(bags, self.arrays[table], mode="sum")
        return sums.view(*rows.shape[:-1], -1)

    def read_both_ways(self, layer: int, states: torch.Tensor) -> torch.Tensor:
        def thinned(values: torch.Tensor) -> torch.Tensor:
            """A sentence loses the same units at every word."""
            return values * functional.dropout(torch.ones_like(values[:, :1]), STATE_DROPOUT)

        return thinned(self.lstms[layer](thinned(states))[0])

    def fit(self, sentences: list[list[Example]]) -> None:
        """Each sentence comes with one example for each parser, so that any parser will do."""
        chance = random.Random(0)
        batches = [batch for _ in range(EPOCHS) for batch in shuffled_batches(sentences, chance)]
        learned = [array for array in self.arrays.values() if array.requires_grad]
        learned += self.lstms.parameters()
        optimizer = torch.optim.AdamW(learned, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            LEARNING_RATE,
            len(batches),
            pct_start=0.1,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        for batch in track(batches, "Training", unit="batch"):
            with torch.autocast("cpu", torch.bfloat16):
                odds = self.forward([example.sentence for example in batch])
            targets = torch.from_numpy(np.concatenate([example.targets for example in batch]))
            loss = functional.binary_cross_entropy_with_logits(
                odds.float(), targets.nan_to_num(), IMPORTANCE * targets.isfinite(), reduction="sum"
            )
            (loss / 1000).backward()
            nn.utils.clip_grad_norm_(learned, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def save(self, path: Path) -> None:
        """What `load_network` reads."""
        arrays = dict(self.arrays)
        for layer, lstm in enumerate(self.lstms):
            for way, weights in zip(("forward", "backward"), lstm.all_weights, strict=True):
                inputs, recurrence, bias, second_bias = weights
                arrays[f"{way} {layer}"] = inputs.T
                arrays[f"{way} {layer} recurrence"] = recurrence.T
                arrays[f"{way} {layer} bias"] = bias + second_bias
        stored = {
            "word list": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "word rows": np.array(list(self.words.values()), np.uint16),
            "feature list": np.frombuffer("\n".join(self.features).encode(), np.uint8),
        }
        for name, array in arrays.items():
            values = array.detach().contiguous().numpy()
            scale = np.abs(values).max(axis=-1, keepdims=True).clip(min=1e-6) / 127
            stored[name], stored[f"{name} scale"] = (values / scale).round().astype(np.int8), scale
        np.savez_compressed(path, **stored)


def shuffled_batches(sentences: list[list[Example]], chance: random.Random) -> list[list[Example]]:
    by_length = defaultdict(list)
    for examples in chance.sample(sentences, len(sentences)):
        by_length[len(examples[0].sentence.words)].append(chance.choice(examples))
    batches = [
        alike[start : start + BATCH]
        for alike in by_length.values()
        for start in range(0, len(alike), BATCH)
    ]
    return chance.sample(batches, len(batches))
