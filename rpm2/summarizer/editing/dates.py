"""Dates that are true only on the day of their article: make them real, or take them out."""

import datetime

from rpm2.summarizer.editing.date_context import DateInContext
from rpm2.summarizer.editing.date_removal import without_date
from rpm2.summarizer.editing.real_dates import (
    night_before,
    real_date,
    with_preposition,
    year_of_month,
)
from rpm2.summarizer.editing.splice import lower_frame, put
from rpm2.summarizer.editing.wording import Wording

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
_A_TALLY = r"\b(?!<indefinite_articles>\b|(?:19|20)\d\d\b)<count>\b"
_DAY_NUMBER = r" (?:1er|\d\d?)(?= <prepositions> | <conjunctions> |[,.](?!\d))"  # samedi| 26 à midi
_CUE_REACH = 32  # characters around its cues, within which a date lies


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
        edited = _edited(DateInContext(match, written, words), text)
        is_stuck = is_stuck or edited is None
        text = edited or text
    return text, is_stuck


def _edited(found: DateInContext, text: str) -> str | None:
    """The text with this date real or gone, or None if neither can be."""
    match = found.match
    start, end = match.span()
    if match["given"] or match["this_day"]:
        if found.words.has("indefinite_articles", found.words_before[1]):
            return None  # un samedi 3 mai chargé
        given = match.span("given" if match["given"] else "this_day")
        return _on_day(found, text, text[slice(*given)], end)
    if match["morning_after"]:
        night = night_before(found, match["morning_after"])
        return put(text, start, end, night, found.words) if night else None
    if match["weekday"] and (day := found.words.pattern(_DAY_NUMBER).match(found.after)):
        # "du samedi 26 au dimanche 27 mai" has its month further on.
        has_a_month = found.words.pattern(r"\b<months>\b").search(found.after[:40])
        return _on_day(found, text, day[0].strip(), end + day.end()) if has_a_month else None
    if _is_habit(found) or _is_in_a_name(found, text) or _is_placed_by_its_sentence(found):
        return text
    if match["unit"] and not found.is_governed and _follows_a_tally(found):
        span = found.words.form("span_form").format_map(match.groupdict())
        return put(text, start, end, span, found.words)
    if match["month_name"]:
        return text[: match.end("month_name")] + year_of_month(found) + text[end:]
    if found.after.startswith("'s"):  # Monday's vote
        return None
    if phrase := real_date(found):
        return put(text, start, end, phrase, found.words)
    return without_date(found, text)


def _on_day(found: DateInContext, text: str, day: str, end: int) -> str:
    """The text with the day that it gives itself, in place of the words up to `end`."""
    phrase = with_preposition(found, found.words.form("on_day_form").format(date=day), "on_day")
    return put(text, found.match.start(), end, phrase, found.words)


def _follows_a_tally(found: DateInContext) -> bool:
    return bool(found.words.pattern(_A_TALLY).search(found.before.rpartition(", ")[2]))


def _is_habit(found: DateInContext) -> bool:
    if found.match[0].split()[0] != found.match["weekday"] or found.side:
        return False
    if found.words.pattern(r" <up_to> <weekdays> \d").match(found.after):
        return False  # du dimanche au lundi 9 avril
    is_named = found.words.pattern(r" <after_a_habit>\b").match(found.after)
    return found.words.has("before_a_habit", found.words_before[1]) or bool(is_named)


def _is_placed_by_its_sentence(found: DateInContext) -> bool:
    """ "le 3 mai dans la soirée" and "ce soir de juin 1994" are as true on any day."""
    is_a_day = found.match["weekday"] or found.match["today"]
    if is_a_day and found.words.pattern(r" <in_a_named_month>\b").match(found.after):
        return True
    is_a_part = found.words.pattern(r"<stretches_of_day>$").search(found.match["period"] or "")
    return bool(is_a_part and found.words.pattern(r"<day_and_month>").search(found.match.string))


def _is_in_a_name(found: DateInContext, text: str) -> bool:
    """French gives a day no capital, except in "France Dimanche"."""
    has_capital = text[found.match.start()].isupper() and found.before.rstrip("-–/ ")[-1:].isalpha()
    return has_capital and found.words.entries("months")[0].islower()
