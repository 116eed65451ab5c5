# snakemake --profile profiles/slurm --configfile my-study.yaml. docs/cluster.md explains it.
executor: slurm
# Submissions at once, and jobs at once on the login node (downloads, tables and the page).
jobs: 50
local-cores: 2
# Each retry has three times the memory and time, and runs only what is still missing.
retries: 2
latency-wait: 120

# The most that one submission asks for. Set them to your partition's limits.
resources:
  batch_minutes: 1440
  batch_mem_mb: 128000

# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
