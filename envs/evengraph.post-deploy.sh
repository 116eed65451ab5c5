#!/usr/bin/env bash
# Snakemake runs this in the working directory. If that isn't the checkout, set EVENGRAPH_CHECKOUT.
set -euo pipefail
checkout="${EVENGRAPH_CHECKOUT:-.}"
python -m pip install --constraint "$checkout/envs/constraints.txt" --editable "$checkout"
