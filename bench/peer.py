"""Runs a built copy of github.com/suurj/tomo on a posterior that jumpwise_images has written down.

    peer.py COPY WEIGHT mean SEED
    peer.py COPY WEIGHT mode SMOOTHING ITERATIONS

The energy is |A u - data|^2 / 2 + WEIGHT |D u|_1. The working folder has data.npy, and A.npy and D.npy with a row
(row, column, value) for each entry. It gains u.npy, and seconds.npy with the solver's CPU and wall time.

The compiled module is called as the copy's main.py calls it. That file cannot be used, as it makes its own data and
adds terms at the borders.
"""

import importlib
import sys
import time
from types import ModuleType
from typing import Any

import numpy as np
import scipy.optimize
import scipy.sparse

SWEEPS, ADAPTING_SWEEPS = 10_000, 1000  # The copy's defaults.


def read_matrix(name: str, rows: int = 0, columns: int = 0) -> Any:
    row, column, value = np.load(name).T
    row, column = row.astype(np.int32), column.astype(np.int32)
    return scipy.sparse.csc_matrix((value, (row, column)), (rows or row.max() + 1, columns or column.max() + 1))


def read_posterior(cyt: ModuleType, weight: float) -> Any:
    data, differences = np.load("data.npy"), read_matrix("D.npy")
    pixels = differences.shape[1]
    forward, unused = read_matrix("A.npy", len(data), pixels), scipy.sparse.csc_matrix((1, pixels))
    return cyt.argumentspack(M=forward, Lx=differences, Ly=unused, y=data, s2=1.0, a=weight, b=0.0)


def find_mean(cyt: ModuleType, posterior: Any, seed: str) -> Any:
    np.random.seed(int(seed))
    start = 0.01 * np.random.randn(posterior.M.shape[1], 1)
    return cyt.mwg_tv(SWEEPS, ADAPTING_SWEEPS, posterior, start, cmonly=True)[0]


def find_mode(cyt: ModuleType, posterior: Any, smoothing: str, iterations: str) -> Any:
    np.random.seed(1)
    posterior.b = float(smoothing)
    return scipy.optimize.minimize(
        lambda u: -cyt.tfun_tv(u, posterior)[0],
        1 + 0.05 * np.random.randn(posterior.M.shape[1]),
        method="L-BFGS-B",
        jac=lambda u: -np.ravel(cyt.tv_grad(u.reshape(-1, 1), posterior)),
        options={"maxiter": int(iterations)},
    ).x


def main(copy: str, weight: str, task: str, *arguments: str) -> None:
    sys.path.insert(0, copy)
    cyt = importlib.import_module("cyt")
    posterior = read_posterior(cyt, float(weight))
    cpu, wall = time.process_time(), time.perf_counter()
    u = find_mean(cyt, posterior, *arguments) if task == "mean" else find_mode(cyt, posterior, *arguments)
    np.save("seconds.npy", [time.process_time() - cpu, time.perf_counter() - wall])
    np.save("u.npy", u)


if __name__ == "__main__":
    main(*sys.argv[1:])
