# How the measures agree with each other, and how the conclusions move with the negative sampler.
name: measures
datasets: [polblogs]
tasks: [link]
methods: [adamic-adar, svd, svd+leace, fairdrop+svd, fairot+svd, svd+rerank, degree, random]
compare_measures: true
permutations: 5
