"""Count the words of French and English news, and write the lists in rpm2/data/words.

    python scripts/word_lists.py DATA_FOLDER

A list has the words seen at least twice, the most frequent first, each in the letter case that
it usually has inside a sentence.
"""

import gzip
import json
import re
import sys
from collections import Counter
from pathlib import Path

from rpm2.summarizer.editing.wording import wording
from rpm2.text.normalize import clean, plain_marks

FOLDER = Path(__file__).parents[1] / "rpm2" / "data" / "words"
# A word after a letter or a comma: at the start of a sentence, its case would say nothing.
INNER_WORD = re.compile(r"(?:(?<=[\w,] )|(?<=\w')|(?<=\w \())[^\W\d_]+(?:-[^\W\d_]+)*\b")

# "FranceLe": scraping stuck a sentence to its heading, and did so more than once.
GLUED = re.compile(r"\w{3}[a-zà-ÿ]([A-ZÀ-Ý][a-zà-ÿ]*)$")


def is_glued(form: str, lang: str) -> bool:
    found = GLUED.search(form)
    start = found[1].lower() if found else ""
    return wording(lang).has_any("sentence_openers", [start, f"{start}'"])


def word_list(texts: list[str], lang: str) -> list[str]:
    forms = Counter(word for text in texts for word in INNER_WORD.findall(plain_marks(clean(text))))
    totals, usual_form = Counter(), {}
    for form, count in forms.most_common():
        totals[form.lower()] += count
        usual_form.setdefault(form.lower(), form)
    frequent = [w for w, count in totals.items() if count > 1 and not is_glued(usual_form[w], lang)]
    return [usual_form[word] for word in sorted(frequent, key=lambda word: (-totals[word], word))]


def lines(*paths: Path) -> list[str]:
    return [line for path in paths for line in path.read_text("utf-8").split("\n") if line]


if __name__ == "__main__":
    data = Path(sys.argv[1])
    articles = map(json.loads, lines(data / "orangesum" / "train-6000.jsonl"))
    french = [row[key] for row in articles for key in ("heading", "article")]
    french += lines(*sorted(data.glob("wmt/newstest*.fr")))
    for lang, texts in {"fr": french, "en": lines(data / "news-lm" / "news.en")}.items():
        content = "\n".join(word_list(texts, lang)).encode()
        (FOLDER / f"{lang}.txt.gz").write_bytes(gzip.compress(content, mtime=0))
