GIVENS = [
    "within 1% of",
    "stays above 0.2",
    "reaches about 0.1",
    "error of 0.05 is no",
    "if 95% of",
    "`3.750`",
]


def format_results():
    return []
