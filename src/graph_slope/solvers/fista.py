"""The paper's algorithm: FISTA on the dual, with restart, stopped on the gap at a fused point."""

import numpy as np

from graph_slope.jit import inner, jit


@inner
def _project(v, w, order, theta):
    p = v.size
    for j in range(1, p):
        e, i = order[j], j
        while i > 0 and abs(v[order[i - 1]]) < abs(v[e]):
            order[i] = order[i - 1]
            i -= 1
            if j - i > 40:
                break
        order[i] = e
        if j - i > 40:
            order[:] = np.argsort(-np.abs(v))
            break
    total, count, k = np.empty(p), np.empty(p, np.int64), 0
    for j in range(p):
        s, m = abs(v[order[j]]) - w[j], 1
        while k and total[k - 1] * m <= s * count[k - 1]:
            k -= 1
            s += total[k]
            m += count[k]
        total[k], count[k] = s, m
        k += 1
    j = 0
    for b in range(k):
        x = max(total[b] / count[b], 0.0)
        for e in order[j : j + count[b]]:
            theta[e] = v[e] - np.sign(v[e]) * x
        j += count[b]


@inner
def _residual(edges, y, theta, beta):
    for i in range(y.size):
        beta[i] = y[i]
    for e in range(len(edges)):
        beta[edges[e, 0]] -= theta[e]
        beta[edges[e, 1]] += theta[e]


@inner
def _fuse(edges, beta, threshold):
    root = np.arange(beta.size)
    for e in range(len(edges)):
        i, j = edges[e, 0], edges[e, 1]
        if abs(beta[i] - beta[j]) <= threshold:
            while root[i] != i:
                i = root[i]
            while root[j] != j:
                j = root[j]
            root[max(i, j)] = min(i, j)
    total, count = np.zeros(beta.size), np.zeros(beta.size)
    for i in range(beta.size):
        root[i] = root[root[i]]
        total[root[i]] += beta[i]
        count[root[i]] += 1
    return total[root] / count[root]


@jit
def fista(edges, y, w, step, tol, max_iter):
    p = len(edges)
    theta, ahead, new, v = np.zeros(p), np.zeros(p), np.zeros(p), np.zeros(p)
    beta, order, t, spread = y.copy(), np.arange(p), 1.0, np.sqrt(np.mean(y * y))
    fused, gap = y.copy(), np.inf
    for iteration in range(max_iter):
        _residual(edges, y, ahead, beta)
        for e in range(p):
            v[e] = ahead[e] + step * (beta[edges[e, 0]] - beta[edges[e, 1]])
        _project(v, w, order, new)
        turn = move = 0.0
        for e in range(p):
            turn += (ahead[e] - new[e]) * (new[e] - theta[e])
            move = max(move, abs(ahead[e] - new[e]))
        t = 1.0 if turn > 0 else t
        following = (1 + np.sqrt(1 + 4 * t * t)) / 2
        for e in range(p):
            ahead[e] = new[e] + (t - 1) / following * (new[e] - theta[e])
            theta[e] = new[e]
        t = following
        if move <= 1e-9 * spread * step and iteration % 5 == 0:
            _residual(edges, y, theta, beta)
            fused = _fuse(edges, beta, 3e-7 * spread)
            z = fused[edges[:, 0]] - fused[edges[:, 1]]
            size = np.abs(z)[np.argsort(-np.abs(z))]
            gap = np.sum(size * w) - np.sum(z * theta) + np.sum((fused - beta) ** 2) / 2
            if gap <= tol * np.sum(y * y) / 2:
                return fused, theta, gap, iteration, True
    return beta, theta, gap, max_iter, False
