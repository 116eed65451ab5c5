"""Score and project one method's embedding, if it gave one, for the page."""

from evengraph.metrics.node_scores import score_embedding
from evengraph.report.embedding_data import embedding_data
from job import running

with running() as job:
    graph, fitted = job.load("view").graph, job.load("fitted")
    embeds = fitted.embedding is not None
    job.save(embedding_data(score_embedding(graph, fitted.vectors())) if embeds else None)
