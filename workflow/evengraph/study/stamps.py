"""Tie the files with fixed names, such as tables and figures, to the settings that made them.

Each such job also writes a stamp named by the digest of its settings, and removes its older ones.
So other settings always mean a missing output, even without Snakemake's own records.
"""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path


def stamp_path(folder: str, name: str, spec: str) -> str:
    return f"{folder}/.stamps/{name}/{hashlib.sha256(spec.encode()).hexdigest()[:16]}"


def write_stamp(path: str, files: Iterable[str]) -> None:
    """The stamp lists the job's files, so that they can be removed once no study wants them."""
    folder, wanted = Path(path).parent, [Path(file) for file in files]
    for file in {file for stamp in folder.iterdir() for file in _listed(stamp)}.difference(wanted):
        file.unlink(missing_ok=True)
    shutil.rmtree(folder)
    folder.mkdir()
    # Relative to the study, or a run of a copy would remove the original's files.
    Path(path).write_text("\n".join(str(file.relative_to(folder.parents[1])) for file in wanted))


def abandoned(folder: str, wanted: Iterable[str]) -> list[str]:
    """The files of jobs that an earlier study had and this one lacks, and then their stamps."""
    current = {Path(path).parent for path in wanted}
    stamps = [
        path for path in sorted(Path(folder).glob(".stamps/*/*")) if path.parent not in current
    ]
    listed = [str(file) for stamp in stamps for file in _listed(stamp)]
    return listed + [str(stamp.parent) for stamp in stamps]


def _listed(stamp: Path) -> list[Path]:
    return [stamp.parents[2] / file for file in stamp.read_text().splitlines()]
