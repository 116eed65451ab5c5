"""Write the page that gathers all tables and figures."""

from evengraph.report.page import write_page
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    settings = job.settings
    write_page(
        Outputs(settings["folder"]), settings["name"], settings["datasets"], settings["exhibits"]
    )
