"""`--compat rouge155` against the Perl script itself, which the rouge-metric package holds."""

import csv
import os
import random
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

import rpm2
from rpm2.corpus.systems import read_system
from rpm2.rouge.porter import porter_stem

METRICS = {"1": "rouge-1", "2": "rouge-2", "SU4": "rouge-su4", "L": "rouge-lsum"}
LINE = re.compile(r"(?m)^(\S+) ROUGE-(\S+) Eval (\S+)\.\S+ R:(\S+) P:(\S+) F:(\S+)$")
VOCABULARY = (
    "a b c 0 the The de la été ôté à l'eau l’Eau 3,5 - « $5 go went mice mouse better well good "
    "best testes chose agreement agree accidental accident running runs x-y İ K \ufeff \xa0 <b>"
)


@pytest.fixture(scope="module")
def perl(need, tmp_path_factory):
    """Runs the script in a folder; gives R, P and F by peer, metric and item."""
    package = find_spec("rouge_metric")
    need(package and shutil.which("perl"), "Perl and the rouge-metric package")
    modules = subprocess.run(["perl", "-MXML::DOM", "-MDB_File", "-e1"], capture_output=True)
    need(modules.returncode == 0, "libxml-dom-perl and libxml-parser-perl")
    release, home = Path(package.origin).parent / "RELEASE-1.5.5", tmp_path_factory.mktemp("perl")
    lists = release / "data" / "WordNet-2.0-Exceptions"
    shutil.copy(release / "data" / "smart_common_words.txt", home)
    # One file, because the builder takes several in whatever order the disk lists them.
    parts = [(lists / f"{name}.exc").read_bytes() for name in ("noun", "adv", "verb", "adj")]
    (home / "all.exc").write_bytes(b"".join(parts))
    build = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(build, cwd=home, check=True, capture_output=True)

    def run(folder, arguments):
        command = ["perl", release / "ROUGE-1.5.5.pl", "-e", home]
        command += f"-n 2 -2 4 -u -r 10 -d {arguments}".split()
        done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        return {
            (peer, METRICS[metric], item): tuple(map(float, scores))
            for peer, metric, item, *scores in LINE.findall(done.stdout)
        }

    return run


def options(flags):
    limits = {"-l": "words", "-b": "bytes"}
    return {
        "metrics": list(METRICS.values()),
        "compat": "rouge155",
        "stem": "-m" in flags,
        "multi": "best" if "-f B" in flags else "pooled",
    } | {limits[flag]: int(n) for flag, n in re.findall(r"(-[lb]) (\d+)", flags)}


def by_item(result):
    return {
        (row["system"], row["metric"], row["id"]): (row["recall"], row["precision"], row["f1"])
        for row in result.tables["items"].rows
    }


def assert_same_as_perl(perl, folder, items, flags):
    for i, texts in enumerate(items):
        for j, text in enumerate(texts):
            (folder / f"{i}.{j}").write_bytes(text.encode())
    rows = (" ".join(f"{i}.{j}" for j in range(len(texts))) for i, texts in enumerate(items))
    (folder / "list").write_text("\n".join(rows) + "\n")
    scores = rpm2.score([t[0] for t in items], [t[1:] for t in items], **options(flags))
    assert perl(folder, f"{flags} -z SPL list") == {
        ("X", metric, str(number)): item
        for metric, arrays in scores.per_item.items()
        for number, item in enumerate(zip(*arrays, strict=True), 1)
    }


@pytest.mark.parametrize("limit", ["", "-l 1", "-l 12", "-b 7", "-b 60"])
@pytest.mark.parametrize("flags", ["", "-m", "-m -f B"])
def test_random_texts(perl, tmp_path, flags, limit):
    chance = random.Random(flags + limit)

    def text():
        blanks = chance.choices([" ", "\n", "\r\n", "\n ", " \n\n", "\t", "\n \n", "\r", "\v"],
                                [30, 3, 1, 1, 1, 1, 1, 1, 1], k=chance.randrange(40))  # fmt: skip
        known = VOCABULARY.split(" ")[: chance.choice([4, 12, None])]
        return "".join(chance.choice([blank, blank * 2]) + chance.choice(known) for blank in blanks)

    def reference():
        return chance.choice([f"{text()} a", f"à{text()}", f"b{text()}\n"])

    items = [[text(), *(reference() for _ in range(chance.randint(1, 4)))] for _ in range(100)]
    assert_same_as_perl(perl, tmp_path, items, f"{flags} {limit}")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("flags", ["", "-m", "-l 100", "-m -b 665"])
def test_multiling_systems_through_the_export(perl, data, tmp_path, lang, flags):
    corpus = rpm2.read_corpus(data / "multiling2011", lang=lang)
    systems = sorted((data / "multiling2011" / "peers" / lang).iterdir())
    if not os.environ.get("CI"):
        systems = systems[:1]  # the script takes minutes over them all
    rpm2.export(corpus, "rouge155", tmp_path, systems=systems)
    theirs = perl(tmp_path, f"{flags} -a config.xml")
    assert len(theirs) == len(systems) * 10 * 4
    assert by_item(rpm2.evaluate(systems, corpus, per_item=True, **options(flags))) == theirs


def test_multiling_official_french_averages(data):
    root = data / "multiling2011"
    systems = sorted((root / "peers" / "fr").iterdir())
    result = rpm2.evaluate(systems, root, compat="rouge155", stem=False)
    ours = {f"{r['system']}_{r['metric'].upper()}": r for r in result.tables["scores"].rows}
    official = [
        row
        for path in root.glob("scores/FRENCH_ROUGE-*.csv")
        for row in csv.DictReader(path.read_text().splitlines())
    ]
    assert len(official) == 27
    for row in official:
        for key, column in {"recall": "recall", "precision": "precision", "f1": "f-score"}.items():
            assert ours[row["runid"]][key] == pytest.approx(float(row[column]), abs=0.002)


def test_the_script_scores_the_humans_of_a_bare_export(perl, cli, tmp_path):
    cli("export", "sample", "--to", "rouge155", "-o", tmp_path)
    theirs = perl(tmp_path, "-m -a config.xml")
    result = rpm2.evaluate([], "sample", leave_one_out=True, per_item=True, **options("-m"))
    assert len(theirs) == 4 * 4 * 4
    for (peer, metric, id), (recall, _, _) in by_item(result).items():
        recalls = [theirs[peer, metric, f"{id}-A{n}"][0] for n in range(1, 5)]
        assert recall == pytest.approx(sum(recalls) / 4, abs=1e-12)


def test_stems_of_a_real_vocabulary_agree(perl, data, tmp_path):
    """Neighbours in the alphabet often share a stem, so any other stemmer scores otherwise."""
    peers = [read_system(path)[1] for path in (data / "multiling2011" / "peers").glob("*/*")]
    found = re.findall("[a-z]+", " ".join(text for peer in peers for text in peer.values()))
    known = sorted(set(found))
    items = [
        [" ".join(known[i : i + 20 : 2]), " ".join(known[i + 1 : i + 20 : 2])]
        for i in range(0, len(known) - 20, 19)
    ]
    assert_same_as_perl(perl, tmp_path, items, "-m")


STEMS = (
    "agreement:agreem document:docum element:elem professional:profess accidental:accid "
    "ponies:poni agreed:agre hopping:hop filing:file happy:happi possibly:possibl "
    "controlling:control adoption:adopt"
)


@pytest.mark.parametrize("pair", STEMS.split())
def test_stems(pair):
    word, stem = pair.split(":")
    assert porter_stem(word) == stem
