"""Dates that are true only on the day of their article: make them real, or take them out."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rpm2.summarizer.editing.splice import QUOTED, cut, frame, has_verb, lower_frame, put, tokens
from rpm2.summarizer.editing.verbs import is_finite, shows_a_verb
from rpm2.summarizer.editing.wording import Wording

Tense = Literal["past", "future", "unclear"]

_SIDE = r"(?:<last>|<next>)"
_DAY = (
    r"(?:(?P<on><on_day>) )?(?:<before_a_day> )?"
    r"(?:(?P<near><near_days>)(?:,? <weekdays>)?"  # hier, hier lundi
    # ce lundi, last Monday
    rf"|(?:(?:<this>|<side_before_a_day>) )?(?P<weekday><weekdays>)(?: {_SIDE}s?)?)"
    r"(?:,? (?P<part><times_of_day>)(?: <side_after_a_day>\b)?)?"  # lundi soir
    rf"(?:,? (?P<given><day_and_month>)(?: {_SIDE}s?)?)?"  # lundi 3 mai
)
# dernières 24 heures, sept derniers jours
_LAST_UNITS = (
    r"(?=(?:<count> )?<last>)(?:<last>s )?(?P<count><count>) ?(?:<last>s )?(?P<unit><units>)"
    r"(?! <of>| du )"
)
_RELATIVE_DATE = (
    r"(?<![\w-])(?:(?P<night><nights>)(?: (?P<morning_after><day_and_month>))?"
    rf"|{_DAY}"
    r"|<this> (?P<this_day><day_and_month>)"  # ce 3 mai
    r"|(?P<today><parts_of_today>)"
    rf"|(?P<month_name><months>) {_SIDE}s?"  # en mai dernier
    r"|(?P<year><years>)|(?P<month><whole_months>)"
    rf"|<over_the_last> {_LAST_UNITS}"
    r"|(?P<period><periods>)|(?P<span><needed_spans>))(?![\w-])"
)
_TENSE_CUE = r"\b(?:(?P<unclear><unclear_cues>)|(?P<future><future_cues>)|(?P<past><past_cues>))\b"
_SPEECH_TAG = r" <speech_verbs> (?!.*\b<clause_openers>(?: |(?<=')))"
_A_TALLY = r"\b(?!<indefinite_articles>\b|(?:19|20)\d\d\b)<count>\b"
_DAY_NUMBER = r" (?:1er|\d\d?)(?= <prepositions> | <conjunctions> |[,.](?!\d))"  # samedi| 26 à midi
# lundi| et mardi, de lundi| au 3 mai
_ANOTHER_DAY = (
    r" (?:<conjunctions>|<up_to>) (?:<of> ?)?(?:<this> )?(?:<weekdays>|<near_days>|<day_and_month>)"
)
_AUXILIARY_BEFORE = r"\b<compound_tense> $"  # sera publié |
# un avis reçu |
_NOUN_BEFORE = r"\b(?:<definite_articles>|<indefinite_articles>) ?(?<=[ '])(?:\w+ ){2,3}$"
_LONE_PARTICIPLE = r", (?!<dated_participles>)<participle> $"  # le tireur, abattu |
_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TODAY = 2  # its place among the near days
_WORD_BEFORE = re.compile(r"\b(?:([\w-]++)[ '])?(d'ici|c'est|c'était|\w+'|\w+) ?$")
_CLAUSE_END = re.compile(r"[,.;:!?()]")
_CUE_REACH = 32  # characters around its cues, within which a date lies
_VERB_REACH = 5  # words
_NEAR_DAYS = 3  # a day that is further off needs a verb close by to say which way it lies
_FEWEST_WORDS_AFTER = 2  # "rouvrira lundi" says little without its date


def edit_dates(text: str, written: datetime.date | None, words: Wording) -> tuple[str, bool]:
    """The sentence without relative dates outside quotations, and whether one had to stay."""
    own = lower_frame(text)
    cues = list(words.pattern("<date_cues>").finditer(own))
    if not cues:
        return text, False
    start, end = max(0, cues[0].start() - _CUE_REACH), cues[-1].end() + _CUE_REACH
    is_stuck = False
    # From the right, so that an edit does not move the dates that are still to do.
    for match in reversed(list(words.pattern(_RELATIVE_DATE).finditer(own, start, end))):
        edited = _RelativeDate(match, written, words).edit(text)
        is_stuck = is_stuck or edited is None
        text = edited or text
    return text, is_stuck


def tense_of(own: str, words: Wording) -> Tense:
    """Of the first verb that shows one."""
    return _tense(words.pattern(_TENSE_CUE).search(own))


def _tense(cue: re.Match[str] | None) -> Tense:
    if not cue or cue["unclear"]:
        return "unclear"
    return "past" if cue["past"] else "future"


@dataclass(frozen=True)
class _RelativeDate:
    match: re.Match[str]  # in the sentence's lower frame
    written: datetime.date | None
    words: Wording

    def edit(self, text: str) -> str | None:
        """The text with this date real or gone, or None if neither can be."""
        match = self.match
        start, end = match.span()
        if match["given"] or match["this_day"]:
            if self.words.has("indefinite_articles", self.words_before[1]):
                return None  # un samedi 3 mai chargé
            given = match.span("given" if match["given"] else "this_day")
            return self._on_day(text, text[slice(*given)], end)
        if match["morning_after"]:
            night = self._night_before(match["morning_after"])
            return put(text, start, end, night, self.words) if night else None
        if match["weekday"] and (day := self.words.pattern(_DAY_NUMBER).match(self.after)):
            # "du samedi 26 au dimanche 27 mai" has its month further on.
            has_a_month = self.words.pattern(r"\b<months>\b").search(self.after[:40])
            return self._on_day(text, day[0].strip(), end + day.end()) if has_a_month else None
        if self._is_habit() or self._is_in_a_name(text) or self._is_placed_by_its_sentence():
            return text
        if match["unit"] and not self.is_governed and self._follows_a_tally():
            span = self.words.form("span_form").format_map(match.groupdict())
            return put(text, start, end, span, self.words)
        if match["month_name"]:
            return text[: match.end("month_name")] + self._year_of_month() + text[end:]
        if self.after.startswith("'s"):  # Monday's vote
            return None
        if phrase := self._real_date():
            return put(text, start, end, phrase, self.words)
        return self._without(text)

    def _on_day(self, text: str, day: str, end: int) -> str:
        """The text with the day that it gives itself, in place of the words up to `end`."""
        phrase = self._with_preposition(self.words.form("on_day_form").format(date=day), "on_day")
        return put(text, self.match.start(), end, phrase, self.words)

    @cached_property
    def before(self) -> str:
        return self.match.string[: self.match.start()]

    @cached_property
    def after(self) -> str:
        return self.match.string[self.match.end() :]

    @cached_property
    def words_before(self) -> tuple[str, str]:
        """The last two, each empty if a comma or the start of the sentence comes first."""
        found = _WORD_BEFORE.search(self.before[-40:])
        return (found[1] or "", found[2]) if found else ("", "")

    @cached_property
    def is_governed(self) -> bool:
        return self.words.has("date_governors", self.words_before[1])

    @cached_property
    def side(self) -> int:
        """-1 for "dernier", 1 for "prochain", else 0."""
        if self.words.pattern(r"\b<last>s?\b").search(self.match[0]):
            return -1
        return 1 if self.words.pattern(r"\b<next>s?\b").search(self.match[0]) else 0

    @cached_property
    def cue(self) -> tuple[Tense, bool]:
        """The tense of the verb that the date goes with, and whether that verb is close by."""
        if self.side:
            return "past" if self.side < 0 else "future", True
        cues = list(self.words.pattern(_TENSE_CUE).finditer(self.before))
        between = self.before[cues[-1].end() if cues else 0 :]
        if between.strip() and self.follows_a_bare_participle:
            return "past", True  # un rapport publié lundi
        # "appelle à la grève mardi, a-t-il dit": the verb that it goes with is in the present.
        if not cues:
            cue = self.words.pattern(_TENSE_CUE).search(self.after)
            up_to_the_cue = between + self.after[: cue.start() if cue else 0]
            has_a_present = shows_a_verb(up_to_the_cue.replace(QUOTED, ""), self.words)
            return "unclear" if has_a_present else _tense(cue), not between
        is_close = len(between.split()) <= _VERB_REACH and not has_verb(between, self.words)
        return _tense(cues[-1]), is_close

    @cached_property
    def follows_a_bare_participle(self) -> bool:
        """ "un avis publié", unlike "sera publié" or "la liberté"."""
        words, close_by = self.words, self.before[-40:]
        if not words.pattern(r"\b<bare_participles> $").search(close_by):
            return False
        lead = tokens(close_by)[-2:-1]
        is_a_noun = words.has_any("before_a_noun", lead) or words.has_any("unfinished", lead)
        return not is_a_noun and not words.pattern(_AUXILIARY_BEFORE).search(close_by)

    def _follows_a_tally(self) -> bool:
        return bool(self.words.pattern(_A_TALLY).search(self.before.rpartition(", ")[2]))

    def _is_habit(self) -> bool:
        if self.match[0].split()[0] != self.match["weekday"] or self.side:
            return False
        if self.words.pattern(r" <up_to> <weekdays> \d").match(self.after):
            return False  # du dimanche au lundi 9 avril
        is_named = self.words.pattern(r" <after_a_habit>\b").match(self.after)
        return self.words.has("before_a_habit", self.words_before[1]) or bool(is_named)

    def _is_placed_by_its_sentence(self) -> bool:
        """ "le 3 mai dans la soirée" and "ce soir de juin 1994" are as true on any day."""
        is_a_day = self.match["weekday"] or self.match["today"]
        if is_a_day and self.words.pattern(r" <in_a_named_month>\b").match(self.after):
            return True
        is_a_part = self.words.pattern(r"<stretches_of_day>$").search(self.match["period"] or "")
        return bool(is_a_part and self.words.pattern(r"<day_and_month>").search(self.match.string))

    def _is_in_a_name(self, text: str) -> bool:
        """French gives a day no capital, except in "France Dimanche"."""
        has_capital = (
            text[self.match.start()].isupper() and self.before.rstrip("-–/ ")[-1:].isalpha()
        )
        return has_capital and self.words.entries("months")[0].islower()

    def _year_of_month(self) -> str:
        if not self.written:
            return ""
        months = [month.lower() for month in self.words.entries("months")]
        months_ahead = months.index(self.match["month_name"]) + 1 - self.written.month
        if months_ahead == 0:
            return ""  # this month's or another year's: the writer does not say
        is_this_year = (months_ahead > 0) == (self.side > 0)
        return f" {self.written.year + (0 if is_this_year else self.side)}"

    def _real_date(self) -> str | None:
        match, written, words = self.match, self.written, self.words
        if not written or match["period"] or match["span"] or match["unit"]:
            return None
        if match["year"]:
            year = str(written.year + self.side)
            follows_a_day = words.pattern(r"<day_and_month> $").search(self.before[-20:])
            return year if follows_a_day else self._with_preposition(year, "in_period")
        if match["month"]:
            its_year, month = divmod(written.year * 12 + written.month - 1 + self.side, 12)
            phrase = words.form("month_form").format(
                month=words.entries("months")[month], year=its_year
            )
            return self._with_preposition(phrase, "in_period")
        offset = self._days_ahead(written)
        if offset is None:
            return None
        date = self._spelled(written + datetime.timedelta(days=offset))
        if match["night"]:
            return self._night_before(date)
        phrase = words.form("on_day_form").format(date=date)
        part = (match["part"] or match["today"] or "").rpartition(" ")[2]
        if words.has("parts_after_a_date", part):
            phrase = words.form("day_with_part_form").format(date=phrase, part=part)
        return self._with_preposition(phrase, "on_day")

    def _days_ahead(self, written: datetime.date) -> int | None:
        """From the article's day to the day that is meant, if that is beyond doubt."""
        match, words = self.match, self.words
        if match["today"]:
            return 0
        if near := match["near"]:
            # Only a verb close by makes it a day: "a dit aujourd'hui".
            last_words = _CLAUSE_END.split(self.before)[-1].split()[-_VERB_REACH:]
            clause = " ".join(last_words) if self.before else self.after
            is_so_far = words.has("up_to", self.words_before[1])  # jusqu'à aujourd'hui
            is_figurative = words.has("figurative_days", near) and (
                is_so_far or tense_of(clause, words) == "unclear"
            )
            return None if is_figurative else words.entries("near_days").index(near) - _TODAY
        weekday = match["weekday"] or match["night"].split()[-1]
        if weekday not in words.set("weekdays"):
            return None
        ahead = (words.entries("weekdays").index(weekday) - written.weekday()) % 7
        tense, is_close = self.cue
        if ahead == 0:
            # "aura lieu jeudi", on a Thursday, may be that day or the next of its name.
            is_doubtful = tense == "future" and not (
                self.side or match[0].startswith(words.form("this"))
            )
            return None if is_doubtful else 7 * self.side
        if tense == "unclear":
            return None
        offset = ahead if tense == "future" else ahead - 7
        # Six days off is more likely one day the other way: an evening paper bears tomorrow's date.
        furthest = 6 if self.side else 5 if is_close else _NEAR_DAYS
        return offset if abs(offset) <= furthest else None

    def _night_before(self, date: str) -> str | None:
        day = date.split()[0]
        if not day.isdigit() or int(day) <= 2:  # its eve has another month, or another spelling
            return None
        return self.words.form("night_form").format(eve=int(day) - 1, date=date)

    def _spelled(self, day: datetime.date) -> str:
        return self.words.form("day_form").format(
            day=self.words.form("first_of_month") if day.day == 1 else day.day,
            month=self.words.entries("months")[day.month - 1],
            year=day.year,
        )

    def _with_preposition(self, phrase: str, preposition: str) -> str:
        """ "en 2008" stands alone, but it is "depuis 2008"."""
        is_coordinated = self.words.has("conjunctions", self.words_before[1])
        if self.is_governed and not is_coordinated and not self.match["on"]:
            return phrase
        return f"{self.words.form(preposition)} {phrase}".lstrip()

    def _without(self, text: str) -> str | None:
        words = self.words
        start, end = self.match.span()
        second_last, last = self.words_before
        if self.match["year"] or self.match["month"] or self.match["span"] or self.match["unit"]:
            return None  # the figures of one year are not those of all time
        if words.pattern(_ANOTHER_DAY).match(self.after):
            return None
        if self.is_governed:
            is_noun_complement = (
                words.has("of", last)
                and self.match["weekday"]
                and second_last
                and not words.has("before_a_needed_of", second_last)
                and not words.has("conjunctions", second_last)
            )
            return cut(text, start - len(last) - 1, end, words) if is_noun_complement else None
        if hour := words.pattern(r",? <hours>\b").match(self.after):
            end += hour.end()
        elif hour := words.pattern(r"\b<hours>,? $").search(self.before[-40:]):
            start -= len(hour[0])
        rest = self.match.string[end:]
        words_after = len(_CLAUSE_END.split(rest)[0].split())
        if self._carries_the_meaning(words_after) or self._is_a_subject(text[end:]):
            return None
        if not words_after and self.follows_a_bare_participle:
            # "un avis publié" would be left waiting for its date.
            participle = words.pattern(r"\b<dated_participles> $").search(self.before[-40:])
            if participle:
                start -= len(participle[0])
            elif words.pattern(_NOUN_BEFORE).search(self.before[-40:]):
                return None
        return cut(text, start, end, words)

    def _carries_the_meaning(self, words_after: int) -> bool:
        words, date = self.words, self.match[0]
        clause_before = _CLAUSE_END.split(self.before)[-1]
        if words.pattern(r"\b<negations>(?:\b|(?<='))").search(clause_before):
            return True  # "n'a pas ouvert hier" is not "n'a pas ouvert"
        if words.pattern(r"\b<contrasts>").search(self.before.rpartition(", ")[2]):
            return True  # "dix cas, contre 3 lundi"
        ends_its_phrase = not words_after or words.has_any("conjunctions", tokens(self.after)[:1])
        if ends_its_phrase and words.has("date_predicates", self.words_before[1]):
            return True
        if not words_after and words.pattern(_LONE_PARTICIPLE).search(self.before[-30:]):
            return True
        if not tokens(self.before + self.after):
            return True
        is_ahead = words.pattern(r"\b<days_ahead>\b").search(date)
        if is_ahead and not words.pattern(r"\b<future_cues>\b").search(self.match.string):
            return True
        if words.has("figurative_days", date) and self.cue != ("future", True):
            return bool(_A_YEAR.search(self.before))  # En 2012, Roux, aujourd'hui maire, …
        is_last = words_after < _FEWEST_WORDS_AFTER
        return is_last and self.cue[0] != "past" and self._may_be_the_news(clause_before)

    def _may_be_the_news(self, clause_before: str) -> bool:
        """Unlike "À Norvik lundi, le pont…" and "…, raconte le journal lundi"."""
        words, earlier = self.words, self.before.removesuffix(clause_before)
        if words.pattern(_SPEECH_TAG).match(clause_before) and shows_a_verb(earlier, words):
            return False
        is_a_phrase = words.pattern(r"$|(?:<prepositions>|<conjunctions>)\b").match(self.before)
        is_a_plan = words.pattern(_TENSE_CUE).search(clause_before)
        has_its_verb = shows_a_verb(self.before.replace(QUOTED, ""), words)
        return not is_a_phrase or bool(is_a_plan) or has_its_verb

    def _is_a_subject(self, rest: str) -> bool:
        """ "Ce mois a été calme", "Samedi noir sur les routes", or as in "Hier, a eu lieu…"."""
        following = tokens(frame(rest))[:1]
        opens_a_clause = not self.before or self.before.endswith(", ")
        if not (opens_a_clause and following and (rest.startswith(" ") or not self.before)):
            return False
        if is_finite("", following[0], self.words):
            return True
        if self.before or not rest.startswith(" "):
            return False
        return following[0].islower() and not self.words.has("sentence_openers", following[0])
