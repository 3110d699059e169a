"""The row under an Exhibit: link, cite, download and copy."""

from site_tools.pages.presented import Presented
from site_tools.pages.site import Output
from site_tools.pages.templates import macros
from site_tools.publish.exports.citations import reference
from site_tools.publish.exports.downloads import formats
from site_tools.publish.exports.editions import editions
from site_tools.publish.exports.snapshots import offers_data


def actions(out: Output, shown: Presented) -> str:
    site, exhibit = out.site, shown.exhibit
    drawn = tuple(each for each in site.course.figure_formats if each in site.drawings.formats)
    frozen = [each for each in site.shared(editions) if exhibit.id in each.exhibits]
    return str(
        macros("exports/actions.html").actions(
            exhibit,
            shown.label,
            reference(site, shown),
            out.link(f"{exhibit.folder}/"),
            [
                each
                for each in formats(exhibit, drawn)
                if each != "json" or offers_data(site, shown)
            ],
            [(each.name, out.link(each.address(exhibit.id))) for each in reversed(frozen)],
        )
    )
