# For `snakemake --sdm conda`. evengraph.post-deploy.sh installs the package into it.
channels:
  - conda-forge
dependencies:
  - conda-forge::python=3.11
  - conda-forge::pip
