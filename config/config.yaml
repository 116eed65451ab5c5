# The quick study: offline, about two minutes on 2 cores. It applies only when no
# --configfile is given. config/README.md describes every key.
datasets: [g1]
methods: [node2vec, fairwalk, fairot+node2vec, random]
seeds: [0, 1, 2]
tasks: [link, node]
tables: [1, 2, 3, 4]
figures: [3, 7]
download: false
