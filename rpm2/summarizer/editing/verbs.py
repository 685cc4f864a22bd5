"""Whether a sentence has a main verb, with no tagger at hand."""

from itertools import pairwise

from rpm2.summarizer.editing.splice import QUOTED, frame, tokens
from rpm2.summarizer.editing.wording import Wording

_MOSTLY_QUOTED = 0.25  # of the sentence; its verb may then be in the quotation


def shows_a_verb(text: str, words: Wording) -> bool:
    """Beyond those of its dependent clauses: else it may be a caption."""
    own = frame(text)
    if not words.has_rules or own.count(QUOTED) > _MOSTLY_QUOTED * len(own):
        return True
    open_clauses, follows_a_verb = 0, False
    for before, word in pairwise(["", *tokens(own)]):
        is_verb = _is_finite(before, word, words)
        if is_verb and not follows_a_verb:  # "ne s'est" is one verb
            if not open_clauses:
                return True
            open_clauses -= 1
        elif word.lower() in words.set("clause_openers"):
            open_clauses += not words.has("before_a_comparison", before)
        follows_a_verb = is_verb
    return False


def may_be_a_verb(before: str, word: str, words: Wording) -> bool:
    """As in "le pont ferme", but not in "la ferme"."""
    return word.islower() and not words.has("before_a_noun", before.lower())


def _is_finite(before: str, word: str, words: Wording) -> bool:
    if word in words.set("auxiliaries"):
        return True
    is_listed = word in words.verb_forms or words.has("finite_verbs", word)
    # "enquête" is mostly a noun, but not right after a name.
    is_listed = is_listed or (before[:1].isupper() and word + "nt" in words.verb_forms)
    return is_listed and may_be_a_verb(before, word, words)
