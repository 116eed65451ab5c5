# InFoRM's three methods after plain PageRank and plain spectral clustering.
name: ranks-against-base
datasets: [facebook-e]
tasks: [rank, cluster]
seeds: [0]  # Only k-means and the random control depend on the seed.
permutations: 0
methods:
  [
    constant, random, inform-model,
    pagerank, inform-graph+pagerank, pagerank+inform-result,
    spectral, inform-graph+spectral, spectral+inform-result,
  ]
