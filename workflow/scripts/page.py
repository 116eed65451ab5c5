"""Write the page that gathers all tables and figures."""

from evengraph.report.page import write_page
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    settings = job.settings
    outputs, summaries = Outputs(settings["folder"]), dict(settings["summaries"])
    write_page(outputs, settings["name"], summaries, settings["scenes"], settings["exhibits"])
