from pathlib import Path

import click

from site_tools.cli import course_folder


@click.command("explain")
@click.argument("name")
@course_folder
def command(name: str, folder: Path) -> None:
    """Print a Number's working, down to its Sources.

    NAME is written as in a page, such as running.scores.d2.
    """
    from site_tools.workflows.computing import compute
    from site_tools.workflows.explanation import explain
    from site_tools.workflows.settings import read_course

    examples, _ = compute(read_course(folder, writes=False))
    for line in explain(name, examples):
        click.echo(line)
