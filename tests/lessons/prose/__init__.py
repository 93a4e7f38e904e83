"""Every decimal and percentage in the lessons' prose, as part of the phrase that states it.

format_results formats each result from what the code computes. GIVENS has each setting, each bound
that test_NN_claims.py checks, and each quotation from a source.
"""

import re

from tests.support import get_drawn_data


def read_number(explorer, pattern, **state):
    """Return the number that follows pattern in the explorer's readout."""
    readout = explorer.picture(**state).readout.replace("−", "-")
    return float(re.search(rf"{pattern}(-?\d+(\.\d+)?)", readout)[1])


def read_curve(explorer, label, panel=1, **state):
    return get_drawn_data(explorer.picture(**state).panels[panel], label)[1].ravel()
