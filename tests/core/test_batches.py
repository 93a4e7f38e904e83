"""Leading axes are a batch: the result for many data sets is the result for each."""

import numpy as np
import pytest
from pytest import approx

import course_lib as cl


def compute_scores(model, X):
    return np.concatenate([model.predict_proba(X), model.predict(X)[..., None]], axis=-1)


# Each takes a table X, targets y and 0/1 labels r.
RESULTS = {
    "normal": lambda X, y, r: cl.fit_normal(y).variance,
    "categorical": lambda X, y, r: cl.categorical_log_likelihood(r, cl.fit_categorical(y**2)),
    "estimates": lambda X, y, r: cl.sampling_distribution(np.median, y),
    "quality": lambda X, y, r: cl.simulated_quality(y, 1).mse,
    "relative error": lambda X, y, r: cl.relative_squared_error(y, r),
    "coefficients": lambda X, y, r: cl.fit_polynomial(X[..., 0], y, 3, 0.1).coef,
    "polynomial": lambda X, y, r: cl.fit_polynomial(X[..., 0], y, 3).predict(X[..., 1]),
    "one target set": lambda X, y, r: cl.fit_polynomial(X[..., 0], np.arange(y.shape[-1]), 2).coef,
    "linear": lambda X, y, r: cl.fit_linear(X, y, 0.1).predict(X),
    "left out": lambda X, y, r: cl.leave_one_out_error(np.arange(5), y[..., :5], [0, 3, 4]),
    "logistic": lambda X, y, r: compute_scores(cl.fit_logistic(X, r, 0.1), X),
    "ascent": lambda X, y, r: cl.gradient_ascent(X, r, 1e-5, 3, 0.5).path.w[-1],
    "Gaussian": lambda X, y, r: compute_scores(cl.fit_gaussian_nb(X, r), X),
    "shared": lambda X, y, r: compute_scores(cl.fit_gaussian_nb(X, r, True).to_logistic(), X),
    "Bernoulli": lambda X, y, r: compute_scores(cl.fit_bernoulli_nb(X > 0, r).to_logistic(), X > 0),
}


@pytest.mark.parametrize("batch, N", [((2, 3), 12), ((2,), 9000)], ids=["two axes", "long"])
@pytest.mark.parametrize("result", RESULTS.values(), ids=RESULTS)
def test_a_batch_gives_what_each_of_its_members_gives(result, batch, N):
    rng = np.random.default_rng(N)
    X, y = rng.normal(size=(*batch, N, 2)), rng.normal(size=(*batch, N))
    r = rng.permuted(np.broadcast_to(np.arange(N) % 3 > 0, y.shape), axis=-1).astype(int)
    batched = result(X, y, r)
    for i in np.ndindex(batch):
        np.testing.assert_allclose(batched[i], result(X[i], y[i], r[i]), atol=1e-8)


def test_one_invalid_batch_member_raises_no_answer():
    with pytest.raises(cl.NoAnswer, match="constant"):
        cl.relative_squared_error([[1, 2, 3], [2, 2, 2]], [1, 2, 4])
    with pytest.raises(cl.NoAnswer, match="2 distinct x"):
        cl.fit_polynomial([[1, 2, 3], [1, 1, 3]], [1, 2, 4], 2)


def test_batch_members_on_different_scales_keep_their_precision():
    x = np.linspace(0, 1, 20) + np.array([[0], [1e6]])
    y = np.linspace(0, 1, 20) ** 6
    assert cl.fit_polynomial(x, y, 6).predict(x) == approx(np.array([y, y]), abs=1e-7)
