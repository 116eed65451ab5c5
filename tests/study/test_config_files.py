import pytest

from evengraph.errors import InputError
from evengraph.locations import PROJECT
from evengraph.study.config_files import check_config_files, configs_among


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"seeds: 0\ndatasets: [g1\nmethods: [svd]\n", r"flow sequence \(line 2\).*\(line 3\)"),
        (b"variants:\n\tv: {base: svd}\n", r"\\t.*\(line 2\)"),
        (b"seeds: 0\ntasks: link\nseeds: 1\n", "line 3: `seeds` is set twice"),
        (b"variants:\n  v: {base: svd}\n  v: {base: gcn}\n", "line 3: `v` is set twice"),
        (b"# nothing\n", "must hold keys"),
        ("seeds: 0".encode("utf-16"), "not UTF-8"),
        (None, "No such file"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    if text:
        (tmp_path / "study.yaml").write_bytes(text)
    with pytest.raises(InputError, match=message):
        check_config_files([tmp_path / "study.yaml"])


def test_anchors_and_the_shipped_configs_pass(tmp_path):
    (tmp_path / "study.yaml").write_text("a: &a {x: 1, again: *a}\nb: {<<: *a, x: 2}\n")
    check_config_files([tmp_path / "study.yaml", *PROJECT.glob("config/**/*.yaml")])


def test_the_configs_are_found_on_a_command_line():
    command = ["all", "--configfile", "a", "b", "--cores", "2", "--configfiles=c", "-n"]
    assert list(configs_among(command)) == ["a", "b", "c"]
