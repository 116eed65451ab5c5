# InFoRM's three methods after plain PageRank and plain spectral clustering.
name: ranks-against-base
datasets: [facebook-e]
tasks: [rank, cluster]
permutations: 0
methods:
  [
    constant, random, inform-model,
    pagerank, inform-graph+pagerank, pagerank+inform-result,
    spectral, inform-graph+spectral, spectral+inform-result,
  ]
