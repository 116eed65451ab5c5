import numpy as np
import pandas as pd


def test_the_command_reproduces_all_of_biascopes_scores(command, mirror):
    edges = mirror / "facebook-e/facebook_combined.txt.gz"
    stem = mirror / "biascope/Facebook_Node2Vec_64_embedding"
    # The array's rows follow the order in which ids first appear in the edge list.
    np.savetxt("ids.txt", pd.unique(np.loadtxt(edges, dtype=str).ravel()), fmt="%s")
    result = command(
        f"audit --edges '{edges}' --nodes '{mirror}/facebook-e/node_genders.txt' "
        f"--sensitive gender --embedding '{stem}.npy' --embedding-ids ids.txt --out out "
        "--no-page --resamples 0 --permutations 0"
    )
    assert result.exit_code == 0, result.output
    ours = pd.read_parquet("out/node_scores.parquet")

    published = pd.read_csv(f"{stem}_node_features_InFoRM_scores.csv", dtype={"id": str})
    both = ours[ours.score == "individual"].merge(
        published, left_on=["node", "k"], right_on=["id", "nr_hops"], validate="1:1"
    )
    assert len(both) == 8_078
    assert np.abs(both.value - both.InFoRM_hops).max(skipna=False) < 1e-12

    published = pd.read_csv(f"{stem}_group_fairness_scores.csv", dtype={"id": str, "value": str})
    published = published.rename(columns={"id": "node", "value": "group"})
    both = ours[ours.score == "group"].merge(published, on=["node", "k", "group"], validate="1:1")
    assert (len(both), both.value.count()) == (40_390, 40_350)
    np.testing.assert_allclose(both.value, both.group_fairness_score, rtol=0, atol=1e-12)
