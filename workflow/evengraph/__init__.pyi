from evengraph.audit.result import Audit as Audit
from evengraph.audit.run import audit_graph as audit_graph
from evengraph.datasets.custom.objects import load_graph as load_graph
from evengraph.errors import EvengraphError as EvengraphError
from evengraph.errors import InputError as InputError
from evengraph.fitting import embed_graph as embed_graph
from evengraph.fitting import repair_graph as repair_graph
from evengraph.graph import Graph as Graph
