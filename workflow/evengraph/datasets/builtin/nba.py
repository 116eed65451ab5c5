"""NBA players, their statistics and whom they follow on Twitter."""

import numpy as np

from evengraph.columns import Attribute, Continuous, Label, Outcome
from evengraph.datasets.declaration import Dataset, Direction, Files
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

PLAYERS = "nba/nba.csv"
FOLLOWS = "nba/nba_relationship.txt"


def load(files: Files, params: Direction) -> Graph:
    import pandas as pd

    from evengraph.datasets.published_formats import named_groups, positions, text_columns

    players = pd.read_csv(files[PLAYERS], dtype={"user_id": str})
    ids = players.pop("user_id").to_numpy(dtype=np.str_)
    salary = named_groups(players["SALARY"], {-1: None, 0: "low", 1: "high"})
    attributes: dict[str, Attribute] = {
        "country": named_groups(players["country"], {0: "US", 1: "overseas"}),
        "SALARY": salary,
        "AGE": Continuous(players["AGE"].to_numpy(dtype=float)),
    }
    features = players.drop(columns=list(attributes))
    # The file has the salary as two classes only. MP is the same minutes, from another source.
    telling = tuple(map(list(features).index, ("MP", "MPG")))
    return Graph.build(
        ids,
        positions(ids, text_columns(files[FOLLOWS], 2)),
        directed=params.directed,
        attributes=attributes,
        features=features.to_numpy(dtype=float),
        label=Label.from_classes("SALARY", salary, positive="high"),
        outcome=Outcome(players["MPG"].to_numpy(dtype=float), "MPG", telling),
    )


NBA = Dataset(
    id="nba",
    title="NBA players",
    citation="Dai and Wang 2021",
    params=Direction,
    files=(PLAYERS, FOLLOWS),
    traits=lambda params: Traits(
        nodes=403,
        edges=16_570 if params.directed else 10_621,
        attributes={
            "country": AttributeTraits(groups=2),
            "SALARY": AttributeTraits(groups=2, missing=True),
            "AGE": AttributeTraits(groups=None),
        },
        label="SALARY",
        classes=2,
        outcome="MPG",
        features="complete",
        directed=params.directed,
    ),
    load=load,
)
