from course_lib.labs import ng_jordan

GIVENS = [
    "difference is under 0.005",
    "under 0.01 for logistic",
    "the paper has 0.275",
    "`--lam 0.3`",
    r"as small as $\lambda = 0.0001$",
    "as much as 0.05",
    "by 0.03 to 0.06",
]


def format_results():
    final = ng_jordan.stored_curves().groupby("experiment").last()
    promoters = final.loc["promoters"]
    liver = final.loc["liver_disorders"]
    yield f"error of {promoters['logistic']:.3f} ("
    yield f"against {promoters['naive_bayes']:.3f} for"
    yield "falls to {:.3f}, below the {:.3f}".format(
        *promoters[["logistic_lam_0.0001", "naive_bayes"]]
    )
    yield f"from {liver['logistic']:.3f} to {liver['logistic_lam_1']:.3f}."
    yield f"ends at {final.loc['adult_continuous', 'naive_bayes']:.3f} there"
    yield f"than the {ng_jordan.shipped_table('adult_continuous').y.mean():.3f} of"
