"""Who the documents name, and how to name each: in full at first, and briefly afterwards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rpm2.summarizer.editing.splice import frame, lower_frame, put, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording, forenames
from rpm2.text.lexicon import ranks, usual_form

_NAME_WORD = r"[A-ZÀ-Ý][a-zà-ÿ]++(?:-?[A-ZÀ-Ý][a-zà-ÿ]++|-[a-zà-ÿ]++)*+"
_CAPITALIZED_RUN = rf"{_NAME_WORD}(?: (?:<name_particles> ?|[A-Z]\. ?)?{_NAME_WORD})+"
_ROLE_ADJECTIVE = r"(?:(?i:<after_a_role>)|[A-ZÀ-Ý][\w-]*)"
# "ancien maire socialiste de Norvik"
_ROLE = (
    r"(?i:(?:<before_a_role> )?(?:ex-)?<roles>)"
    rf"(?: {_ROLE_ADJECTIVE})*"
    rf"(?: <role_links> ?(?<=[ '])(?!<role_links>\b)[\w-]+(?: {_ROLE_ADJECTIVE})*){{0,3}}"
)
_ROLE_BEFORE = rf"\b(?P<article>(?i:le |la |l'|du |au |the ))(?P<role>{_ROLE})(?P<comma>,?) $"
_ROLE_AFTER = rf", (?P<article>le |la |l'|the )?(?P<role>{_ROLE})(?:,|(?=\.$))"
_ROLE_AS_SUBJECT = rf"(?:Le |La |L'|The )(?P<role>{_ROLE}) <finite_verbs>\b"
_DETERMINER = r"\b(?i:<definite_articles>|<contracted_articles>|<possessives>) ?(?<=[ '])"
_TITLE_BEFORE = r"\b(?i:<titles>) $"
_PERSON_BEFORE = r"(?:^|[,:] |\b<before_a_person> ?(?<=[ ']))$"
# At the start, or after ", a déclaré ", ", explique " or "selon ".
_SPEAKER_BEFORE = r"(?:^|, (?:<auxiliaries> \w+|<speech_verbs>) |\b<according_to> )$"
_NAME_END = re.compile(r"[A-ZÀ-Ý][\w-]*")
_NAME_GOES_ON = re.compile(r"[\w-]| [A-ZÀ-Ý]")
_REACH = 90  # characters before a name in which its role may start
_COMMON_WORDS = 5000
_LONGEST_ROLE = 7  # words
_LONGEST_NAME = 3  # capitalized words


@dataclass(eq=False)
class Person:
    name: str
    brief: str
    # As written before the name ("le maire ") or after it (", maire de Norvik,"), by document.
    roles: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Mention:
    """A name, with the title or the role that goes with it."""

    person: Person
    start: int
    end: int
    name_start: int  # with its title
    name_end: int
    role: str = ""  # as in `Person.roles`, or empty
    article: str = ""  # "du " or "au " where the role's article hides a preposition
    is_free: bool = True  # other words may take its place


class People:
    def __init__(self, texts: Sequence[str], documents: Sequence[int], words: Wording) -> None:
        self.words = words
        self._texts = texts
        self._documents = documents
        self._mentions: dict[str, list[Mention]] = {}
        self._places: dict[str, list[int]] = defaultdict(list)  # the sentences with each name
        bearers: dict[str, set[str]] = defaultdict(set)  # the forenames before each surname
        for index, text in enumerate(texts):
            for run in words.pattern(_CAPITALIZED_RUN).finditer(text):
                if name := self._full_name(run):
                    self._places[name].append(index)
                if name or (run.start() > 0 and run[0].count(" ") == 1):
                    forename, surname = _split_name(name or run[0])
                    if not words.has("roles", forename.lower()):
                        bearers[surname].add(forename)
        self._names = list(self._places)
        self._by_form: dict[str, Person] = {}
        for name in self._places:
            surname = _split_name(name)[1]
            # Two people of one surname both keep their forenames.
            short = surname if len(bearers[surname]) == 1 else name
            person = Person(name, brief=name if self._reads_as_a_word(surname) else short)
            self._by_form |= {name: person, short: person}
        self._forms_by_last_word: dict[str, list[str]] = defaultdict(list)
        for form in self._by_form:
            self._forms_by_last_word[_NAME_END.findall(form)[-1]].append(form)

    def _reads_as_a_word(self, surname: str) -> bool:
        """Alone, "Royal", "Le Maire" or "Philippe" would not be taken for a surname."""
        last = surname.rpartition(" ")[2].lower()
        rank = ranks(self.words.lang).get(last, _COMMON_WORDS)
        return _is_forename(surname) or (
            rank < _COMMON_WORDS and usual_form(last, self.words.lang) == last
        )

    def _full_name(self, run: re.Match[str]) -> str | None:
        """From a known forename on, or two capitalized words after a role."""
        parts = run[0].split()
        for start, part in enumerate(parts[:-1]):
            if _is_forename(part):
                length = sum(not word.islower() for word in parts[start:])
                return " ".join(parts[start:]) if length <= _LONGEST_NAME else None
        if len(parts) != 2 or self.words.has("definite_articles", parts[0].lower()):
            return None
        return run[0] if self._follows_a_role(run.string[: run.start()]) else None

    def _follows_a_role(self, before: str) -> bool:
        """ "le président ", or "le président colombien "."""
        last_words = before[-40:].lower().replace("'", " ").split()
        if self.words.has_any("nationalities", last_words[-1:]):
            last_words.pop()
        return self.words.has_any("roles", last_words[-1:])

    def mentions(self, text: str) -> list[Mention]:
        if text not in self._mentions:
            self._mentions[text] = list(self._find_mentions(frame(text)))
        return self._mentions[text]

    def in_text(self, text: str) -> list[Person]:
        return list(dict.fromkeys(mention.person for mention in self.mentions(text)))

    def _find_mentions(self, text: str) -> Iterator[Mention]:
        # Anyone's name ends in a word that few others do.
        last_words = self._forms_by_last_word.keys() & _NAME_END.findall(text)
        forms = [form for word in sorted(last_words) for form in self._forms_by_last_word[word]]
        forms.sort(key=len, reverse=True)
        spans: list[tuple[int, int]] = []
        for form in forms:
            start = text.find(form)
            while start >= 0:
                end = start + len(form)
                is_in_a_longer_form = any(first <= start < last for first, last in spans)
                is_partial = text[start - 1 : start].isalpha() or _NAME_GOES_ON.match(text, end)
                if not (is_in_a_longer_form or is_partial):
                    spans.append((start, end))
                start = text.find(form, end)
        for start, end in sorted(spans):
            if mention := self._mention(text, start, end):
                yield mention

    def _mention(self, text: str, start: int, end: int) -> Mention | None:
        pattern, person = self.words.pattern, self._by_form[text[start:end]]
        is_full_name = text[start:end] == person.name
        if title := pattern(_TITLE_BEFORE).search(text, max(0, start - 10), start):
            start = title.start()
        name = Mention(person, start, end, name_start=start, name_end=end)
        reach = max(0, start - _REACH)
        role = pattern(_ROLE_BEFORE).search(text, reach, start)
        if role and self._is_whose(role, text[end : end + 1]):
            closing_comma = bool(role["comma"]) and text[end] == ","
            article = role["article"].lower()
            hidden = article if article in ("du ", "au ") else ""
            written = ("le " if hidden else article) + role["role"] + " "
            whole_end = end + 1 if closing_comma else end
            return replace(name, start=role.start(), end=whole_end, role=written, article=hidden)
        after = pattern(_ROLE_AFTER).match(text, end)
        if after and not any(map(_is_forename, after["role"].split())):  # else the next of a list
            return replace(name, end=after.end(), role=f", {after['role']},")
        if role and role["comma"]:  # it may be his, with the second comma forgotten
            return replace(name, is_free=False)
        is_free = bool(pattern(_PERSON_BEFORE).search(text[max(0, start - 40) : start].lower()))
        if is_free or is_full_name or title or self._follows_a_role(text[:start]):
            return replace(name, is_free=is_free)
        return None  # "la loi Roux"

    def _is_whose(self, role: re.Match[str], next_mark: str) -> bool:
        """Not in "selon le maire, Jean Roux a menti", nor in "l'avocat de Jean Roux"."""
        before = role.string[: role.start()].lower()
        if any(self.words.has_any(kind, tokens(before)[-1:]) for kind in ("kin", "roles")):
            return False
        if role["comma"]:
            # "Entendu par le juge, Jean Roux, 40 ans, a nié": the comma ends an opening phrase.
            ends_an_opening = " " in before.strip() and not shows_a_verb(before, self.words)
            return next_mark in (",", ".") and not ends_an_opening
        last = role["role"].rpartition(" ")[2]
        # In "le chef du comité de soutien Jean Roux", the name may be the committee's.
        links = sum(self.words.has("role_links", word) for word in role["role"].split())
        is_doubtful = links > 1 and last.islower() and not self.words.has("after_a_role", last)
        return not (is_doubtful or self.words.has("role_links", last) or _is_forename(last))

    def role(self, person: Person, document: int) -> str:
        """The role that this document gives, or else the one that most documents give."""
        if document not in person.roles:
            person.roles[document] = self._role_in(person, document) or self._usual_role(person)
        return person.roles[document]

    def _role_in(self, person: Person, document: int) -> str:
        for index in self._places[person.name]:
            if self._documents[index] == document:
                for mention in self.mentions(self._texts[index]):
                    if mention.person is person and 0 < len(mention.role.split()) <= _LONGEST_ROLE:
                        return mention.role
        return ""

    def _usual_role(self, person: Person) -> str:
        documents = dict.fromkeys(self._documents[index] for index in self._places[person.name])
        roles = Counter(filter(None, (self._role_in(person, own) for own in documents)))
        return max(roles, key=roles.__getitem__, default="")

    def named(self, text: str, document: int, known: frozenset[Person], roles: bool = True) -> str:
        """The sentence for a reader who has met the `known` people and no others."""
        mentions = self.mentions(text)
        for number, mention in reversed(list(enumerate(mentions))):
            earlier = (other.person for other in mentions[:number])
            if mention.person in known or mention.person in earlier:
                text = self._briefly(text, mention)
            else:
                takes_a_role = roles and self._takes_a_role(text, mention)
                role = self.role(mention.person, document) if takes_a_role else ""
                text = self._in_full(text, mention, role)
        return text

    def _takes_a_role(self, text: str, mention: Mention) -> bool:
        """Not a name that has one, nor one that stands in an apposition or in a list."""
        before, after = text[: mention.name_start], text[mention.name_end :]
        is_described = not before and after.startswith((", ", " (", "'s", "’s"))
        is_set_off = before.endswith(", ") and after.startswith((",", "."))
        neighbours = before.split()[-1:] + after.split()[:1]
        is_listed = self.words.has_any("conjunctions", neighbours)
        return mention.is_free and not (mention.role or is_described or is_set_off or is_listed)

    def _briefly(self, text: str, mention: Mention) -> str:
        if not mention.is_free or text.startswith(" (", mention.name_end):
            return text
        name = text[mention.name_start : mention.name_end]
        name = name.replace(mention.person.name, mention.person.brief)
        if mention.article:  # "du maire Jean Roux" is "de" and "le maire Jean Roux"
            preposition = "de " if mention.article == "du " else "à "
            text = put(text, mention.start, mention.end, preposition + name, self.words)
            start = mention.start + len(preposition)
            return put(text, start, start + len(name), name, self.words)
        end = mention.end
        if end > mention.name_end and self._comma_ends_more(text, mention):
            end -= 1
        return put(text, mention.start, end, name, self.words)

    def _comma_ends_more(self, text: str, mention: Mention) -> bool:
        """In "Selon Jean Roux, maire, le pont tient", the last comma also ends the opening."""
        if text[mention.end - 1] != ",":
            return False
        before = text[: mention.start]
        opens_its_clause = "," not in before or before.endswith(", ")
        verb_follows = self.words.has_any(
            "finite_verbs", tokens(lower_frame(text)[mention.end :])[:1]
        )
        return not (opens_its_clause and verb_follows)

    def _in_full(self, text: str, mention: Mention, role: str) -> str:
        name, start, end = mention.person.name, mention.name_start, mention.name_end
        if not role:
            return text if name in text[start:end] else put(text, start, end, name, self.words)
        own_words = set(lower_frame(text).replace("'", " ").split())
        role_noun = self.words.pattern(r"\b<roles>\b").search(role.lower())
        if role_noun and role_noun[0] in own_words:
            return self._in_full(text, mention, "")
        if not role.startswith(","):
            return put(text, start, end, role + name, self.words)
        if self.words.has_any("of", tokens(lower_frame(text)[:start])[-1:]):
            return self._in_full(text, mention, "")  # in "l'ami de Jean Roux, maire", who is mayor?
        ends_here = text[end : end + 1] in (",", ".", "")
        return put(text, start, end, name + (role[:-1] if ends_here else role), self.words)

    def with_subjects_name(self, text: str, document: int) -> str:
        """ "Le maire de Norvik a dit" gains the name that its document puts after those words."""
        subject = self.words.pattern(_ROLE_AS_SUBJECT).match(frame(text))
        if not subject:
            return text
        texts = (
            own
            for own, number in zip(self._texts, self._documents, strict=True)
            if number == document
        )
        # Right after an article, since "la ministre" is not "le Premier ministre".
        determiner = self.words.pattern(_DETERMINER).pattern
        described = re.compile(rf"{determiner}{re.escape(subject['role'])},? ")
        frames = map(frame, texts)
        after_it = [own[found.end() :] for own in frames for found in described.finditer(own)]
        names = {name for name in self._names for rest in after_it if rest.startswith(name)}
        if len(names) != 1 or any(person.name in names for person in self.in_text(text)):
            return text
        return f"{text[: subject.end('role')]} {names.pop()}{text[subject.end('role') :]}"

    def speaker(self, text: str) -> Person | None:
        """The one person who is the sentence's subject, or to whom it gives its words."""
        lower = lower_frame(text)
        introduces = self.words.pattern(_SPEAKER_BEFORE)
        speakers = {m.person for m in self.mentions(text) if introduces.search(lower[: m.start])}
        return speakers.pop() if len(speakers) == 1 else None


def _is_forename(word: str) -> bool:
    return word.partition("-")[0] in forenames()


def _split_name(name: str) -> tuple[str, str]:
    """The forenames, and the surname."""
    parts = name.split()
    count = 2 if len(parts) > 2 and (_is_forename(parts[1]) or parts[1].endswith(".")) else 1
    return " ".join(parts[:count]), " ".join(parts[count:])
