"""What audit says of a guide agrees with NetworkX and SciPy."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pathlab


def test_rank_correlation_and_error_by_distance(tmp_path):
    G = nx.convert_node_labels_to_integers(nx.grid_2d_graph(9, 9))
    true = pd.Series(nx.single_source_shortest_path_length(G, 0)).sort_index()
    estimates = true + np.random.default_rng(1).integers(-1, 4, len(true)) * (true > 0)
    guide = pathlab.heuristic(lambda node, target: int(estimates[node]))
    pathlab.audit({"graphs": [pathlab.from_networkx(G, name="g", queries={"pairs": [[80, 0]]})],
                   "algorithms": [{"algorithm": "focal", "guide": guide}]}, out=tmp_path)

    row = pd.read_csv(tmp_path / "audit.csv").query("option == 'guide'").squeeze()
    assert row.rank_correlation == pytest.approx(stats.spearmanr(true, estimates)[0])
    bands = pd.read_csv(tmp_path / "audit-errors.csv").query("option == 'guide'")
    assert bands.nodes.sum() == 80
    for band in bands.itertuples():
        within = (true > band.distance_above) & (true <= band.distance_up_to)
        assert band.mean_error == pytest.approx((estimates - true)[within].mean())

    figure = tmp_path / "audit-figures/g-focal-guide.dat"
    drawn = np.loadtxt(figure.read_text().split("\n\n\n")[1].splitlines())
    assert drawn[:, 1] == pytest.approx(100 * (bands.mean_accuracy.to_numpy() - 1))
    assert figure.with_suffix(".svg").exists()
