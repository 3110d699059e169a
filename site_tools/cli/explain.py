from pathlib import Path

import click

from site_tools.cli import course_folder, read_pages


@click.command("explain")
@click.argument("name")
@course_folder
def command(name: str, folder: Path) -> None:
    """Print a Number's working, down to its Sources.

    NAME is written as in a page, such as running.scores.d2 or, for a cell's variable, balance.
    """
    from site_tools.workflows.explanation import explain
    from site_tools.workflows.settings import read_course

    for line in explain(name, read_course(folder, writes=False), read_pages):
        click.echo(line)
