import re
from pathlib import Path

from evengraph.locations import PROJECT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PROJECT / "docs" / page).read_text(), re.S)


def test_the_worked_example_prints_the_findings_shown(command):
    printed = []
    for line in "".join(blocks("audit.md", "sh")).replace("\\\n", " ").splitlines():
        result = command(line.removeprefix("evengraph "))
        assert result.exit_code == 0, result.output
        printed += result.stdout.splitlines()
    (shown,) = blocks("audit.md", "text")
    assert set(shown.splitlines()) <= set(printed)
    assert "gender" in Path("audit/index.html").read_text()


def test_the_examples_of_the_api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("api.md", "python")), {})
    assert Path("club-audit/index.html").exists()
