from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import null_space

from reproduction.graphs.families import caveman, path
from reproduction.graphs.network import Network
from reproduction.graphs.streets.reading import read_streets
from reproduction.simulation.metrics import jumps
from reproduction.simulation.seeding import named_seed, stream, streams
from reproduction.simulation.signals import (
    Spread,
    average_over_components,
    draw_infection,
    draw_sparse,
)

PARIS = Path(__file__).parents[3] / "shared" / "data" / "paris" / "paris.graphml"


def test_a_stream_depends_on_its_address_alone():
    addresses = [(0, 0), (1, 0), (0, 1), (7, 3)]
    # An odd number of 32-bit draws leaves half a word buffered, which must not carry over.
    draws = [rng.random(3, np.float32).tolist() for rng in streams(5, addresses)]
    assert draws == [stream(5, *address).random(3, np.float32).tolist() for address in addresses]
    assert len({draw[0] for draw in draws}) == len(addresses)


def test_names_do_not_run_together():
    assert len({named_seed(1, "ab", "c"), named_seed(1, "a", "bc"), named_seed(2, "ab", "c")}) == 3


def test_averaging_is_the_projection_on_the_kernel():
    graph, rng = caveman(3, 4, 0.2, seed=1).graph, np.random.default_rng(0)
    joined = rng.random((20, graph.n_edges)) < np.linspace(0.2, 1, 20)[:, None]
    signals = rng.standard_normal((20, graph.n_nodes))
    averaged = average_over_components(graph, joined, signals)
    for mask, signal, result in zip(joined, signals, averaged, strict=True):
        basis = null_space(graph.incidence.toarray()[mask])
        np.testing.assert_allclose(result, basis @ basis.T @ signal, atol=1e-12)


def test_on_a_path_every_freed_edge_jumps_and_each_is_as_likely():
    graph = path(11).graph
    draw = draw_sparse(graph, 0, [(i, 3) for i in range(4000)], amplitude=5, sigma=0.5)
    support = jumps(graph, draw.truth)
    assert set(support.sum(axis=0)) == {3}
    np.testing.assert_allclose(support.mean(axis=1), 0.3, atol=0.03)
    # The projection has rank 4.
    assert np.square(draw.truth).sum(axis=0).mean() == pytest.approx(4 * 5**2, rel=0.05)
    assert np.std(draw.y - draw.truth) == pytest.approx(0.5, rel=0.02)
    assert abs(np.corrcoef(draw.truth.ravel(), draw.noise.ravel())[0, 1]) < 0.02


def test_a_synchronous_step_goes_one_hop_and_a_sweep_runs_down_the_arcs():
    line = path(30)
    one_way = Network(line.graph, "one-way street", arcs=line.graph.edges[::-1])
    for replicate in range(5):
        (source,) = np.flatnonzero(Spread(1, 0).infect(line, stream(0, replicate)))
        hops = np.arange(30) - source
        synchronous = Spread(1, 2, 1.0).infect(one_way, stream(0, replicate))
        np.testing.assert_array_equal(synchronous, abs(hops) <= 2)
        swept = Spread(1, 1, 1.0, "sweep").infect(one_way, stream(0, replicate))
        np.testing.assert_array_equal(swept, hops >= 0)


def test_the_share_infected_follows_the_probability():
    line = path(1000)
    infected = [Spread(1, 1, 0.75).infect(line, stream(0, i)).sum() for i in range(1000)]
    assert np.mean(infected) == pytest.approx(1 + 2 * 0.75, abs=0.07)


def test_an_infection_keeps_its_amplitude_as_the_noise_grows():
    low, high = (draw_infection(path(50), Spread(2, 3), 0, 4, sigma) for sigma in (0.1, 0.8))
    assert set(low.truth) == {0, 1}
    np.testing.assert_allclose(high.y - low.truth, 8 * (low.y - low.truth))


def test_impossible_signals_are_refused():
    with pytest.raises(ValueError, match="9 sources among 5 nodes"):
        Spread(9, 1).infect(path(5), stream(0, 0))
    with pytest.raises(ValueError, match="cannot free 5 edges"):
        draw_sparse(path(5).graph, 0, [(0, 5)], 1, 1)


@pytest.mark.skipif(not PARIS.exists(), reason="the Paris map is not beside the repository")
def test_paris_keeps_both_directions_and_a_third_of_it_is_infected():
    network = read_streets(PARIS).network("Paris")
    assert network.caption == "Paris: supplied map, n = 9,427, p = 18,130"
    spread = Spread(30, 8, step="sweep")
    shares = [spread.infect(network, stream(0, i)).mean() for i in range(10)]
    assert np.mean(shares) == pytest.approx(0.36, abs=0.05)
