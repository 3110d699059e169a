from pathlib import Path

import click


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--course", type=click.Choice(["tf-idf", "statistics"]), help="Copy a whole course to edit."
)
def command(folder: Path, course: str | None) -> None:
    """Start a course in DIR, which must be new or empty.

    Without --course you get one page on loan repayments, to replace with your own subject.
    """
    from site_tools.workflows.new import create

    create(folder, course)
    quoted = f'"{folder}"' if " " in str(folder) else folder  # as every system's shell reads it
    click.echo(f"Created {folder}. Preview it with: workings serve {quoted}")
