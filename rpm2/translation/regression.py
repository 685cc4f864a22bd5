"""Epsilon-SVR with an RBF kernel: fitted by LIBSVM through scikit-learn, applied with numpy."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from rpm2.progress import track
from rpm2.translation.ngrams import Floats

COSTS = (0.25, 1.0, 4.0, 16.0)
GAMMAS = (1 / 256, 1 / 64, 1 / 16, 1 / 4)
EPSILON = 0.5  # predicts a held-out training year better than LIBSVM's default, 0.1
FOLDS = 3
SEARCH_ROWS = 2400  # fitting is quadratic or worse, so the search runs on an even sample
_BLOCK_ROWS = 1000


@dataclass(frozen=True)
class Regression:
    cost: float
    gamma: float
    intercept: float
    validation_mse: float
    mean: Floats
    scale: Floats
    vectors: Floats  # standardised
    weights: Floats

    @classmethod
    def fit(cls, rows: Floats, targets: Floats) -> "Regression":
        """Choose the cost and gamma by cross-validation, then fit on all the rows."""
        from sklearn.model_selection import cross_val_score  # a second that predicting saves
        from sklearn.svm import SVR

        mean, scale = rows.mean(axis=0), np.where(np.ptp(rows, axis=0) > 0, rows.std(axis=0), 1)
        rows = (rows - mean) / scale
        # Rows stay in order, so that a fold holds whole articles.
        sample = np.linspace(0, len(rows) - 1, min(len(rows), SEARCH_ROWS)).astype(int)
        grid = [SVR(C=c, gamma=g, epsilon=EPSILON) for c, g in product(COSTS, GAMMAS)]
        validate = partial(cross_val_score, cv=FOLDS, scoring="neg_mean_squared_error")
        errors = [
            -float(validate(svr, rows[sample], targets[sample]).mean())
            for svr in track(grid, "grid search")
        ]
        best = grid[errors.index(min(errors))].fit(rows, targets)
        numbers = best.C, best.gamma, float(best.intercept_[0]), min(errors)
        return cls(*numbers, mean, scale, best.support_vectors_, best.dual_coef_[0])

    def predict(self, rows: Floats) -> Floats:
        rows = (rows - self.mean) / self.scale
        squares = (self.vectors**2).sum(axis=1)
        predictions = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = rows[start : start + _BLOCK_ROWS]
            distances = (block**2).sum(axis=1)[:, None] + squares - 2 * block @ self.vectors.T
            predictions[start : start + len(block)] = np.exp(-self.gamma * distances) @ self.weights
        return predictions + self.intercept
