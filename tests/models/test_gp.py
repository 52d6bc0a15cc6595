import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from lesbar.learning.matrices import describe
from lesbar.models import GPRegressor, SebisGPRegressor
from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Dataset, Labels
from lesbar.models.files import Model
from lesbar.models.kernels import make_kernels
from lesbar.models.metrics import rmse
from lesbar.models.posterior import inverse_root
from lesbar.tables.recipe import Column, Recipe
from tests.models.synthetic import NOISE, rated

gpytorch = pytest.importorskip("gpytorch")
torch = pytest.importorskip("torch")


@pytest.fixture(scope="module")
def large():
    """Above 800 rows, where GPyTorch approximates by default."""
    return GPRegressor(calibrate=False).learn(rated(900))


class Reference(gpytorch.models.ExactGP):
    """The same process from GPyTorch's own kernels."""

    def __init__(self, posterior):
        prior, kernels = posterior.prior, gpytorch.kernels
        likelihood = gpytorch.likelihoods.GaussianLikelihood(noise_constraint=gpytorch.constraints.Positive())
        super().__init__(torch.tensor(posterior.anchors).double(), torch.tensor(posterior.targets), likelihood)
        self.likelihood.double().noise = number(prior.noise)
        self.kernel = kernels.ConstantKernel().double().initialize(constant=number(prior.constant))
        for block in prior.kernels:
            columns = block.inputs.tolist()
            linear = kernels.LinearKernel(active_dims=columns, ard_num_dims=len(columns)).double()
            rbf = kernels.RBFKernel(active_dims=columns, ard_num_dims=len(columns)).double()
            linear.variance = number(block.linear * block.weights**2)
            rbf.lengthscale = number(block.lengthscale / block.weights)
            self.kernel += linear + kernels.ScaleKernel(rbf).double().initialize(outputscale=number(block.radial))

    def forward(self, inputs):
        return gpytorch.distributions.MultivariateNormal(torch.zeros(len(inputs)).double(), self.kernel(inputs))


def number(value):
    return torch.tensor(value, dtype=torch.float64)


def test_the_posterior_is_gpytorchs_exact_one(large):
    values, reference = rated(50, seed=1).values, Reference(large).eval()
    with torch.no_grad(), gpytorch.settings.fast_computations(False, False, False):
        expected = reference.likelihood(reference(torch.tensor(large.prior.inputs(values))))
        mean, sd = large.predict(values)
        assert mean == pytest.approx(large.prior.centre + large.prior.spread * expected.mean.numpy(), abs=1e-7)
        assert sd == pytest.approx(large.prior.spread * expected.stddev.numpy(), abs=1e-7)


def test_training_twice_gives_the_same_and_finds_the_noise(large):
    values = rated(20, seed=1).values
    assert np.array_equal(GPRegressor(calibrate=False).learn(rated(900)).predict(values), large.predict(values))
    assert large.prior.spread * large.prior.noise**0.5 == pytest.approx(NOISE, rel=0.1)


def test_a_row_gets_the_same_alone_and_among_others(large):
    values = rated(501, seed=1).values
    assert np.allclose(large.predict(values[300:301]), np.array(large.predict(values))[:, 300:301], rtol=0, atol=1e-10)


