"""Draw fresh news sentences, and write two compressors' outputs for a blind judge.

    python scripts/compressor_sheet.py DATA RELEASED SHEET.md KEY.tsv

RELEASED is a checkout of rpm2 0.1.0. The sentences are from OrangeSum's validation articles,
which neither compressor was trained or developed on.
"""

import hashlib
import os
import random
import subprocess
import sys
from pathlib import Path

import rpm2

SIZE = 300
INSTRUCTIONS = """\
# Judging sentence compressions

Each item has a French news sentence (O) and a compression of it (C), made by deleting words.
Items come from several systems, in random order, and a sentence may come twice. Judge each alone.
The sentence was taken out of its article, so a pronoun or a name may be unexplained in both lines.
Faults that O already has do not count against C. Answer three questions with 1 (yes) or 0 (no):

- `grammatical`: is C correct French, punctuation included?
- `true`: would a reader who believes O agree that C is true? Leaving out detail is no fault.
  Changing who did or said what, or losing a negation, a condition, a hedge or a restriction that
  the claim depends on, is one.
- `main_point`: does C still give the main piece of news of O?

Write one line an item, with tabs between the columns, under this header. `remark` may be empty.

    item	grammatical	true	main_point	remark
"""


def compress(
    sentences: list[str], rate: float | None = None, model: Path | None = None
) -> list[str]:
    rows = rpm2.compress(sentences, rate, model=model).tables["sentences"].rows
    return [row["compression"] for row in rows]


def compress_with_release(checkout: Path, sentences: list[str]) -> list[str]:
    printed = subprocess.check_output(
        [sys.executable, "-m", "rpm2", "compress", "-"],
        input="\n".join(sentences),
        encoding="utf-8",
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
    )
    return printed.splitlines()


def fresh_pairs(data: Path) -> list[tuple[str, str]]:
    """The first `SIZE` drawn sentences that the default changes."""
    chance = random.Random(1)
    articles = list(rpm2.read_corpus(data / "orangesum/valid.jsonl").sets)
    chance.shuffle(articles)
    bodies = [
        [s.text for d in article.documents for s in d.sentences if s.role == "body"]
        for article in articles
    ]
    drawn = list(dict.fromkeys(chance.choice(body) for body in bodies if body))
    pairs = zip(drawn, compress(drawn), strict=True)
    return [(sentence, shorter) for sentence, shorter in pairs if shorter != sentence][:SIZE]


def digest(sentence: str, compression: str) -> str:
    return hashlib.sha256(f"{sentence}\n{compression}".encode()).hexdigest()[:10]


def main(data: Path, released: Path, sheet: Path, key: Path) -> None:
    current = fresh_pairs(data)
    sentences = [sentence for sentence, _ in current]
    earlier = zip(sentences, compress_with_release(released, sentences), strict=True)
    made = {"default": current, "0.1.0": [pair for pair in earlier if pair[0] != pair[1]]}
    items = sorted({pair for pairs in made.values() for pair in pairs})
    random.Random(0).shuffle(items)
    shown = [f"\n## {n}\nO: {o}\nC: {c}\n" for n, (o, c) in enumerate(items, 1)]
    sheet.write_text(INSTRUCTIONS + "".join(shown), "utf-8")
    rows = [
        f"{items.index(pair) + 1}\t{system}\t{digest(*pair)}\n"
        for system, pairs in made.items()
        for pair in pairs
    ]
    key.write_text("item\tsystem\tdigest\n" + "".join(rows), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
