# One failed cell must not stop the others.
keep-going: true
rerun-incomplete: true
# The default scheduler solves an integer program per job, which costs more than most jobs.
scheduler: greedy
# One line per job would be thousands; failures are still shown in full.
quiet: [rules, host]
