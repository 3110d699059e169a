from pathlib import Path

import click

from site_tools.cli import course_folder


@click.command("edition")
@click.argument("name")
@course_folder
def command(name: str, folder: Path) -> None:
    """Freeze the published tables and figures, so that citations keep their numbers.

    NAME is new, such as 2027.1. The course must pass every check of a build. The edition is
    written to figures/editions/NAME, and every later build publishes it.
    """
    from site_tools.cli.terminal import print_problems, progress
    from site_tools.core.files import relative
    from site_tools.core.problems import counted
    from site_tools.document.editions import NAME
    from site_tools.mkdocs_adapter.commands import build_site
    from site_tools.workflows.freezing import check_unused, freeze
    from site_tools.workflows.settings import read_course

    if not NAME.fullmatch(name):
        message = "use up to 40 letters and digits, with . - or _ between them, as in 2027.1"
        raise click.BadParameter(message, param_hint="NAME")
    check_unused(read_course(folder), name)
    with progress() as step:
        built = build_site(folder, step, writes=False)
    print_problems(built.warnings)
    facts = built.build.facts
    place = relative(freeze(facts, name), Path.cwd())
    click.echo(f"Froze {counted(len(facts.numbering.homes), 'Exhibit')} as edition {name}: {place}")
    click.echo("Keep that folder with the course. The next build publishes it.")
