"""The French words and phrases that the rules look for, in lower case with ASCII apostrophes."""

import re


def any_of(choices: str) -> re.Pattern[str]:
    """Whole words or phrases. Blanks separate the choices, and `_` is a blank inside one."""
    pattern = "|".join(sorted(choices.split(), key=len, reverse=True)).replace("_", " ")
    return re.compile(rf"(?<![\w-])(?:{pattern})(?:(?<=')|(?![\w-]))")


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DE = "(?:de|du|des|d')"
_A = "(?:à|au|aux)"
_QUE = "qu[e']"

# Grammar
SUBORDINATORS = set_of(
    "qui que qu' dont où quand lorsque lorsqu' puisque puisqu' quoique quoi lequel laquelle "
    "lesquels lesquelles auquel auxquels auxquelles duquel comment pourquoi combien"
)
COORDINATORS = set_of("et ou mais puis ni")
SUBJECT_PRONOUNS = set_of("il elle ils elles on nous je j' c'")
PARTICLES = set_of("de d' du van von ben -")
DASHES = set_of("- -- – —")
CLITICS = set_of("ne n' se s' lui y")
AUXILIARIES = set_of(
    "a ont avait avaient aura auront aurait auraient ait aient est sont était étaient sera "
    "seront serait seraient fut furent"
)
DETERMINERS = set_of("le la l' les un une des son sa ses leur leurs ce cet cette ces")

# What must stay, or makes a deletion near it unsafe
NEGATION = any_of("ne n' ni sans aucune? jamais rien guère non pas")
REFUTED = any_of(r"démenti\w* contestée?s? infirm\w+ réfut\w+ non_confirmée?s? à_tort")
DENIAL = any_of(r"ne n' sans pas dément\w* ni[eé]\w* contest\w+ refus\w+")
CONDITION = any_of("si s'ils? sauf à_condition à_moins sous_réserve en_cas")
HEDGE = any_of(
    "selon d'après si s'ils? sauf excepté hormis à_condition à_moins sous_réserve en_cas "
    f"pourvu_{_QUE} à_en_croire semble-t-il paraît-il peut-être sans_doute apparemment "
    "probablement officiellement en_principe en_théorie à_(?:ses|leurs)_yeux (?:de_)?sources? "
    "au_moins presque quasi quasiment du_moins en_tout_cas à_l'exception à_défaut "
    "(?:aux?_)?dires? tant_qu[e'] citée?s?_par"
)
# A rank, a count of occasions or a habit holds only within its time and place.
SCOPED = any_of(
    r"(?:le|la|les|son|sa|ses|leur|leurs|au|du|des)_(?:plus|moins) seule?s? seulement record "
    r"pires? meilleure?s? fois chaque uniquement content[eé]\w* contre_(?:\d+|une?) respectivement"
)
PAIRED = any_of(
    "entre(?!.*_et_) à_la_fois non_seulement d'une_part d'un_côté tant aussi_bien autant soit "
    "certes d'abord tantôt tellement trop assez suffisamment plutôt"
)
POINTS_BACK = any_of("ils? elles? lui eux son sa ses leurs? cela c' y celui celle ceux celles là")
POINTS_NEAR = any_of(
    "ce(?:tte|s)?_(?:derni(?:er|ère)s?|pays|ville|région|date|occasion|moment|jour-là|époque) "
    "ce(?:lui|lle|ux|lles)-(?:ci|là) suivante?s? lendemain veille plus_tard plus_tôt auparavant "
    "(?:le|la|les|du|au)_mêmes? lui_aussi elle_aussi à_son_tour"
)
NEEDS_CIRCUMSTANCE = any_of(
    r"lieu prévue?s? fixée?s? attendue?s? programmée?s? report\w+ repouss\w+ renvoy\w+ dat\w+ "
    r"remont\w+ interv[ie]\w+ surv[ie]\w+ déroul\w+ produite?s? produira tien\w+ tenue?s? "
    r"née?s? début\w+ commen[cç]\w+ démarr\w+ dur[eéa]\w* situ\w+ pass[eéa]\w* attend\w* expir\w+ "
    r"arriv\w+ tomb\w+ vien\w+ venue?s? inscri\w+ faite?s? prise?s? connue?s? effectuée?s? "
    r"rest\w+ faut faudra\w* fallu falla\w+ suffi\w+ besoin nécessaires? profit\w+ achèv\w+ "
    r"termin\w+ ouvrir\w+ c'est c'était rendez-vous mise?s? utilis\w+ choisie?s? trouv\w+ "
    r"figur[eé]\w*"
)
SPEECH = any_of(
    r"(?:déclar|affirm|indiqu|précis|ajout|expliqu|soulign|assur|estim|annonc|confi|confirm|"
    r"racont|rapport|comment|not|jug|lanc|insist|regrett|déplor|dénonc|observ|constat|résum|"
    r"témoign|martel|rappel|révél|relev|plaid|avou)(?:e|ent|é|ait|aient) di(?:t|sent|sait) "
    "rappellent rappelle révèle relève poursui(?:t|vi) conclut? prév(?:ient|enu) écri(?:t|vent) "
    "répondu? réagit? reconn(?:u|aît) souten?u soutient adm(?:is|et) appris averti"
)
SOURCE = any_of("selon d'après")

