"""Distances among voxels agree with SciPy's, on a graph that NumPy builds."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csgraph

import pathlab


def test_an_array_of_voxels_gives_the_distances_of_scipy():
    walls = np.random.default_rng(1).random((3, 4, 5)) < 0.2
    voxels = [tuple(voxel) for voxel in np.argwhere(~walls).tolist()]
    weights = np.zeros((len(voxels), len(voxels)))
    for (i, one), (j, other) in itertools.combinations(enumerate(voxels), 2):
        box = walls[tuple(slice(min(ends), max(ends) + 1) for ends in zip(one, other))]
        if max(box.shape) <= 2 and not box.any():
            weights[i, j] = np.linalg.norm(np.subtract(one, other))
    distances = csgraph.dijkstra(weights, directed=False, indices=0)

    pairs = [[list(voxels[0][::-1]), list(voxel[::-1])] for voxel in voxels]
    graph = pathlab.from_array(np.asfortranarray(walls), voxels=True, blocked=1,
                               queries={"pairs": pairs})
    results = pathlab.run({"graphs": [graph], "algorithms": ["astar"], "figures": []})
    assert results.runs.cost.fillna(np.inf).tolist() == pytest.approx(distances.tolist(), rel=1e-9)


def test_queries_that_pandas_saved_are_read_rightly_or_refused(run):
    def ends(**keys):
        runs = run({"generator": "voxels", "width": 8}, "astar",
                   queries={"file": "q.csv", **keys}).runs
        return list(zip(runs.source, runs.target))

    table = pd.DataFrame([[1, 1, 1, 6, 6, 6], [2, 2, 2, 7, 7, 7]], index=[5, 3])
    right = [("1,1,1", "6,6,6"), ("2,2,2", "7,7,7")]
    for saved in [table, table.set_axis(["sx", "sy", "sz", "tx", "ty", "tz"], axis=1)]:
        saved.to_csv("q.csv")
        assert ends() == right
    table.to_csv("q.csv", index=False)
    with pytest.raises(pathlab.InputError, match="numbers of the columns.*'header: true'"):
        ends()
    assert ends(header=True) == right
    assert ends(header=False) == [("0,1,2", "3,4,5"), *right]
    table.to_csv("q.csv", header=False)
    with pytest.raises(pathlab.InputError, match="numbers of the rows"):
        ends()
