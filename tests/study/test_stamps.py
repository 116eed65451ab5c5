import shutil
from pathlib import Path

from evengraph.study.stamps import abandoned, stamp_path, write_stamp


def finish(folder, *names):
    stamp, files = stamp_path(folder, "tables", str(names)), [folder / name for name in names]
    Path(stamp).parent.mkdir(parents=True, exist_ok=True)
    for file in files:
        file.touch()
    write_stamp(stamp, map(str, files))


def test_a_copied_study_removes_its_own_old_files_and_none_of_the_originals(tmp_path):
    finish(original := tmp_path / "original", "kept.csv", "old.csv")
    finish(copy := shutil.copytree(original, tmp_path / "copy"), "kept.csv")
    assert sorted(path.name for path in original.glob("*.csv")) == ["kept.csv", "old.csv"]
    assert [path.name for path in copy.glob("*.csv")] == ["kept.csv"]
    assert abandoned(copy, []) == [str(copy / "kept.csv"), str(copy / ".stamps/tables")]
