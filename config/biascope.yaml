# BiaScope's study (Rissaki et al. 2022): six embedders, with 64 dimensions, on its four graphs.
# The cluster task gives them every edge, as the paper does. Its scores are in the page's
# Comparison and Diagnose views.
name: biascope
datasets: [biascope, lastfm, ppi, wikipedia]
methods: [svd, hope-0.01, eigenmaps, node2vec-64, sdne, poincare-64]
seeds: [0]
tasks: [cluster]
variants:
  # With this beta the sum over paths diverges on Facebook and Wikipedia; the inverse still exists.
  hope-0.01: {base: hope, params: {beta: 0.01}}
  node2vec-64: {base: node2vec, params: {dim: 64}}
  # What the paper calls HGCN.
  poincare-64: {base: poincare, params: {dim: 64}}
