# The methods on real graphs, with default settings.
datasets: [polblogs, dblp, facebook-e, lastfm, nba]
# With its default p = q = 1, node2vec is DeepWalk.
methods:
  - node2vec
  - fairwalk
  - crosswalk
  - fairot+node2vec
  - fairdrop+node2vec
  - adamic-adar
  - degree
  - features
  - random
  - constant
seeds: [0, 1, 2]
tasks: [link, node]
