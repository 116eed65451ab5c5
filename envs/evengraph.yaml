# For `snakemake --sdm conda`. evengraph.post-deploy.sh installs the package into it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
