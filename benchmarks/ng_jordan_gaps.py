"""How far are our curves from the paper's? Prints the table in docs/ng-jordan.md.

    python benchmarks/ng_jordan_gaps.py DIR/curves.csv REFERENCE.csv

The reference holds the points of the paper's Figure 1, in the columns experiment, m, naive_bayes
and logistic. It is not shipped. The exit status is 1 if a mean gap misses its target.
"""

import sys

import click
import pandas as pd

# Each of our curves, and the paper's curve that it is measured against.
REFERENCE_COLUMNS = {
    "naive_bayes": "naive_bayes",
    "naive_bayes_textbook": "naive_bayes",
    "logistic": "logistic",
}
TARGETS = {"naive_bayes": 0.005, "logistic": 0.010}


@click.command(help=__doc__)
@click.argument("curves", type=click.Path(exists=True, dir_okay=False))
@click.argument("reference", type=click.Path(exists=True, dir_okay=False))
def main(curves: str, reference: str) -> None:
    computed, paper = (
        pd.read_csv(path, index_col=["experiment", "m"]) for path in (curves, reference)
    )
    shared = paper.index.intersection(computed.index, sort=False)
    gaps = pd.DataFrame(
        {a: computed[a][shared] - paper[b][shared] for a, b in REFERENCE_COLUMNS.items()}
    )
    print("| Panel | Points | Naive Bayes | Textbook naive Bayes | Logistic | Worst logistic |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, panel_gaps in [*gaps.groupby("experiment", sort=False), ("**all**", gaps)]:
        means = " | ".join(f"{gap:.4f}" for gap in panel_gaps.abs().mean())
        worst = panel_gaps["logistic"].abs().idxmax()
        worst_text = f"{panel_gaps['logistic'][worst]:+.3f} at m = {worst[1]}"
        print(f"| {name} | {len(panel_gaps)} | {means} | {worst_text} |")
    sys.exit(int(not all(gaps[name].abs().mean() <= max_gap for name, max_gap in TARGETS.items())))


if __name__ == "__main__":
    main()
