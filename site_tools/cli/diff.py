from pathlib import Path

import click

from site_tools.cli import course_folder, read_pages


@click.command("diff")
@course_folder
@click.option("--edition", metavar="NAME", help="Compare with this edition. Default: the latest.")
def command(folder: Path, edition: str | None) -> None:
    """List what has changed since the latest edition, cell by cell.

    It works while pages have Problems, so it also shows what a change of data did.
    """
    from site_tools.workflows.differences import differences
    from site_tools.workflows.settings import read_course

    for line in differences(read_course(folder, writes=False), read_pages, edition):
        click.echo(line)