# What may go
OPENING_WORD = any_of("mais et or car")
_LINKS = (
    "toutefois cependant néanmoins pourtant par_ailleurs d'ailleurs en_effet en_outre en_revanche "
    "par_contre de_(?:son|leur)_côté pour_(?:sa|leur)_part quant_à_(?:lui|elles?|eux) "
    "tout_de_même quand_même finalement donc bien_sûr évidemment en_fait en_réalité au_total "
)
CONNECTIVE = any_of(
    _LINKS + "ainsi de_plus enfin bref du_coup en_tout de_même de_fait au_final en_clair "
    "parallèlement dans_le_même_temps par_conséquent en_conséquence au_contraire à_l'inverse "
    "ensuite puis surtout du_reste au_passage autrement_dit pour_autant aussi concrètement "
    "désormais depuis entre-temps pendant_ce_temps malgré_tout de_surcroît qui_plus_est "
    "dans_ce_(?:cadre|contexte) [àa]_(?:ce_propos|cet_égard|titre_indicatif|cette_occasion) "
    "effectivement de_toute_façon d'abord tout_d'abord d'autre_part par_exemple dès_lors aussitôt "
    "cette_fois aujourd'hui actuellement maintenant [àa]_présent résultat dans_la_foulée alors "
    "au_fond en_somme en_définitive paradoxalement curieusement étrangement bien_entendu "
    "a_l'inverse (?:de_)?(?:son|leur)_coté par_la_suite récemment en_attendant"
)
ADVERB = any_of(
    _LINKS + "également notamment déjà d'ores_et_déjà actuellement aussitôt immédiatement "
    "clairement fermement vivement récemment ensuite définitivement formellement véritablement "
    "littéralement tout_simplement précisément justement effectivement longuement rapidement "
    "par_exemple dernièrement publiquement directement personnellement durement violemment "
    "sérieusement profondément considérablement nettement sensiblement solennellement vraiment "
    "massivement activement régulièrement ouvertement explicitement chaleureusement aujourd'hui "
    "désormais maintenant encore même bien enfin à_plusieurs_reprises lui-même elle-même "
    "eux-mêmes (?:lui|elle|eux)_aussi à_son_tour par_la_suite largement fortement aussi ainsi "
    "alors catégoriquement brutalement sévèrement soigneusement discrètement naturellement"
)
EPITHET = any_of(
    "célèbres? fameux fameuses? vastes? importante?s? énormes? immenses? actuel(?:le)?s? "
    "prestigieu(?:x|ses?) spectaculaires? brève bref lourde?s? vive?s? vifs? impressionnante?s?"
)
INTENSIFIER = any_of("très extrêmement particulièrement totalement parfaitement complètement")

