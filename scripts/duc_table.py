"""Table I of the cross-language paper beside rpm2's figures, for those who hold DUC 2004.

    python scripts/duc_table.py DUC_FOLDER

The folder holds `docs/d30001t/...` and `models/D30001.M.100.T.A`. Needs the rouge155 extra.
"""

import sys

import rpm2
from rpm2.analysis.paper import beside_paper, published
from rpm2.result import Result, Table

if len(sys.argv) != 2:
    sys.exit(__doc__)
try:
    corpus = rpm2.read_corpus(sys.argv[1], lang="en")
except rpm2.Rpm2Error as error:
    sys.exit(f"error: {error}")
result = rpm2.compare(
    corpus, methods="lead,graph-sum,graph", chars=665, humans=False, compat="rouge155", bytes=665,
    metrics="rouge-1,rouge-2,rouge-su4",
)  # fmt: skip
rows = [
    {key: row[key] for key in ("system", "metric", "recall")}
    for row in result.tables["scores"].rows
]
rows += [{**row, "system": "best at DUC", "recall": None} for row in rows[:3]]
aliases = {"graph": "graph-sum", "best at DUC": "best"}
tables = {
    "paper": Table(
        "Recall beside Table I of Boudin et al. (2011)",
        beside_paper(rows, published()["duc2004"]["scores"], aliases),
        "Both graph and graph-sum stand beside the paper's Graph-Sum.",
        digits=5,
    ),
    "ranking": result.tables["ranking"],
}
print(rpm2.to_text(Result(result.title, result.signature, tables)))
