"""Whether a sentence has a main verb, with no tagger at hand."""

from functools import lru_cache
from itertools import pairwise

from rpm2.summarizer.editing.splice import QUOTED, frame, tokens
from rpm2.summarizer.editing.wording import Wording

_MOSTLY_QUOTED = 0.25  # of the sentence; its verb may then be in the quotation


@lru_cache(maxsize=4096)
def shows_a_verb(text: str, words: Wording) -> bool:
    """Beyond those of its dependent clauses: else it may be a caption."""
    own = words.pattern(r"\b<idle_clitics>").sub("", frame(text))
    if not words.has_rules or own.count(QUOTED) > _MOSTLY_QUOTED * len(own):
        return True
    open_clauses, follows_a_verb = 0, False
    opens_on_a_subject = words.has("definite_articles", "".join(tokens(own)[:1]).lower())
    for place, (before, word) in enumerate(pairwise(["", *tokens(own)])):
        follows_a_subject = before[:1].isupper() or (opens_on_a_subject and place == 2)
        is_verb = is_finite(before, word, words, follows_a_subject)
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


def is_finite(before: str, word: str, words: Wording, follows_a_subject: bool = False) -> bool:
    if word in words.set("auxiliaries"):
        return True
    is_listed = word in words.verb_forms or words.has("finite_verbs", word)
    # "enquête" is mostly a noun, but not right after a name or an opening "le juge".
    is_listed = is_listed or (follows_a_subject and word + "nt" in words.verb_forms)
    return is_listed and may_be_a_verb(before, word, words)
