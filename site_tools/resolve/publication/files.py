"""The files in docs/ that are cells' data, and so are published only if a page links to them."""

from mimetypes import guess_type

from site_tools.core.files import relative
from site_tools.document.site import Site
from site_tools.resolve.links import linked_files

FOR_BROWSERS = ("image/", "font/", "audio/", "video/", "text/css", "text/html", "text/javascript")


def withheld_files(site: Site) -> set[str]:
    """Return their paths from docs/."""
    records = (p.script.record for p in site.pages.values() if p.script and p.script.record)
    used = (path for each in records for path in (*each.files, *each.results.get("beside", ())))
    paths = (site.course.root / each for each in used)
    names = {relative(p, site.course.docs) for p in paths if p.is_relative_to(site.course.docs)}
    data = {name for name in names if not (guess_type(name)[0] or "").startswith(FOR_BROWSERS)}
    return data and data - linked_files(site) - site.pages.keys()
