"""The closed classes of French that grammar needs, in lower case with ASCII apostrophes."""

import re


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(choices: str) -> re.Pattern[str]:
    """Whole words or phrases. Blanks separate the choices, and `_` is a blank inside one."""
    pattern = "|".join(choices.split()).replace("_", " ")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


FULL_STOPS = set_of(". ! ? … ...")
STOPS = FULL_STOPS | {";", ":", ""}  # the empty form is the sentence's edge
DASHES = set_of("- -- – —")
BREAKS = STOPS | DASHES | set_of(", ( )")
SUBORDINATORS = set_of(
    "qui que qu' dont où quand lorsque lorsqu' puisque puisqu' si lequel laquelle"
)
LINKS = set_of("que qu' de d'")
CLITICS = set_of("ne n' se s' lui y le la l' les leur en")
OPENING_QUOTES = set_of('« “ "')
INVERTED = set_of("-t -il -ils -elle -elles -on")
AUXILIARIES = set_of("a ont avait avaient aurait auraient sont était étaient sera seront serait")

NEGATION = any_of("ne n' ni pas non sans aucune? jamais rien guère (?:null|aucun)ement")
DENIAL = any_of(r"dément\w* ni(?:e|é|ent|ant) contest[eé]\w* infirm[eé]\w* réfut\w+ à_tort")
CONDITION = any_of(
    "si s'_ils? sauf excepté hormis à_condition à_moins sous_réserve en_cas pourvu à_défaut "
    "à_l'_exception tant_qu[e'] sinon"
)
HEDGE = any_of(
    r"peut-être sans_doute apparemment probablement vraisemblablement éventuel\w* en_principe "
    r"en_théorie théoriquement semble paraît presque quasi\w* pratiquement environ (?:au|du)_moins "
    r"en_partie partiel\w* à_peine présumée?s? prétendu\w* supposée?s? possibles? potentiel\w* "
    r"probables? soi-disant parfois souvent généralement en_général en_moyenne a_priori "
    "assez trop"
)
CLEFT = any_of("c'_(?:est|était) ce_(?:sont|sera)")
SOURCE = any_of("selon d'_après à_en_croire à_(?:ses|leurs|mes)_yeux aux_yeux sources? avis")
