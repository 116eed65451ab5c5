"""Time evengraph beside its peers, and at scale. docs/performance.md describes each suite."""

import argparse
from importlib import import_module

from harness import HERE

SUITES = sorted(path.stem for path in (HERE / "suites").glob("*.py"))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="by default all")
    parser.add_argument("only", nargs="*", help="graphs or methods, in place of the suite's own")
    parser.add_argument("--seeds", type=int, default=5, help="where quality is compared")
    given = parser.parse_args()
    for suite in [given.suite] if given.suite else SUITES:
        print(f"\n## {suite}", flush=True)
        import_module(f"suites.{suite}").run(given.only, given.seeds)
