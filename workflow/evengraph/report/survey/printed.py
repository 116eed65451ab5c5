import pandas as pd

from evengraph.locations import printed_file


def printed_table(number: int) -> pd.DataFrame:
    """The survey's own values, with our notes on them."""
    return pd.read_csv(printed_file(number), dtype={"note": "string"})
