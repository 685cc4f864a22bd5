"""Small corpora for tests."""

import random

WORDS = ["maire", "ville", "pont", "vote", "budget", "école", "gare", "usine", "grève", "port"]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def table(folder, rows, name="corpus.tsv"):
    return write(folder, {name: "".join("\t".join(row) + "\n" for row in rows)}) / name


def from_marks(folder, *annotators):
    """One string of keep marks for each annotator; blanks part sentences and `-` is a gap."""
    rows = [["original", *(f"A{n}" for n in range(1, len(annotators) + 1))]]
    for marks in zip(*map(str.split, annotators), strict=True):
        tokens = [f"mot{n}" for n in range(max(map(len, marks)))]
        kept = [[t for t, mark in zip(tokens, own, strict=False) if mark == "1"] for own in marks]
        rows.append([" ".join(tokens), *map(" ".join, kept)])
    return table(folder, rows)


def random_deletions(folder, sentences, annotators, lengths=(5, 45), keep=0.75):
    rng = random.Random(0)
    rows = [["original", *(f"A{n}" for n in range(1, annotators + 1))]]
    for _ in range(sentences):
        tokens = [f"{rng.choice(WORDS)}{n}" for n in range(rng.randint(*lengths))]
        versions = [[t for t in tokens if rng.random() < keep] for _ in range(annotators)]
        rows.append([" ".join(tokens), *map(" ".join, versions)])
    return table(folder, rows)


def duc_document(number, text):
    head = f"<DOCNO> {number} </DOCNO>\n<DOCTYPE> NEWS </DOCTYPE>"
    return f"<DOC>\n{head}\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"


def duc_corpus(folder):
    """Two invented clusters with DUC 2004's layout and quirks."""
    files = {}
    for cluster, town in (("30001", "Norvik"), ("30002", "Tarsen")):
        files |= {
            f"docs/d{cluster}t/APW19981018.0423": duc_document(
                "APW19981018.0423",
                f"{town.upper()}, Borland (AP) _ Engineers reopened the {town} bridge on Sunday\n"
                "after two days of repairs. ``It is safe,'' Gov. Ann Lee said. Smith &AMP; Co.\n"
                "paid for the work _ about dlrs 2 million.",
            ),
            f"docs/d{cluster}t/NYT19981016.0240": duc_document(
                "NYT19981016.0240",
                f"A storm closed the {town} bridge on Friday, and U.S. engineers were\n"
                "called in to lead the repairs. Buses were sent along the coast road.",
            ),
            f"models/D{cluster}.M.100.T.A": f"A storm closed the {town} bridge.\nIt reopened.\n",
            f"models/D{cluster}.M.100.T.B": f"Engineers reopened the {town} bridge on Sunday.\n",
        }
    return write(folder, files)
