import pandas as pd

from evengraph.locations import RESOURCES


def printed_table(number: int) -> pd.DataFrame:
    """The survey's own values, with our notes on them."""
    return pd.read_csv(RESOURCES / "survey" / f"table{number}.csv", dtype={"note": "string"})