_DAY = "(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)"
_MONTH = "(?:janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre)"
_DATE = rf"(?:1er|\d\d?) {_MONTH}(?: \d{{4}})?"
_HOUR = r"(?:à|vers|peu avant|peu après) \d\d? ?(?:heures?|h)(?: ?\d\d)?(?: du (?:matin|soir))?"
_PART = (
    "(?:matin|soir|midi|après-midi|au (?:matin|soir)|dans (?:la (?:matinée|soirée|nuit)|"
    "l'après-midi)|en (?:début|fin|milieu) (?:de (?:matinée|journée|soirée)|d'après-midi))"
)
TIME = re.compile(
    rf"(?<![\w-])(?:dans la nuit (?:de {_DAY} à {_DAY}|du \d\d? au {_DATE})"
    rf"|(?:ce |le (?={_DAY} \d))?{_DAY}(?: {_DATE})?|le {_DATE}|avant-hier|hier|ce (?:matin|soir)"
    rf"|ce week-end|cet après-midi|cette (?:nuit|semaine)|la semaine dernière|le mois dernier"
    rf"|en (?:début|fin) de semaine|ces derni(?:ers jours|ers mois|ères semaines)"
    rf"|dès {_DAY}(?: {_DATE})?"
    rf"|(?:en|début|fin) {_MONTH}(?= dernier)|(?=dans |en ){_PART}|{_HOUR})"
    rf"(?: dernier| prochain)?(?: {_PART})?(?: {_HOUR})?(?![\w-])"
)
# Longer stretches of time, which only a past event can do without.
PERIOD = re.compile(
    rf"\b(?:(?:en|début|fin) {_MONTH}(?: \d{{4}})?|en (?:19|20)\d\d|l'an dernier|l'année dernière|"
    r"cette année|cet été|il y a \w+ (?:ans?|mois|semaines?|jours?))(?![\w-])"
)
ANY_TIME = re.compile(rf"\b(?:{_DAY}|{_MONTH}|hier|demain|aujourd'hui|(?:19|20)\d\d)\b")
AGE = re.compile(r"(?:(?:aujourd'hui )?âgée?s? de )?\d+ ans(?: et demi)?")

RELATIVE = any_of(
    "qui dont où d'où ce_qui ce_qu[e'] ce_dont lequel laquelle lesquel(?:le)?s auquel "
    "auxquel(?:le)?s (?:à|dans|pour|sur|avec|par|chez|parmi|contre|devant|selon|au_cours_de)_"
    "(?:qui|lequel|laquelle|lesquel(?:le)?s) au_cours_duquel"
)
SETTING = any_of(
    f"lors_{_DE} à_l'occasion_{_DE} au_cours_{_DE} à_l'issue_{_DE} en_marge_{_DE} "
    f"dans_le_cadre_{_DE} en_présence_{_DE} en_compagnie_{_DE} au_terme_{_DE} au_lendemain_{_DE} "
    f"à_la_veille_{_DE} à_la_suite_{_DE} suite_{_A} à_la_demande_{_DE} à_l'appel_{_DE} malgré "
    rf"en_dépit_{_DE} après_(?!tout|coup)(?=\w)\w+ après_(?=[ld]')\w' afin_(?:de|d'|{_QUE}) "
    f"en_raison_{_DE} grâce_{_A} à_l'aide_{_DE} en_vue_{_DE} (?:juste_|peu_)?avant_(?:de|d') "
    f"juste_après alors_{_QUE} à_la_sortie_{_DE} à_(?:son|sa|leur)_(?:arrivée|retour|sortie) "
    "sous_les_yeux à_l'heure_où en_(?:signe|guise|remplacement|réponse|référence) "
    f"dans_son_édition à_cause_{_DE} aux_côtés_{_DE} sur_fond_{_DE} dans_la_foulée_{_DE} "
    f"à_l'initiative_{_DE} dans_le_but tandis_{_QUE} tout_en en_visite conformément_{_A} "
    f"contrairement_{_A} à_l'instar_{_DE}"
)
DELAY = any_of(
    r"(?:près_d[e']_?|plus_d[e']_?|moins_d[e']_?)?(?:\w+_(?:heures?|jours?|semaines?|mois|ans?)|peu)_"
    "(?:seulement_)?(?:après|avant)"
)
AFTERTHOUGHT = any_of(
    f"notamment en_particulier y_compris soit c'est-à-dire car puisque puisqu' parce_{_QUE} "
    rf"ainsi_{_QUE} à_commencer_par avec sans contre_\d+ en_(?:hausse|baisse|recul) près_{_DE} "
    f"d'autant_{_QUE} au_moment_où bien_{_QUE} comme loin_{_DE} au_(?:nord|sud) "
    r"dans_(?:le_(?:nord|sud|centre)(?:-\w+)?|l'(?:est|ouest)|la_banlieue) en_attendant "
    f"alors_même_{_QUE} lorsque lorsqu' avant_{_QUE} faute_{_DE} de_peur au_point à_l'image_{_DE} "
    f"sans_{_QUE} au_prix_{_DE} dans_l'attente "
    f"au_lieu_{_DE} au_détriment_{_DE} à_la_différence_{_DE} au_risque_{_DE} quitte_à"
)
CHANNEL = re.compile(
    r"\b(?:dans (?:un|une|son|sa) (?:communiqué|entretien|interview|lettre|déclaration|discours|"
    r"message|allocution|tribune)|(?:à|devant) (?:la presse|des journalistes|l'afp|reuters)|"
    r"aux journalistes|au micro d[e']|sur (?:rtl|europe 1|france[ -](?:info|inter|2|3)|lci|rmc|"
    r"tf1|canal\+|i-télé|bfm))(?!\w)"
)

