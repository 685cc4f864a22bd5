"""Porter's stemmer with the rules of ROUGE-1.5.5, which no library has.

They are Porter's revised rules, except that step 4 may take off up to three suffixes in turn.
"""

from collections.abc import Mapping


def _rules(text: str) -> dict[str, str]:
    """Read `suffix:replacement` pairs, and put the longest suffix first."""
    pairs = (rule.partition(":")[::2] for rule in text.split())
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


_PLURALS = _rules("sses:ss ies:i ss:ss s")
_STEP_2 = _rules(
    "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e "
    "ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous "
    "aliti:al iviti:ive biliti:ble logi:log"
)
_STEP_3 = _rules("icate:ic ative alize:al iciti:ic ical:ic ful ness")
_STEP_4 = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")


def porter_stem(word: str) -> str:
    word = _without_tense(_replace(word, _PLURALS, 0))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace(_replace(word, _STEP_2, 1), _STEP_3, 1)
    word = _replace(_replace(word, _STEP_4, 2), {"ment": ""}, 2)
    word = _replace(word, {"ion" if word.endswith(("sion", "tion")) else "ent": ""}, 2)
    word = _replace(word, {"e": ""}, 2 if _ends_short(word[:-1]) else 1)
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return _replace(word, {"eed": "ee"}, 1)
    stem = _replace(word, {"ing": "", "ed": ""}, 0)
    if stem == word or "v" not in _shape(stem):
        return word
    if stem[-2:] == stem[-1] * 2 and stem[-1] not in "aeiouylsz":
        return stem[:-1]
    needs_e = stem.endswith(("at", "bl", "iz")) or (_measure(stem) == 1 and _ends_short(stem))
    return stem + "e" if needs_e else stem


def _replace(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    """Apply the first rule that fits, if it leaves a long enough stem."""
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if _measure(stem) >= least_measure else word
    return word


def _shape(word: str) -> str:
    """`c` for each consonant and `v` for each vowel. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(stem: str) -> int:
    return _shape(stem).count("vc")


def _ends_short(stem: str) -> bool:
    return _shape(stem).endswith("cvc") and stem[-1] not in "wxy"
