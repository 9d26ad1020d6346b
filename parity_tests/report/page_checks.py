"""What must hold of every page, in a real browser."""

PHONE = {"width": 360, "height": 740}
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(each => each.open = true)"
BROKEN_LINKS = """[...document.links].map(link => link.getAttribute('href'))
    .filter(href => href.startsWith('#') && !document.getElementById(href.slice(1)))"""
BROKEN_IMAGES = "[...document.images].filter(image => !image.naturalWidth || !image.alt).length"
# WCAG's contrast ratio of each run of text against the backgrounds behind it, which a canvas blends.
LEAST_CONTRAST = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const luminance = layers => {
        for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3).map(value => value / 255)
            .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
            .reduce((sum, value, n) => sum + value * [0.2126, 0.7152, 0.0722][n], 0.05);
    };
    const behind = element =>
        element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
    const hasText = element => [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    const stacks = new Set([...document.querySelectorAll('main *')].filter(hasText)
        .map(element => [getComputedStyle(element).color, ...behind(element)].join(';')));
    return Math.min(...[...stacks].map(stack => {
        const [text, ...backgrounds] = stack.split(';');
        const ratio = luminance([text]) / luminance(backgrounds);
        return Math.max(ratio, 1 / ratio);
    }));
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
