"""An audit's page in Chromium. Any console message or request beyond the file fails a test."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from browsing import Reader, chromium
from evengraph.columns import Categorical, Continuous
from evengraph.graph import Graph
from evengraph.metrics.communities import communities
from evengraph.metrics.node_scores import score_embedding
from evengraph.report.audit_page import write_audit_page
from evengraph.report.graph_data import graph_data
from samples import random_graph, small_graph

pytestmark = pytest.mark.xdist_group("audit page")

METRICS = pd.DataFrame(
    [("a", "s", "bias", 0.71, 0.65, 0.77, None), ("b", None, "auc", None, None, None, "no pairs")],
    columns=["embedding", "attribute", "metric", "value", "low", "high", "note"],
)
GROUPS = pd.DataFrame(
    [("a", "s", "recall", "x", 1.0, 0.9, 1.0, 1200)],
    columns=["embedding", "attribute", "metric", "group", "value", "low", "high", "count"],
)
GRAPH = random_graph(n=80, n_groups=3, unknown=0.1)
SCORED = {
    "a": score_embedding(GRAPH, GRAPH.features.toarray()),
    "b": score_embedding(GRAPH, GRAPH.links @ GRAPH.features.toarray(), present=np.arange(80) != 3),
}


@pytest.fixture(scope="module")
def browser(program):
    with chromium(program("chromium")) as browser:
        yield browser


@pytest.fixture
def audit(browser, tmp_path):
    def open_page(graph=GRAPH, embeddings=SCORED, address="", findings=("A finding.",)):
        shown = METRICS, GROUPS, findings, ["A note."]
        write_audit_page(tmp_path / "index.html", graph, embeddings, *shown)
        return Reader(browser, tmp_path / "index.html", address)

    return open_page


def saved_scores(reader, graph=GRAPH):
    scores = {row["Node"]: float(row["Score"] or "nan") for row in reader.saved_rows("nodes")}
    return np.array([scores[node] for node in graph.ids])


def drag(reader, canvas, start, end):
    box, mouse = reader.page.locator(f"#{canvas}").bounding_box(), reader.page.mouse
    for (x, y), press in ((start, mouse.down), (end, mouse.up)):
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        press()


def test_findings_and_summary(audit):
    with audit() as reader:
        assert "A finding." in reader.text()
        assert reader.rows("measures") == [
            ["a", "s", "bias", "0.710", "0.650", "0.770", ""],
            ["b", "", "auc", "–", "–", "–", "no pairs"],
        ]
        assert reader.rows("groups") == [
            ["a", "s", "recall", "x", "1.000", "0.900", "1.000", "1,200"]
        ]
        assert "A note." in reader.text()
        reader.show("summary")
        assert "A finding." not in reader.text()
        plain, shown = nx.from_scipy_sparse_array(GRAPH.links), dict(reader.rows("statistics"))
        assert shown["Triangles"] == f"{sum(nx.triangles(plain).values()) // 3:,}"
        assert shown["Average clustering"] == f"{nx.average_clustering(plain):.3f}"
        tips = reader.page.locator("#degrees title").all_text_contents()
        assert [int(tip.split()[2]) for tip in tips] == nx.degree_histogram(plain)
        bars = reader.page.locator("#degrees rect").all()
        heights = np.array([float(bar.get_attribute("height")) for bar in bars])
        assert 80 * heights / heights.sum() == pytest.approx(nx.degree_histogram(plain))
        groups = GRAPH.attributes["s"]
        assert [int(row[1]) for row in reader.rows("attribute-0-groups")] == list(groups.sizes)
        nx.set_node_attributes(plain, dict(enumerate(groups.codes)), "s")
        known = plain.subgraph(np.flatnonzero(groups.known))
        mixing = nx.attribute_mixing_matrix(known, "s", mapping={0: 0, 1: 1, 2: 2})
        cells = reader.page.locator("#attribute-0-mixing g text").all_text_contents()
        shares = (mixing / mixing.sum(axis=1, keepdims=True)).ravel()
        assert [int(cell[:-1]) for cell in cells] == pytest.approx(100 * shares, abs=0.5001)
        assert f"{nx.attribute_assortativity_coefficient(known, 's'):.3f}" in reader.text()
        assert reader.download("#degrees-png").read_bytes().startswith(b"\x89PNG")
        assert [url for url in reader.requests if url.startswith("file:")] == reader.requests[:1]


def test_the_summary_follows_the_attributes_that_a_task_keeps():
    kept = replace(GRAPH, attributes={"t": GRAPH.attributes["t"]})
    (summary,) = graph_data(GRAPH, kept)["summary"]["attributes"]
    assert summary["sizes"] == GRAPH.attributes["t"].sizes.tolist()


def test_comparison(audit):
    with audit(address="view=comparison") as reader:
        reader.choose(score="group", k=10, attribute="s", group=2)
        scores = pd.DataFrame({name: scored.group["s"][1, :, 2] for name, scored in SCORED.items()})
        scores = scores.assign(**{"b − a": scores["b"] - scores["a"], "|a|": scores["a"].abs()})
        expected = scores.groupby(communities(GRAPH)).mean().rename({0: "No edges"}).rename(str)
        expected.loc["All nodes"] = scores.mean()
        saved = pd.DataFrame(reader.saved_rows("communities")).set_index("Community")
        found = saved.loc[expected.index, expected.columns].replace("", "nan").astype(float)
        np.testing.assert_allclose(found, expected, atol=1e-12)
        reader.click("#communities-sort-2")
        shown = [row["a"] for row in reader.saved_rows("communities") if row["a"]]
        assert shown == sorted(shown, key=float)

        before = reader.picture("second")
        reader.page.press("#first", "+")
        assert reader.picture("second") != before
        reader.click("#difference-fit")
        assert reader.picture("second") == before
        reader.click("#communities-row-1")
        assert reader.picture("second") != before
        assert reader.download("#first-png").read_bytes().startswith(b"\x89PNG")

        box, tips = reader.page.locator("#first").bounding_box(), []
        for x, y in np.random.default_rng(0).random((300, 2)):
            reader.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if tips := reader.page.locator(".tip:visible").all_inner_texts():
                break
        node = tips[0].split(":")[0]
        values = scores.iloc[list(GRAPH.ids).index(node), :3]
        texts = [f"{node}: {v:z.3f}".replace("-", "−").replace("nan", "–") for v in values]
        assert tips == texts
        reader.page.mouse.down()
        reader.page.mouse.up()
        reader.settle()
        assert f"Node {node}\n" in reader.text()


def test_diagnose_shows_the_scores_and_the_nodes_behind_them(audit):
    with audit(address="view=diagnose") as reader:
        assert f"Node {GRAPH.ids[SCORED['a'].individual[1].argmax()]}\n" in reader.text()
        reader.choose(embedding="b", hops=2, plane="Neighbour map")
        np.testing.assert_array_equal(saved_scores(reader), SCORED["b"].individual[2])
        reader.page.fill("#nodes-find", "N7")
        assert [row[0] for row in reader.rows("nodes")[:1]] == ["n7"]
        assert len(reader.rows("nodes")) == 11
        reader.page.press("#nodes-row-7", "Enter")
        reader.settle()
        assert reader.page.evaluate("document.activeElement.id") == "nodes-row-7"
        hops = nx.single_source_shortest_path_length(nx.Graph(GRAPH.links), 7, 2)
        related = {row["Node"]: int(row["Hops"]) for row in reader.saved_rows("related")}
        assert related == {f"n{node}": hop for node, hop in hops.items() if hop}
        worse = (SCORED["b"].individual[2] > SCORED["b"].individual[2][7]).sum()
        assert f"{worse} of 79 scored" in reader.text("#verdict")

        reader.page.fill("#nodes-find", "")
        reader.choose(score="group", attribute="t", group=1, k=20)
        np.testing.assert_array_equal(saved_scores(reader), SCORED["b"].group["t"][3, :, 1])
        listed = [row["Node"] for row in reader.saved_rows("related")]
        assert listed == list(GRAPH.ids[SCORED["b"].recommended[7, :20]])


def test_a_brush_is_linked_and_a_link_restores_the_view(audit, browser, tmp_path):
    with audit(address="view=diagnose&node=n7&score=group&k=20") as reader:
        before = reader.picture("projection")
        # The right half of the ring, without the nodes at its top and bottom.
        drag(reader, "network", (0.53, 0.01), (0.99, 0.99))
        assert [row[1] for row in reader.rows("related")] == [str(rank) for rank in range(2, 11)]
        assert reader.picture("projection") != before
        reader.click("#context-in")
        reader.click("#nodes-sort-2")
        reader.click("#nodes-Next")
        reader.click("#copy-link")
        with Reader(browser, tmp_path / "index.html", reader.page.url.split("#")[1]) as again:
            assert again.text() == reader.text()
            assert again.picture("context") == reader.picture("context")
        reader.page.press("#network", "Escape")
        assert reader.picture("projection") == before
        reader.show("summary")
        reader.page.go_back()
        reader.page.wait_for_selector("#verdict")


def test_the_guide_has_true_examples_and_sets_the_score(audit):
    def toy(name):
        nodes = reader.page.locator(f"#{name}-toy g").all()
        lines = reader.page.locator(f"#{name}-toy .edge").all()
        edges = [list(map(int, line.get_attribute("data-ends").split())) for line in lines]
        graph = small_graph(edges, [node.get_attribute("class") for node in nodes])
        vectors = np.array([node.get_attribute("data-vector").split() for node in nodes], float)
        return score_embedding(graph, vectors, list_lengths=[4])

    with audit() as reader:
        reader.click("#open-guide")
        assert float(reader.text("#individual-toy-score")) == toy("individual").individual[1][0]
        assert float(reader.text("#group-toy-score")) == toy("group").group["s"][0, 0, 1]
        reader.click("[data-score=group]")
        assert "Mean group score" in reader.text()


def test_names_stay_text(audit):
    markup = "</script><b>bold</b> &lt; <!--"
    names = [markup, "007", "7", "7.0", "=1+1", 'a,"b"', "a&b=c #%20+é", "__proto__"]
    attributes = {markup: Categorical.of([markup, "=2"] * 4), "<i>": Continuous(np.arange(8.0))}
    ring = np.c_[np.arange(8), np.roll(np.arange(8), 3)]
    graph = Graph.build(np.array(names), ring, attributes=attributes)
    scored = {markup: score_embedding(graph, np.random.default_rng(0).normal(size=(8, 3)))}
    with audit(graph, scored, findings=[markup]) as reader:
        assert markup in reader.text()
        reader.show("summary")
        assert f"{markup} and =2" in reader.page.text_content("#attribute-0-mixing")
        assert reader.download("#attribute-0-mixing-png").read_bytes().startswith(b"\x89PNG")
        assert "<i>" in reader.page.locator("#attribute-1 text").all_text_contents()
        tips = reader.page.locator("#attribute-1 title").all_text_contents()
        assert tips == [f"From {value} to below {value + 1}: 1 node" for value in range(8)]
        reader.show("comparison")
        assert reader.page.text_content(".comparison h2") == markup
        reader.show("diagnose")
        reader.choose(score="group", group=markup)
        assert {row[0] for row in reader.rows("nodes")} == set(names)
        saved = reader.saved_rows("nodes")
        assert {row["Node"] for row in saved} == set(names) - {"=1+1"} | {"'=1+1"}
        assert {row[markup] for row in saved} == {markup, "'=2"}
        reader.click(f"#nodes-row-{list(graph.ids).index(names[6])}")
        reader.page.reload()
        reader.settle()
        assert f"Node {names[6]}\n" in reader.text()


def test_a_user_and_an_item_with_one_id_are_two_nodes(audit):
    graph = random_graph(bipartite=True)
    graph = replace(graph, ids=np.tile(graph.ids[:30], 2))
    scored = score_embedding(graph, graph.features.toarray())
    with audit(graph, {"a": scored}, "view=diagnose&nodes.find=n5") as reader:
        reader.click("#nodes-row-35")
        assert "Node n5 (item)" in reader.text()
        assert f"{scored.individual[1][35]:.3f}" in reader.text("#verdict")
        reader.choose(score="group")
        assert "has no group score" in reader.text("#verdict")


@pytest.mark.parametrize(
    ("graph", "vectors", "expected"),
    [
        (
            random_graph(directed=True, continuous=True),
            np.arange(60.0)[:, None],
            "ignore direction",
        ),
        (random_graph(bipartite="users"), np.eye(60), "No edge has a group at both ends"),
        (replace(GRAPH, attributes={}), np.ones((80, 2)), "All vectors are the same"),
        (small_graph([(0, 1)], "ab"), np.eye(2), "Its individual score, 1 hop, is 1.000"),
        (GRAPH, None, "Triangles"),
    ],
    ids=["directed", "two-sided", "constant", "one edge", "no embedding"],
)
def test_every_view_of_an_awkward_audit(audit, graph, vectors, expected):
    embeddings = {} if vectors is None else {"a": score_embedding(graph, vectors)}
    with audit(graph, embeddings, "k=99&node=nobody&maps.zoom=x&nodes.page=99") as reader:
        text = ""
        for view in reader.page.locator("nav a").all_inner_texts():
            reader.show(view.lower())
            text += reader.text()
    assert expected in text
    assert ("Ego network" in text) == bool(embeddings)
    assert "NaN" not in text


def test_a_large_graph_is_drawn_as_a_sample_with_its_worst_nodes(audit):
    rng, n = np.random.default_rng(0), 12_000
    graph = Graph.build(np.arange(n).astype(str), rng.integers(n, size=(2 * n, 2)))
    scored = {name: score_embedding(graph, rng.normal(size=(n, 2))) for name in "ab"}
    with audit(graph, scored) as reader:
        reader.page.evaluate("() => { listenToGestures = (map) => (window.lastMap = map) }")
        reader.show("comparison")
        drawn = set(reader.page.evaluate("lastMap.nodes"))
        assert len(drawn) == 10_000
        assert all(set(np.argsort(s.individual[1])[-500:]) <= drawn for s in scored.values())
        assert "10,000 of 12,000 nodes" in reader.text()
        mean = f"{scored['a'].individual[1].mean():.3f}"
        assert reader.rows("communities")[0][:3] == ["All nodes", "12,000", mean]
