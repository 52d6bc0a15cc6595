"""Kernel parameters by exact marginal likelihood, with GPyTorch."""

from dataclasses import replace

import gpytorch
import numpy as np
import torch
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from lesbar.models.kernels import radial, squared_distances
from lesbar.models.posterior import Prior
from lesbar.models.scaling import Floats

# For standardised inputs and ratings. The noise's floor keeps the covariance positive definite with duplicate rows.
VARIANCES = (1e-4, 1e2)
LENGTHSCALES = (0.1, 30.0)
NOISE = (1e-4, 2.0)


class _SumKernel(gpytorch.kernels.Kernel):
    """The prior's kernel on its training rows. Products and distances are computed once, so width costs nothing."""

    def __init__(self, prior: Prior, inputs: np.ndarray) -> None:
        super().__init__()
        self.terms = []
        for kernel, points in zip(prior.kernels, prior.points(inputs), strict=True):
            products = points @ points.T
            squares = squared_distances(products, products.diagonal(), products.diagonal())
            self.terms.append((kernel.shape, torch.from_numpy(products), torch.from_numpy(squares)))
        self.logs = torch.nn.Parameter(torch.zeros(1 + 3 * len(prior.kernels)))

    def forward(self, x1: torch.Tensor, x2: torch.Tensor, **options: object) -> torch.Tensor:
        total, *rest = self.logs.exp()
        for index, (shape, products, squares) in enumerate(self.terms):
            linear, variance, lengthscale = rest[3 * index : 3 * index + 3]
            total = total + linear * products + variance * radial(shape, squares, lengthscale, torch)
        return total


class _Process(gpytorch.models.ExactGP):
    def __init__(self, kernel: _SumKernel, targets: Floats) -> None:
        in_logs = gpytorch.constraints.Positive(transform=torch.exp, inv_transform=torch.log)
        likelihood = gpytorch.likelihoods.GaussianLikelihood(noise_constraint=in_logs)
        super().__init__(torch.arange(len(targets))[:, None], torch.from_numpy(targets), likelihood)
        self.kernel = kernel

    def forward(self, rows: torch.Tensor) -> gpytorch.distributions.MultivariateNormal:
        return gpytorch.distributions.MultivariateNormal(torch.zeros(len(rows)).double(), self.kernel(rows))


def maximise(
    prior: Prior, inputs: np.ndarray, targets: Floats, leeway: float, restarts: int, random: np.random.Generator
) -> Prior:
    """Start from the prior's parameters and from `restarts` random ones. A variance of 0 stays 0.

    `leeway` is the sd of a normal prior on their logarithms, which keeps a few rows from being fitted exactly.
    """
    process = _Process(_SumKernel(prior, inputs), targets).double()
    parameters = [process.likelihood.raw_noise, process.kernel.logs]
    start = np.array(
        [prior.noise, prior.constant, *(x for k in prior.kernels for x in (k.linear, k.radial, k.lengthscale))]
    )
    free = start > 0
    bounds = np.log([NOISE, VARIANCES, *[VARIANCES, VARIANCES, LENGTHSCALES] * len(prior.kernels)])[free]
    first = np.log(start[free])
    logs = np.full(len(start), -np.inf)

    def loss(free_logs: Floats) -> tuple[float, Floats]:
        logs[free] = free_logs
        torch.nn.utils.vector_to_parameters(torch.tensor(logs), parameters)
        marginal = process.likelihood(process(*process.train_inputs))
        covariance = marginal.covariance_matrix
        # The gradient by the covariance has a closed form, which is far quicker than going back through its factor.
        with torch.no_grad():
            value = -marginal.log_prob(process.train_targets)
            inverse = torch.cholesky_inverse(marginal.scale_tril)
            weights = inverse @ process.train_targets
            by_covariance = inverse.addr_(weights, weights, beta=0.5, alpha=-0.5)
        gradient = torch.cat(torch.autograd.grad(covariance, parameters, by_covariance)).numpy()[free]
        moved = (free_logs - first) / leeway
        return value.item() + moved @ moved / 2, gradient + moved / leeway

    starts = [first, *(first + random.uniform(-2, 2, (restarts, len(first))))]
    # GPyTorch approximates above 800 rows unless told not to. SciPy's idle BLAS threads would spin against PyTorch's.
    with gpytorch.settings.fast_computations(False, False, False), threadpool_limits(1, "blas"):
        runs = [minimize(loss, x, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-4}) for x in starts]
    logs[free] = min(runs, key=lambda run: run.fun).x
    noise, constant, *rest = np.exp(logs).tolist()
    kernels = [
        replace(kernel, linear=linear, radial=variance, lengthscale=lengthscale)
        for kernel, linear, variance, lengthscale in zip(prior.kernels, rest[0::3], rest[1::3], rest[2::3], strict=True)
    ]
    return replace(prior, kernels=tuple(kernels), constant=constant, noise=noise)
