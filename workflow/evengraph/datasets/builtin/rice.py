"""Facebook friendships among Rice University students aged 18 to 20."""

from evengraph.columns import Categorical, Label
from evengraph.datasets.components import Component, chosen_component
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

EDGES = "rice/rice_subset.links"
NODES = "rice/rice_subset.attr"
ALL_STUDENTS = "rice/rice_raw.attr"


def load(files: Files, params: Component) -> Graph:
    from evengraph.datasets.published_formats import named_groups, positions, text_columns

    ids, ages = text_columns(files[NODES], 2).T
    students, colleges = text_columns(files[ALL_STUDENTS], 2).T
    whole = Graph.build(
        ids,
        positions(ids, text_columns(files[EDGES], 2)),
        attributes={"age_group": named_groups(ages, {"0": "18-19", "1": "20"})},
        label=Label.from_classes("college", Categorical.of(colleges[positions(students, ids)])),
    )
    return chosen_component(whole, params)


RICE = Dataset(
    id="rice",
    title="Rice Facebook",
    citation="Mislove et al. 2010; Khajehnejad et al. 2022",
    params=Component,
    files=(EDGES, NODES, ALL_STUDENTS),
    traits=lambda params: Traits(
        nodes=439 if params.largest_component else 445,
        edges=9_660,
        attributes={"age_group": AttributeTraits(groups=2)},
        label="college",
        classes=9,
    ),
    load=load,
)
