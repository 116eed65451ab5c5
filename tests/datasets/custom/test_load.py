import csv

from hypothesis import given
from hypothesis import strategies as st

from evengraph.datasets.custom.load import load_custom
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.locations import RESOURCES


def test_the_example_equals_a_plain_reading_of_its_files():
    edges, people = RESOURCES / "example/edges.csv", RESOURCES / "example/people.csv"
    spec = CustomDataset(
        edges=str(edges),
        nodes=str(people),
        sensitive=["gender"],
        label="hired",
        features=["age", "grade"],
    )
    graph = load_custom(spec)
    pairs = list(csv.reader(edges.read_text().splitlines()))[1:]
    assert sorted(graph.ids[graph.edges].tolist()) == sorted(map(sorted, pairs))
    by_id = {row["id"]: row for row in csv.DictReader(people.read_text().splitlines())}
    rows = [by_id[node] for node in graph.ids]
    assert len(rows) == 100
    gender, label = graph.attributes["gender"], graph.label
    assert [gender.names[code] for code in gender.codes] == [row["gender"] for row in rows]
    assert (label.codes == label.positive).tolist() == [row["hired"] == "yes" for row in rows]
    assert graph.features.toarray().tolist() == [[float(r["age"]), float(r["grade"])] for r in rows]


EDGES = ["7,007,0.1", "007,7,0.2", "7,007,0.3", "NA,7,1", "7.0,NA,2", "x,y,1", "x,x,1"]
NODES = ["7,EU,red,1", "007,eu,Blue,2", "NA,NA,blue,", "7.0,na,,4", "alone,,red,5"]


def describe(folder, edges, nodes):
    (folder / "e.csv").write_text("\n".join(["u,v,w", *edges]))
    (folder / "n.csv").write_text("\n".join(["id,region,team,age", *nodes]))
    graph = load_custom(
        CustomDataset(
            edges=str(folder / "e.csv"),
            nodes=str(folder / "n.csv"),
            weight="w",
            sensitive="region",
            features=["team", "age"],
        )
    )
    region = graph.attributes["region"]
    arrays = graph.ids, graph.edges, graph.weights, region.codes, graph.features.toarray()
    return [array.tobytes() for array in arrays], region.names, graph.notes


@given(st.permutations(EDGES), st.permutations(NODES))
def test_row_order_changes_nothing(tmp_path_factory, edges, nodes):
    folder = tmp_path_factory.mktemp("order")
    assert describe(folder, edges, nodes) == describe(folder, EDGES, NODES)
