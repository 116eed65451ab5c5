"""The training views of a study that another program can work on."""

from dataclasses import dataclass
from pathlib import Path

from evengraph.errors import InputError
from evengraph.external.export import write_pairs, write_view
from evengraph.external.folders import view_folder
from evengraph.external.method import EXTERNAL
from evengraph.study.jobs import Job
from evengraph.study.outside import export_name
from evengraph.study.plan import Plan
from evengraph.study.products import load_product


@dataclass(frozen=True)
class Export:
    dataset: str
    seed: int
    protect: tuple[str, ...]
    view: Job
    held_out: Job | None
    """Only if the pairs to score are to be listed."""

    @property
    def jobs(self) -> list[Job]:
        return [self.view, *filter(None, [self.held_out])]

    def write(self, root: Path) -> Path:
        view = load_product(self.view.path).value
        folder = view_folder(root, self.dataset, view, self.seed)
        about = {"dataset": self.dataset, "seed": self.seed, "protect": self.protect}
        write_view(view, folder, about)
        if self.held_out:
            write_pairs(view, load_product(self.held_out.path).value, folder)
        return folder


def plan_exports(plan: Plan, pairs: bool) -> list[Export]:
    exports, planned = {}, {job.path for job in plan.jobs}
    for cell in plan.cells:
        if cell.job and cell.task in EXTERNAL.supports.tasks:
            graph = plan.graphs[cell.dataset]
            view = graph.shown(cell.job.inputs["view"], cell.task, cell.seed)
            if view.path not in planned:
                raise InputError(
                    f"For the dataset {graph.name}, list `external` under `methods`: "
                    "the attribute is hidden only for a method that needs it."
                )
            exports[cell.dataset, cell.task, cell.seed] = Export(
                export_name(graph),
                cell.seed,
                graph.in_view(cell.task),
                view,
                cell.job.inputs["held_out"] if pairs and cell.task == "link" else None,
            )
    if not exports:
        tasks = ", ".join(EXTERNAL.supports.tasks)
        raise InputError(f"The study has no cell to export. These tasks can be: {tasks}.")
    return list(exports.values())
