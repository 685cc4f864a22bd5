"""The day, month or year that a relative date stands for, where that is beyond doubt."""

import datetime

from rpm2.summarizer.editing.date_context import CLAUSE_END, VERB_REACH, DateInContext, tense_of
from rpm2.summarizer.editing.wording import Wording

_TODAY = 2  # its place among the near days
_NEAR_DAYS = 3  # a day that is further off needs a verb close by to say which way it lies


def real_date(found: DateInContext) -> str | None:
    match, written, words = found.match, found.written, found.words
    if not written or match["period"] or match["span"] or match["unit"]:
        return None
    if match["year"]:
        year = str(written.year + found.side)
        follows_a_day = words.pattern(r"<day_and_month> $").search(found.before[-20:])
        return year if follows_a_day else with_preposition(found, year, "in_period")
    if match["month"]:
        its_year, month = divmod(written.year * 12 + written.month - 1 + found.side, 12)
        phrase = words.form("month_form").format(
            month=words.entries("months")[month], year=its_year
        )
        return with_preposition(found, phrase, "in_period")
    offset = _days_ahead(found, written)
    if offset is None:
        return None
    date = _spelled(written + datetime.timedelta(days=offset), words)
    if match["night"]:
        return night_before(found, date)
    phrase = words.form("on_day_form").format(date=date)
    part = (match["part"] or match["today"] or "").rpartition(" ")[2]
    if words.has("parts_after_a_date", part):
        phrase = words.form("day_with_part_form").format(date=phrase, part=part)
    return with_preposition(found, phrase, "on_day")


def _days_ahead(found: DateInContext, written: datetime.date) -> int | None:
    """From the article's day to the day that is meant, if that is beyond doubt."""
    match, words = found.match, found.words
    if match["today"]:
        return 0
    if near := match["near"]:
        # Only a verb close by makes it a day: "a dit aujourd'hui".
        last_words = CLAUSE_END.split(found.before)[-1].split()[-VERB_REACH:]
        clause = " ".join(last_words) if found.before else found.after
        is_so_far = words.has("up_to", found.words_before[1])  # jusqu'à aujourd'hui
        is_figurative = words.has("figurative_days", near) and (
            is_so_far or tense_of(clause, words) == "unclear"
        )
        return None if is_figurative else words.entries("near_days").index(near) - _TODAY
    weekday = match["weekday"] or match["night"].split()[-1]
    if weekday not in words.set("weekdays"):
        return None
    ahead = (words.entries("weekdays").index(weekday) - written.weekday()) % 7
    tense, is_close = found.cue
    if ahead == 0:
        # "aura lieu jeudi", on a Thursday, may be that day or the next of its name.
        is_doubtful = tense == "future" and not (
            found.side or match[0].startswith(words.form("this"))
        )
        return None if is_doubtful else 7 * found.side
    if tense == "unclear":
        return None
    offset = ahead if tense == "future" else ahead - 7
    # Six days off is more likely one day the other way: an evening paper bears tomorrow's date.
    furthest = 6 if found.side else 5 if is_close else _NEAR_DAYS
    return offset if abs(offset) <= furthest else None


def year_of_month(found: DateInContext) -> str:
    if not found.written:
        return ""
    months = [month.lower() for month in found.words.entries("months")]
    months_ahead = months.index(found.match["month_name"]) + 1 - found.written.month
    if months_ahead == 0:
        return ""  # this month's or another year's: the writer does not say
    is_this_year = (months_ahead > 0) == (found.side > 0)
    return f" {found.written.year + (0 if is_this_year else found.side)}"


def night_before(found: DateInContext, date: str) -> str | None:
    day = date.split()[0]
    if not day.isdigit() or int(day) <= 2:  # its eve has another month, or another spelling
        return None
    return found.words.form("night_form").format(eve=int(day) - 1, date=date)


def _spelled(day: datetime.date, words: Wording) -> str:
    return words.form("day_form").format(
        day=words.form("first_of_month") if day.day == 1 else day.day,
        month=words.entries("months")[day.month - 1],
        year=day.year,
    )


def with_preposition(found: DateInContext, phrase: str, preposition: str) -> str:
    """ "en 2008" stands alone, but it is "depuis 2008"."""
    is_coordinated = found.words.has("conjunctions", found.words_before[1])
    if found.is_governed and not is_coordinated and not found.match["on"]:
        return phrase
    return f"{found.words.form(preposition)} {phrase}".lstrip()
