# One failed cell must not stop the others.
keep-going: true
rerun-incomplete: true
# The default scheduler solves an integer program per job, which costs more than most jobs.
scheduler: greedy
# A dry run, and the log, would otherwise have a paragraph per job.
quiet: [rules, host]
# Files are named by a digest of their code and inputs, so touching a script must rerun nothing.
rerun-triggers: [mtime, params, software-env]
