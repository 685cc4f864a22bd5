"""Dates that are true only on the day of their article: make them real, or take them out."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rpm2.summarizer.editing.splice import QUOTED, cut, lower_frame, put, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording

Tense = Literal["past", "future", "unclear"]

_SIDE = r"(?:<last>|<next>)"
_DAY = (
    r"(?:(?P<on><on_day>) )?(?:<before_a_day> )?"
    r"(?:(?P<near><near_days>)(?:,? <weekdays>)?"  # hier, hier lundi
    rf"|(?:(?:<this>|{_SIDE}) )?(?P<weekday><weekdays>)(?: {_SIDE})?)"  # ce lundi, last Monday
    r"(?:,? (?P<part><times_of_day>))?"  # lundi soir
    rf"(?:,? (?P<given><day_and_month>)(?: {_SIDE}s?)?)?"  # lundi 3 mai
)
_RELATIVE_DATE = (
    r"(?<![\w-])(?:(?P<night><nights>)(?: (?P<morning_after><day_and_month>))?"
    rf"|{_DAY}"
    r"|<this> (?P<this_day><day_and_month>)"  # ce 3 mai
    r"|(?P<today><parts_of_today>)"
    rf"|(?P<month_name><months>) {_SIDE}s?"  # en mai dernier
    r"|(?P<year><years>)|(?P<month><whole_months>)"
    r"|(?P<period><periods>)|(?P<long_ago><long_ago>))(?![\w-])"
)
_TENSE_CUE = r"\b(?:(?P<unclear><unclear_cues>)|(?P<future><future_cues>)|(?P<past><past_cues>))\b"
_DAY_NUMBER = r" \d\d?(?= <prepositions> | <conjunctions> |[,.](?!\d))"  # samedi| 26 à midi
_ANOTHER_DAY = (
    r" <conjunctions> (?:<of> ?)?(?:<this> )?(?:<weekdays>|<near_days>)"  # lundi| et mardi
)
_AUXILIARY_BEFORE = r"\b(?:<auxiliaries>|<infinitive_auxiliaries>) (?:\w+ ){1,2}$"  # sera publié |
_TODAY = 2  # its place among the near days
_WORD_BEFORE = re.compile(r"(?:([\w-]+)[ '])?(d'ici|c'est|c'était|\w+'|\w+) ?$")
_CLAUSE_END = re.compile(r"[,.;:!?()]")
_VERB_REACH = 5  # words
_FEWEST_WORDS_AFTER = 2  # "rouvrira lundi" says little without its date


def edit_dates(text: str, written: datetime.date | None, words: Wording) -> tuple[str, bool]:
    """The sentence without relative dates outside quotations, and whether one had to stay."""
    frame = lower_frame(text)
    if not words.has_any("date_cues", tokens(frame)):
        return text, False
    is_stuck = False
    # From the right, so that an edit does not move the dates that are still to do.
    for match in reversed(list(words.pattern(_RELATIVE_DATE).finditer(frame))):
        edited = _RelativeDate(match, written, words).edit(text)
        is_stuck = is_stuck or edited is None
        text = edited or text
    return text, is_stuck


def tense_of(frame: str, words: Wording) -> Tense:
    """Of the first verb that shows one."""
    return _tense(words.pattern(_TENSE_CUE).search(frame))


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
        if self._is_habit() or self._is_in_a_name(text):
            return text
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
        if self.words.pattern(r"\b<last>\b").search(self.match[0]):
            return -1
        return 1 if self.words.pattern(r"\b<next>\b").search(self.match[0]) else 0

    @cached_property
    def tense(self) -> Tense:
        """That of the nearest verb before the date or, if there is none, of the first after."""
        if self.side:
            return "past" if self.side < 0 else "future"
        cues = list(self.words.pattern(_TENSE_CUE).finditer(self.before))
        last = self.words_before[1]
        follows_a_cue = bool(cues) and cues[-1].end() >= len(self.before) - 1
        if not follows_a_cue and self._is_bare_participle(last):
            return "past"  # un rapport publié lundi
        if cues:
            return _tense(cues[-1])
        # "appelle à la grève mardi, a-t-il dit": the verb that it goes with is in the present.
        has_a_present = shows_a_verb(self.before.replace(QUOTED, ""), self.words)
        return "unclear" if has_a_present else tense_of(self.after, self.words)

    def _is_bare_participle(self, word: str) -> bool:
        has_auxiliary = self.words.pattern(_AUXILIARY_BEFORE).search(self.before[-40:])
        return self.words.has("bare_participles", word) and not has_auxiliary

    def _is_habit(self) -> bool:
        if self.match[0].split()[0] != self.match["weekday"] or self.side:
            return False
        is_named = self.words.pattern(r" <after_a_habit>\b").match(self.after)
        return self.words.has("before_a_habit", self.words_before[1]) or bool(is_named)

    def _is_in_a_name(self, text: str) -> bool:
        """French gives a day no capital, except in "France Dimanche"."""
        has_capital = text[self.match.start()].isupper() and self.before[-2:-1].isalpha()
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
        if not written or match["period"] or match["long_ago"]:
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
            is_figurative = (
                words.has("figurative_days", near) and tense_of(clause, words) == "unclear"
            )
            return None if is_figurative else words.entries("near_days").index(near) - _TODAY
        weekday = match["weekday"] or match["night"].split()[-1]
        if weekday not in words.set("weekdays"):
            return None
        ahead = (words.entries("weekdays").index(weekday) - written.weekday()) % 7
        if ahead == 0:
            return 7 * self.side
        if self.tense == "future":
            return ahead
        # An evening paper bears tomorrow's date, and tells of it in the past.
        is_doubtful = ahead == 1 and not self.side
        return ahead - 7 if self.tense == "past" and not is_doubtful else None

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
        if self.match["year"] or self.match["month"] or self.match["long_ago"]:
            return None  # the figures of one year are not those of all time
        if words.pattern(_ANOTHER_DAY).match(self.after):
            return None
        if self.is_governed:
            is_noun_complement = (
                words.has("of", last)
                and self.match["weekday"]
                and not words.has("before_a_needed_of", second_last)
                and not words.has("conjunctions", second_last)
            )
            return cut(text, start - len(last) - 1, end, words) if is_noun_complement else None
        clause_before = _CLAUSE_END.split(self.before)[-1]
        if words.pattern(r"\b<negations>(?:\b|(?<='))").search(clause_before):
            return None  # "n'a pas ouvert hier" is not "n'a pas ouvert"
        words_after = len(_CLAUSE_END.split(self.after)[0].split())
        if words.has("date_predicates", last) and not words_after:
            return None
        is_the_news = self.before and self.tense != "past" and words_after < _FEWEST_WORDS_AFTER
        if is_the_news and not words.has("figurative_days", self.match["near"] or ""):
            return None
        if not tokens(self.before + self.after):
            return None
        if hour := words.pattern(r",? <hours>\b").match(self.after):
            end += hour.end()
        elif hour := words.pattern(r"\b<hours>,? $").search(self.before[-40:]):
            start -= len(hour[0])
        elif not words_after and self._is_bare_participle(last):
            participle = words.pattern(r"\b<dated_participles> $").search(self.before[-40:])
            start -= len(participle[0]) if participle else 0
        return cut(text, start, end, words)
