#!/usr/bin/env bash
# Snakemake runs a copy of this file, so the workflow says where its checkout is.
set -euo pipefail
if [[ ! -f "$EVENGRAPH_CHECKOUT/pyproject.toml" ]]; then
    echo "Error: --sdm conda needs a clone of evengraph, not an installed wheel." >&2
    exit 1
fi
python -m pip install --constraint "$EVENGRAPH_CHECKOUT/envs/constraints.txt" --editable "$EVENGRAPH_CHECKOUT"
