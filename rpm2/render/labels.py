"""The words on figures, in English and in French."""

from rpm2.errors import UsageError

_FRENCH = {
    "Distribution of compression rates": "Distribution des taux de compression",
    "Compression rate (% of tokens kept)": "Taux de compression (% de tokens conservés)",
    "Sentences (%)": "Phrases (%)",
    "Untouched": "Intactes",
    "Lengths of deleted spans": "Longueur des segments supprimés",
    "Span length (tokens)": "Longueur du segment (tokens)",
    "Spans (count, log scale)": "Segments (nombre, échelle log.)",
    "Deletions in sentences of under 17 tokens": "Suppressions, phrases de moins de 17 tokens",
    "Deletions in sentences of 17 to 31 tokens": "Suppressions, phrases de 17 à 31 tokens",
    "Deletions in sentences of over 31 tokens": "Suppressions, phrases de plus de 31 tokens",
    "Position in the sentence (% of its length)": "Position dans la phrase (% de sa longueur)",
    "Tokens deleted (%)": "Tokens supprimés (%)",
    "Agreement between annotators": "Accord entre annotateurs",
    "Phi over all tokens": "Phi sur tous les tokens",
    "Annotator": "Annotateur",
    "Retention by part of speech": "Conservation par catégorie grammaticale",
    "Tokens kept (%)": "Tokens conservés (%)",
    "Part of speech": "Catégorie grammaticale",
    "Parts of speech in documents and summaries": "Catégories dans les documents et les résumés",
    "Share of tokens (%)": "Part des tokens (%)",
    "Sentence lengths": "Longueur des phrases",
    "Sentence length (tokens)": "Longueur de la phrase (tokens)",
    "Summaries": "Résumés",
    "Corpus: ": "Corpus : ",
    "model-written, model-labelled sample": "échantillon écrit et annoté par un modèle",
    "n/a": "n.d.",
    "noun": "nom",
    "preposition": "préposition",
    "punctuation": "ponctuation",
    "verb": "verbe",
    "determiner": "déterminant",
    "pronoun": "pronom",
    "adjective": "adjectif",
    "adverb": "adverbe",
    "conjunction": "conjonction",
    "number": "nombre",
    "proper name": "nom propre",
    "other": "autre",
    "sentence end": "fin de phrase",
    "double quote": "guillemet",
}


class Labels:
    def __init__(self, lang: str) -> None:
        if lang.lower() not in ("en", "fr"):
            raise UsageError("labels are in en or fr")
        self._french = lang.lower() == "fr"

    def __call__(self, english: str) -> str:
        return _FRENCH.get(english, english) if self._french else english

    def number(self, value: float, form: str = "g") -> str:
        text = format(value, form).replace("-", "−")
        return text.replace(".", ",") if self._french else text
