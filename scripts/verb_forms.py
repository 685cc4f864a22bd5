"""List the French words that are mostly finite verbs, for the summarizer, which has no tagger.

    python scripts/verb_forms.py orangesum/train-6000.jsonl

spaCy's fr_core_news_md tags the articles. A word is counted only where `editing/verbs.py` would
look it up: in lower case, and not after an article or a preposition.
"""

import sys
from collections import Counter
from itertools import pairwise

import spacy

import rpm2
from rpm2.summarizer.editing.verbs import may_be_a_verb
from rpm2.summarizer.editing.wording import FOLDER, wording

LEAST_SHARE = 0.3  # the tagger takes many a verb for a noun
NEVER_FINITE = ("er", "é", "ée", "és", "ées")


def main(table):
    tagger = spacy.load("fr_core_news_md", enable=["tok2vec", "morphologizer"])
    articles = rpm2.read_corpus(table, part="sets").sets
    texts = (s.text for article in articles for d in article.documents for s in d.sentences)
    seen, finite, words = Counter(), Counter(), wording("fr")
    for sentence in tagger.pipe(texts):
        for before, token in pairwise(sentence):
            if token.is_alpha and may_be_a_verb(before.text, token.text, words):
                seen[token.text] += 1
                finite[token.text] += "Fin" in token.morph.get("VerbForm")
    forms = sorted(form for form in seen if finite[form] >= LEAST_SHARE * seen[form])
    forms = [form for form in forms if not form.endswith(NEVER_FINITE)]
    (FOLDER / "fr-verbs.txt").write_text("\n".join(forms) + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
