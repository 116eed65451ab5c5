name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # Debian's own builds of Chromium and SLURM, and root for the test cluster.
    container: python:3.11-bookworm
    timeout-minutes: 90
    env:
      EVENGRAPH_DATA: /data
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /data
          key: data-${{ hashFiles('resources/sources.tsv') }}
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make install
      - run: .venv/bin/python .ci/fill_mirror.py "$EVENGRAPH_DATA"
      - run: .ci/run
