"""What must hold of every page, in a real browser."""

PHONE = {"width": 360, "height": 740}
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(each => each.open = true)"
BROKEN_LINKS = """[...document.links].map(link => link.getAttribute('href'))
    .filter(href => href.startsWith('#') && !document.getElementById(href.slice(1)))"""
BROKEN_IMAGES = "[...document.images].filter(image => !image.naturalWidth || !image.alt).length"
# WCAG's contrast ratio of each run of text against the nearest background behind it.
LEAST_CONTRAST = """() => {
    const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
        .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
        .reduce((sum, value, n) => sum + value * [0.2126, 0.7152, 0.0722][n], 0.05);
    const behind = element => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : colour;
    };
    const hasText = element => [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    return [...document.querySelectorAll('main *')].filter(hasText).reduce((least, element) => {
        const ratio = luminance(getComputedStyle(element).color) / luminance(behind(element));
        return Math.min(least, Math.max(ratio, 1 / ratio));
    }, Infinity);
}"""


def assert_usable(page):
    """With everything unfolded: whole, readable in light and dark, and no wider than a phone."""
    page.set_viewport_size(PHONE)
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate(BROKEN_LINKS) == []
    assert page.evaluate(BROKEN_IMAGES) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    assert len(backgrounds) == 2
