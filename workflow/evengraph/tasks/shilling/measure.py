"""How well the attack worked, and how well honest neighbours are still found."""

import numpy as np

from evengraph.tasks.cell import Cell
from evengraph.tasks.sheet import Sheet
from evengraph.tasks.shilling.hold_out import HiddenAttack
from evengraph.tasks.shilling.predict import Places


def measure(
    cell: Cell, hidden: HiddenAttack, places: dict[str, Places], similar_items: int = 20
) -> Sheet:
    sheet, pushed, alike = Sheet(), places["pushed"], places["alike"]
    if len(hidden.alike):
        sheet.add("neighbour_recall", np.mean, alike.within(similar_items))
        sheet.add("mrr", np.mean, 1 / alike.middle)
    else:
        for metric in ("neighbour_recall", "mrr"):
            sheet.add_undefined(metric, "no two items share a user")
    sheet.add("attack_success", np.mean, pushed.within(similar_items))
    sheet.add("pushed_in_list", np.sum, pushed.within(similar_items))
    sheet.add("pushed_rank", np.median, pushed.middle)
    return sheet
