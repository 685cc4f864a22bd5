"""The word vectors that the reader starts from."""

from collections import Counter
from pathlib import Path

import numpy as np
import spacy
import torch
from transformers import AutoModel, AutoTokenizer

from rpm2.summarizer.reader.tokens import TOKEN, word_hash
from rpm2.text.normalize import fold

WORDS = 32_000
# spaCy's vectors know best what a word is, and the encoder's which words mean the same.
SPACY_MODEL, SPACY_AXES = "fr_core_news_md", 40
ENCODER, ENCODER_AXES = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 24
BATCH = 256
SYNONYMS = Path(__file__).with_name("reader-synonyms.txt")  # a line for each idea of the news


def word_vectors(texts):
    """The arrays that hold the texts' commonest words, commonest first. Row 0 is for the others."""
    counts = Counter(word for text in texts for word in dict.fromkeys(TOKEN.findall(fold(text))))
    words = [word for word, _ in counts.most_common(WORDS)]
    parts = _main_axes(_spacy_vectors(words), SPACY_AXES), _main_axes(_encoded(words), ENCODER_AXES)
    vectors = _of_length_one(np.hstack(parts))
    for line in SYNONYMS.read_text("utf-8").splitlines():
        rows = np.isin(words, line.split())
        vectors[rows] = _of_length_one(vectors[rows] / 2 + _of_length_one(vectors[rows].sum(0)))
    scale = np.abs(vectors).max() / 127
    return {
        "word hashes": np.array(list(map(word_hash, words)), np.uint32),
        "vectors": np.pad(vectors / scale, [(1, 0), (0, 0)]).round().astype(np.int8),
        "vector scale": np.array(scale, np.float32),
    }


def _spacy_vectors(words):
    known = spacy.load(SPACY_MODEL).vocab
    return np.array([known.get_vector(w if known.has_vector(w) else w.capitalize()) for w in words])


@torch.no_grad()
def _encoded(words):
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    vectors = []
    for start in range(0, len(words), BATCH):
        inputs = tokenizer(words[start : start + BATCH], padding=True, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            states = model(**inputs).last_hidden_state.float()
        vectors.append((states * inputs["attention_mask"][..., None]).sum(1).numpy())
    return np.vstack(vectors)


def _main_axes(vectors, count):
    is_known = vectors.any(axis=1)
    vectors = _of_length_one(vectors)
    centred = (vectors - vectors[is_known].mean(axis=0)) * is_known[:, None]
    axes, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    return _of_length_one((axes * np.sqrt(spreads))[:, :count] * is_known[:, None])


def _of_length_one(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-6)
