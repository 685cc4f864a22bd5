"""The sentence that some deletions leave, with its capital, blanks and elisions put right."""

import re
from itertools import pairwise

from rpm2.compressor import lexicon
from rpm2.compressor.syntax import Parse

_ELIDED = {"de": "d'", "que": "qu'", "lorsque": "lorsqu'", "puisque": "puisqu'"}
_RESTORED = {short: full for full, short in _ELIDED.items()}
_BEFORE_CONSONANT = lexicon.set_of("le la ce ne se ma ta sa du au")
_VOWEL = re.compile("[aeiouàâéèêëîïôûœ]")


def mend(parse: Parse, kept: list[int]) -> str | None:
    """The text of the kept tokens, or None if a seam would show."""
    texts = [parse.words[i].text for i in kept]
    blanks = [parse.words[i].space for i in kept]
    words = [i for i, tag in enumerate(parse.tags[:-1]) if tag != "PUNCT"]
    opening = next(n for n, i in enumerate(kept) if parse.tags[i] != "PUNCT")
    if parse.words[words[0]].text[0].isupper() and texts[opening].islower():
        texts[opening] = texts[opening][0].upper() + texts[opening][1:]
    for n, (left, right) in enumerate(pairwise(kept)):
        if left + 1 == right:
            continue
        before, after = parse.forms[left], parse.forms[right]
        if _clashes(parse, left, right):
            return None
        blanks[n] = parse.words[right - 1].space if after[0] in ",.;:!?…" else True
        if before in _ELIDED and _VOWEL.match(after):
            is_curly = any("’" in word.text for word in parse.words)
            texts[n] = texts[n][:-1] + ("’" if is_curly else "'")
        elif before in _RESTORED and not _VOWEL.match(after):
            texts[n] = texts[n][:-1] + "e"
        if texts[n].endswith(("'", "’")) and texts[n][0].isalpha():
            blanks[n] = False
    if all(word.space for word in parse.words[:-1]):  # tokenised text stays so
        return " ".join(texts)
    return "".join(text + " " * blank for text, blank in zip(texts, blanks, strict=True)).strip()


def _clashes(parse: Parse, left: int, right: int) -> bool:
    before, after = parse.forms[left], parse.forms[right]
    is_clitic = after.startswith("-") and after not in lexicon.DASHES
    if before == after or is_clitic or {before, after} <= lexicon.STOPS:
        return True
    if before in _ELIDED or before in _RESTORED:
        # `de [nombreux] élus` would need `des`, and `de le` would contract.
        would_change = parse.tags[left + 1] in ("ADJ", "ADV") or after in ("le", "les", "des", "du")
        # Only a dictionary knows whether an h or a y takes elision.
        is_unsure = not after[0].isalpha() or after[0] in "hy"
        return is_unsure or (before in ("de", "d'") and would_change)
    if before in _BEFORE_CONSONANT:
        return bool(_VOWEL.match(after)) or after[0] == "h"
    if before in ("l'", "cet", "son", "mon"):
        return not _VOWEL.match(after) and bool(_VOWEL.match(parse.forms[left + 1]))
    return before.endswith("'") or (before == "à" and after in ("le", "les"))
