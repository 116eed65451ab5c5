# Every PyTorch method on the CPU and on a GPU: see docs/gpu.md.
name: gpu
datasets: [polblogs, polblogs-gpu, nba, nba-gpu, lastfm, lastfm-gpu]
tasks: [link]
seeds: [0, 1, 2]
permutations: 0
samplers: [uniform]
methods:
  [
    cne, debayes, fipr, cfc, dkge, flip, uge, fairadj,
    gcn, gat, sage, sgc, appnp, gae, vgae, hgcn, poincare, sdne,
  ]
dataset_variants:
  polblogs-gpu: {base: polblogs}
  nba-gpu: {base: nba}
  lastfm-gpu: {base: lastfm}
per_dataset:
  polblogs-gpu: {device: cuda}
  nba: &labels {tasks: node, methods: [fairgnn, nifty, cf-augment, cf-pairing, gcn]}
  nba-gpu: {<<: *labels, device: cuda}
  lastfm: {seeds: 0}
  lastfm-gpu: {seeds: 0, device: cuda}
