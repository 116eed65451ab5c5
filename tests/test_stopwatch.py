import time

from evengraph.stopwatch import Stopwatch


def test_imports_inside_a_fit_are_not_timed(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(5)\n")
    monkeypatch.syspath_prepend(tmp_path)
    watch = Stopwatch()
    with watch.running():
        import slow_to_import  # noqa: F401

        time.sleep(2)
    assert now == [7]
    assert abs(watch.seconds - 2) < 1e-6
