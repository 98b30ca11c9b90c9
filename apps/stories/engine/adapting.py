"""Adapts the decisions to one desk's answers."""

from collections.abc import Sequence

import numpy as np

from apps.stories.engine.decision import KINDS, Decision, Linker

TRUST = 4.0
"""About how many answers the starting model is worth, so that a few cannot overturn it."""


def adapted(linker: Linker, rows: Sequence[list[float]], same: Sequence[bool]) -> Linker:
    """Logistic regression with its prior centred on `linker`, from stored features and their answers."""
    decisions = dict(linker.decisions)
    for number, kind in enumerate(KINDS):
        own = [place for place, row in enumerate(rows) if row[0] == number and linker.fits(row)]
        if own:
            table = np.array([rows[place][1:] for place in own])
            decisions[kind] = _refitted(decisions[kind], table, np.array(same, float)[own])
    return Linker(decisions)


def _refitted(decision: Decision, table: np.ndarray, same: np.ndarray) -> Decision:
    from scipy.optimize import minimize
    from scipy.special import expit

    centre, spread = table.mean(axis=0), table.std(axis=0) + 0.1
    scaled = np.column_stack([(table - centre) / spread, np.full(len(table), 2.0)])
    start = decision.log_odds(table)

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = start + scaled @ change
        value = (np.logaddexp(0, log_odds) - same * log_odds).sum() + TRUST * change @ change / 2
        return value, scaled.T @ (expit(log_odds) - same) + TRUST * change

    change = minimize(loss, np.zeros(scaled.shape[1]), jac=True).x
    slopes = change[:-1] / spread
    weights = {
        name: weight + slope
        for (name, weight), slope in zip(decision.weights.items(), slopes.tolist(), strict=True)
    }
    return Decision(weights, float(decision.bias + 2 * change[-1] - slopes @ centre))