# Offices that a name can stand for. The first kind may take a complement with no comma after it.
OFFICE = any_of(
    "(?:ex-|vice-)*(?:présidente?|ministre|secrétaire|maire|pdg|patron(?:ne)?|chef|"
    "direct(?:eur|rice)|députée?|sénat(?:eur|rice)|procureure?|préfète?|gouverneur|"
    "chanceli(?:er|ère)|commissaire|leader)"
)
ROLE = any_of(
    "(?:ex-)?(?:porte-parole|avocate?|conseill(?:er|ère)|candidate?|déléguée?|juge|trader|général|"
    "colonel|professeure?|docteur|historien(?:ne)?|économiste|ingénieure?|journaliste|écrivain|"
    "act(?:eur|rice)|chant(?:eur|euse)|champion(?:ne)?|coureur|entraîneur|sélectionneur|otage|"
    "présentat(?:eur|rice)|réalisat(?:eur|rice)|responsable|dirigeante?|fondat(?:eur|rice)|"
    "socialiste|démocrate|républicaine?|milliardaire|financier|cherch(?:eur|euse)|homologue)"
)
# A known forename is the only sure sign of where a title ends and a name begins.
FORENAMES = set_of(
    "Alain Albert Alexandre Ali Alice André Angela Anne Antoine Arnaud Barack Benjamin Benoît "
    "Bernard Bertrand Bill Brice Brigitte Bruno Carla Carlos Caroline Catherine Cécile Chantal "
    "Charles Christian Christiane Christine Christophe Claire Claude Daniel David Denis Didier "
    "Dmitri Dominique Donald Édouard Edouard Élisabeth Elisabeth Emmanuel Éric Eric Étienne "
    "Etienne Fabien Fabrice Florence Francis Franck François Françoise Frédéric Gabriel Gaspard "
    "George Georges Gérard Gilbert Gilles Gordon Guillaume Guy Hélène Henri Henry Hervé Hillary "
    "Hubert Hugo Ingrid Irène Isabelle Jacques James Jean Jérôme Joe John José Joseph Juan Julie "
    "Julien Laurence Laurent Lionel Louis Luc Lucie Luis Manuel Marc Marie Marine Mark Martin "
    "Martine Mathieu Maurice Michael Michel Michèle Mohamed Nadine Nathalie Nicolas Nicole "
    "Noémie Olivier Pascal Patrice Patricia Patrick Paul Peter Philippe Pierre Rachida Raymond "
    "Rémi René Richard Robert Roger Roselyne Samir Sarah Sébastien Ségolène Serge Silvio Simon "
    "Sophie Stéphane Sylvie Théodore Thierry Thomas Tom Tony Valérie Véronique Victor Vincent "
    "Vladimir William Xavier Yann Yves"
)
