"""The `evengraph` command."""

import typer

from evengraph.cli import audit, check, export, fitting, init, rerun, study

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Compare fair graph learning methods under one protocol, and audit your own."""


_PASS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
app.command()(init.init)
app.command(context_settings=_PASS_ON)(study.run)
app.command("list")(study.list_choices)
app.command()(check.check)
app.command()(export.export)
app.command()(rerun.rerun)
app.command()(audit.audit)
app.command()(fitting.embed)
app.command()(fitting.repair)