def test_a_fresh_process_predicts_the_same_with_numpy_alone(tmp_path):
    posterior, values = GPRegressor().learn(rated()), rated(5, seed=1).values
    Model("gp", posterior, Recipe(rated().columns), "MOS").save(tmp_path / "model")
    script = f"""
import sys, numpy
from lesbar.models.files import load
numpy.save("predicted", load("model").predict({values.tolist()}))
assert not {{"torch", "sklearn", "scipy", "pandas"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert np.allclose(np.load(tmp_path / "predicted.npy"), posterior.predict(values), rtol=0, atol=1e-9)


@pytest.mark.parametrize("others", [0, 100])
def test_fifty_copies_with_different_ratings(others):
    rest = rated(others + 1)
    values = np.vstack([np.tile(rest.values[0], (50, 1)), rest.values[1:]])
    ratings = np.r_[np.linspace(1, 3, 50), rest.ratings[1:]]
    inputs = np.column_stack([values, np.ones((len(values), 3))])
    mean, sd = GPRegressor().fit(inputs, ratings).predict(inputs[:1], return_std=True)
    assert mean == pytest.approx(2, abs=0.1)
    assert 0.3 < sd[0] < 0.9


def test_inducing_points_on_every_row_give_the_exact_posterior():
    values = rated(30, seed=1).values
    exact, sparse = (GPRegressor(max_exact=limit).learn(rated(150)).predict(values) for limit in (150, 149))
    assert np.allclose(sparse, exact, atol=2e-3)


def test_a_part_of_the_inducing_points_gives_nearly_the_same_intervals(monkeypatch):
    values, regressor = rated(200, seed=1).values, GPRegressor(max_exact=0, inducing_points=100)
    mean, sd = regressor.learn(rated(300)).predict(values)
    monkeypatch.setattr("lesbar.models.posterior.SPREAD_ANCHORS", 60)
    quick = regressor.learn(rated(300))
    assert quick.root.shape == (60, 60)
    assert np.array_equal(quick.predict(values)[0], mean)
    assert quick.predict(values)[1] == pytest.approx(sd, rel=0.1)


def test_leaving_a_group_out_is_as_if_its_rows_were_not_there():
    data = rated(40)
    posterior = GPRegressor(calibrate=False).learn(data)
    without = replace(posterior, anchors=posterior.anchors[4:], targets=posterior.targets[4:])
    mean, sd = np.array(posterior.leave_one_out(np.arange(40) // 4))[:, :4] * posterior.prior.spread
    assert np.allclose(without.predict(data.values[:4]), [posterior.prior.centre + mean, sd], atol=2e-3)


def test_a_few_inducing_points_learn_from_all_rows():
    test = rated(500, seed=1)
    posterior = GPRegressor(max_exact=0, inducing_points=25).learn(rated(400))
    mean, sd = posterior.predict(test.values)
    assert len(posterior.anchors) == 25
    assert rmse(mean, test.ratings) < 1.1 * NOISE
    assert np.mean(np.abs(mean - test.ratings) < 1.645 * sd) == pytest.approx(0.9, abs=0.04)


def test_leaving_one_out_is_as_if_that_row_were_not_there():
    data = rated(40)
    posterior = GPRegressor(calibrate=False).learn(data)
    without = replace(posterior, anchors=posterior.anchors[1:], targets=posterior.targets[1:])
    (mean, *_), (sd, *_) = posterior.leave_one_out()
    expected = [posterior.prior.centre + posterior.prior.spread * mean, posterior.prior.spread * sd]
    assert np.ravel(without.predict(data.values[:1])) == pytest.approx(expected, abs=2e-3)


def test_calibration_recovers_a_spread_that_grows_with_the_rating():
    random = np.random.default_rng(0)
    predicted = random.uniform(-1, 1, 5000)
    calibration = Calibration.fit(predicted, random.normal(0, np.exp(predicted / 2)))
    assert calibration.factor(np.array([-0.8, 0, 0.8])) == pytest.approx(np.exp([-0.8, 0, 0.8]), rel=0.15)


def test_a_column_that_hardly_varied_cannot_blow_up_a_prediction():
    data = rated()
    rare = np.zeros((len(data), 1))
    rare[data.ratings.argmax()] = 1e-6
    posterior = GPRegressor().learn(
        Dataset(np.hstack([data.values, rare]), data.ratings, (*data.columns, *describe("x")))
    )
    usual, extreme = posterior.predict(np.array([[*data.values[0], 0], [*data.values[0], 1e9]]))[0]
    assert abs(extreme - usual) < data.ratings.std()


def test_for_labels_the_family_that_tells_them_apart_weighs_most():
    values = np.random.default_rng(0).normal(size=(200, 60))
    columns = tuple(Column(f"c{n}", "telling" if n < 5 else f"noise{n % 3}") for n in range(60))
    data = Dataset(values, (values[:, :5].sum(axis=1) > 0) * 1.0, columns, labels=Labels(("a", "b"), True))
    (kernel,) = GPRegressor().learn_target(data).axes[0].prior.kernels
    assert np.sum(kernel.weights[:5] ** 2) > 0.8


def test_for_labels_length_may_mean_the_opposite_in_another_topic():
    values = np.random.default_rng(0).normal(size=(400, 2))
    data = Dataset(values, (values.prod(axis=1) > 0) * 1.0, describe(["token.words", "meanvector.d000"]))
    data = replace(data, columns=tuple(replace(c, log=False) for c in data.columns), labels=Labels(("a", "b"), True))
    predictor = GPRegressor().learn_target(data.rows(np.arange(200)))
    assert np.mean(predictor.probabilities(values[200:]).argmax(axis=1) == data.ratings[200:]) > 0.75


def test_for_labels_texts_on_one_topic_share_their_label():
    random = np.random.default_rng(0)
    topic = random.integers(40, size=400)
    values = random.normal(size=(40, 2))[topic] @ random.normal(size=(2, 20)) + random.normal(0, 0.01, (400, 20))
    columns = tuple(replace(c, log=False) for c in describe([f"meanvector.d{n:03}" for n in range(20)]))
    data = Dataset(values, topic % 2 * 1.0, columns, labels=Labels(("a", "b"), True))
    predictor = GPRegressor().learn_target(data.rows(np.arange(300)))
    assert np.mean(predictor.probabilities(values[300:]).argmax(axis=1) == data.ratings[300:]) > 0.8


def test_kernels():
    names = ["token.words", "tag.nn", "meanvector.d000", "embedding.a_0", "embedding.a_1", "embedding.b_0", "my.own"]
    blocks = make_kernels(describe(names), spreads=np.arange(7.0))
    assert [block.inputs.tolist() for block in blocks] == [[0], [0, 1, 6], [2], [3, 4], [5]]
    assert blocks[1].weights == pytest.approx([3**-0.5] * 3)
    assert blocks[3].weights == pytest.approx([3 / 5, 4 / 5])
    assert [(block.linear > 0, block.radial > 0) for block in blocks] == [(True, False)] * 3 + [(False, True)] * 2


@pytest.mark.filterwarnings("ignore:The optimal value")
def test_the_sebis_process_is_at_scikit_learns_optimum():
    data = rated(100)
    posterior = SebisGPRegressor(components=2, restarts=2).learn(data.select(SebisGPRegressor().reads(data.columns)))
    prior, (block,) = posterior.prior, posterior.prior.kernels
    kernel = ConstantKernel(prior.constant) + block.radial * Matern(block.lengthscale) + WhiteKernel(prior.noise)
    points = block.points(posterior.anchors)
    ours = GaussianProcessRegressor(kernel, optimizer=None).fit(points, posterior.targets)
    best = GaussianProcessRegressor(kernel).fit(points, posterior.targets)
    assert block.linear == 0
    assert ours.log_marginal_likelihood_value_ > best.log_marginal_likelihood_value_ - 0.5


def test_the_sebis_recipe():
    columns = describe(["token.words", "tag.nn", "syllable.total", "scrabble.new", "clause.finite"])
    regressor = SebisGPRegressor(restarts=0, train_share=0.5, target_noise=3)
    data = replace(rated(100), columns=columns).select(regressor.reads(columns))
    posterior = regressor.learn(data)
    assert data.columns == columns[:3]
    assert posterior.prior.scaler.log.tolist() == [True, True, False]
    assert len(posterior.anchors) == 50
    assert posterior.prior.spread == pytest.approx(np.hypot(3, data.ratings.std()), rel=0.25)


@given(st.integers(1, 200))
def test_the_inverse_root_whitens(size):
    factor = np.random.default_rng(size).normal(size=(size, size))
    covariance = factor @ factor.T + np.eye(size)
    root = inverse_root(covariance)
    assert np.allclose(root @ covariance @ root.T, np.eye(size))
    assert not np.triu(root, 1).any()
