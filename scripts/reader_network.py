"""The reader's network in PyTorch: its starting weights, its loss and its training."""

import random

import numpy as np
import torch
from reading_labels import Marks
from torch import nn
from torch.nn import functional

from rpm2.progress import track
from rpm2.summarizer.reader.network import LAYERS, VECTOR_GAIN, Network
from rpm2.summarizer.reader.signs import Signs
from rpm2.summarizer.reader.tokens import TRAITS

STATE, GIVEN, WEIGHINGS, PAIR = 48, 8, 3, 32
EPOCHS, BATCH, LEARNING_RATE = 8, 64, 4e-3
DROPOUT, WORD_DROPOUT, DECAY = 0.1, 0.17, 0.2
FOREIGN = 0.1  # the share of summaries that are read as if their language had no vectors
TOKEN_LOSS = 0.4


class Learner(Network):
    """The same `forward`, with gradients and dropout."""

    lib = torch

    def __init__(self, vectors, signs, seed=0):
        torch.manual_seed(seed)
        self.is_learning = False
        arrays = {
            **{name: torch.from_numpy(vectors[name]) for name in ("vectors", "vector scale")},
            "traits": nn.Parameter(0.05 * torch.randn(TRAITS, STATE)),
        }
        pair_inputs = signs.of_pairs.shape[-1] + 2 * WEIGHINGS * len(signs.matches)
        # Inputs, outputs, and the bias to start from: faults are rare.
        layers = {
            "words": (vectors["vectors"].shape[1], STATE, 0),
            "token signs": (signs.of_tokens.shape[1], STATE, 0),
            "place": (signs.of_sentences.shape[1], STATE, 0),
            **{f"window {n}": (3 * STATE, STATE, 0) for n in range(LAYERS)},
            **dict.fromkeys(("gather", "sentence", "whole", "token"), (STATE, STATE, 0)),
            "token faults": (STATE, 4, -6),
            "sentence faults": (STATE, 4, -4),
            "weighings": (STATE, WEIGHINGS, 0),
            "pair": (pair_inputs, PAIR, 0),
            **dict.fromkeys(("first", "second", "gist"), (STATE, PAIR, 0)),
            "pair faults": (PAIR, 4, [-4, -4, -4, -6]),
            "closeness": (PAIR, 1, 0),
            "trust": (STATE, 5, [-5, 1, -1, -1, 0]),  # alone, by closeness, by each kind of match
            **dict.fromkeys(("needs", "gives"), (STATE, GIVEN, 0)),
        }
        for name, (inputs, outputs, bias) in layers.items():
            arrays[name] = nn.Parameter(torch.randn(inputs, outputs) / (3 * inputs) ** 0.5)
            arrays[f"{name} bias"] = nn.Parameter(torch.zeros(outputs) + torch.tensor(bias))
        super().__init__(arrays)

    def embed(self, signs):
        vector, traits = signs.vector, signs.traits
        if self.is_learning:
            is_french = torch.rand(len(vector), 1) > FOREIGN
            is_known = is_french & (torch.rand(vector.shape) > WORD_DROPOUT)
            vector = vector * is_known
            traits = traits * torch.stack([torch.ones_like(is_known), is_known, is_known], -1)
        sums = functional.embedding_bag(
            traits.flatten(end_dim=-2), self.arrays["traits"], mode="sum"
        )
        words = self._linear("words", VECTOR_GAIN * self.vectors(vector))
        return words + sums.view(words.shape)

    def rectify(self, values):
        if not self.is_learning:
            return values.relu()
        # A summary loses the same units everywhere.
        shape = (len(values), *[1] * (values.dim() - 2), values.shape[-1])
        return values.relu() * functional.dropout(torch.ones(shape), DROPOUT)

    def softplus(self, odds):
        return functional.softplus(odds)

    def judged(self, signs, marks):
        """For each kind of fault: how many are expected, and how many were marked."""
        faults, by_token, after_each = self.forward(signs)
        count = signs.owns.shape[1]
        precedes = torch.ones(count, count, dtype=bool).triu(1)
        hangs, best_support = faults.hangs.masked_fill(~precedes, np.inf).min(1)
        supports = functional.one_hot(best_support, count).mT.float() @ signs.owns
        in_opening, is_later = signs.owns[:, 0] > 0, signs.owns[:, 1:].sum(1) > 0
        return {
            "broken": (faults.broken, marks.broken),
            "dated": (faults.dated + (faults.conflicts * precedes).sum(1), marks.dated),
            "hangs alone": (faults.hangs_alone[:, 0], marks.hangs[:, 0]),
            "opens badly": (faults.opens_badly[:, 0], marks.opens_badly[:, 0]),
            "hangs": (hangs[:, 1:], marks.hangs[:, 1:]),
            "repeats": (faults.repeats[:, precedes], marks.repeats[:, precedes]),
            "misplaced": (faults.misplaced[:, precedes], marks.misplaced[:, precedes]),
            "token dated": (
                by_token[..., 1][in_opening | is_later],
                marks.dated_tokens[in_opening | is_later],
            ),
            "token hangs alone": (by_token[..., 2][in_opening], marks.hanging_tokens[in_opening]),
            "token hangs": (
                (after_each * supports).sum(1)[is_later],
                marks.hanging_tokens[is_later],
            ),
        }

    def fit(self, examples, seed=0):
        chance = random.Random(seed)
        groups = [group for _ in range(EPOCHS) for group in batches(examples, chance)]
        learned = [array for array in self.arrays.values() if array.requires_grad]
        matrices, biases = ([a for a in learned if a.dim() == n] for n in (2, 1))
        optimizer = torch.optim.AdamW(
            [{"params": matrices, "weight_decay": DECAY}, {"params": biases, "weight_decay": 0}],
            betas=(0.9, 0.98),
            fused=True,
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            LEARNING_RATE,
            len(groups),
            pct_start=0.1,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        self.is_learning = True
        for group in track(groups, "Training", unit="batch"):
            judged = self.judged(*padded(group)).items()
            total = sum(loss(*own) * (TOKEN_LOSS if "token" in name else 1) for name, own in judged)
            (total / BATCH).backward()
            nn.utils.clip_grad_norm_(learned, 3.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        self.is_learning = False

    def weights(self):
        learned = {name: array for name, array in self.arrays.items() if array.requires_grad}
        return {name: array.detach().half().numpy() for name, array in learned.items()}


def loss(expected, marked):
    """Faults come by Poisson's law, and a mark says that there was at least one."""
    expected, marked = expected[marked.isfinite()], marked[marked.isfinite()]
    chance = -torch.expm1(-expected - 1e-6)
    return ((1 - marked) * expected - marked * chance.log()).sum()


def batches(examples, chance):
    """Summaries of as many sentences, and of about as many tokens."""
    groups = []
    for count in sorted({len(example.signs.owns) for example in examples}):
        alike = [example for example in examples if len(example.signs.owns) == count]
        alike.sort(key=lambda example: len(example.signs.vector) + chance.gauss(0, 8))
        groups += [alike[start : start + BATCH] for start in range(0, len(alike), BATCH)]
    return chance.sample(groups, len(groups))


def padded(examples):
    signs = Signs(*map(_stacked, zip(*(example.signs for example in examples), strict=True)))
    marks = Marks(*map(_stacked, zip(*(example.marks for example in examples), strict=True)))
    return signs, marks


def _stacked(arrays):
    shape = [max(sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
    stack = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(stack, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stack)
