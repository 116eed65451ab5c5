# How the measures agree with each other, and how the conclusions move with the negative sampler.
name: measures
datasets: [polblogs]
tasks: [link]
methods: [adamic-adar, svd, svd+leace, fairot+svd, fairdrop+svd, svd+rerank, degree, random]
compare_measures: true
permutations: 5
