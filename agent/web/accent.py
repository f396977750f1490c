"""The shades that the page makes of a shop's accent colour, so that text is readable whatever it is."""

import colorsys
from typing import NamedTuple

DEFAULT_ACCENT = "#1f5c4a"
# The contrasts that WCAG 2 asks of small text, at its levels AA and AAA.
_READABLE, _VIVID = 4.5, 7
_SOFT_SHARE = 0.13
_WHITE, _BLACK = "#ffffff", "#000000"


class Theme(NamedTuple):
    """Two backgrounds from base.css. `sunken` is the one that text stands out from least."""

    surface: str
    sunken: str


LIGHT = Theme(surface="#ffffff", sunken="#f0efec")
DARK = Theme(surface="#1d1f21", sunken="#292c2f")


class Shades(NamedTuple):
    fill: str
    """Of buttons."""
    on_fill: str
    text: str
    soft: str
    """A tint for behind `text`."""


def shades_of(accent: str, theme: Theme) -> Shades:
    # The shop's own colour, except on the dark page, where a dark button would vanish.
    fill = _standing_out(accent, [theme.sunken], _VIVID, theme) if theme is DARK else accent
    soft = _mixed(fill, theme.surface, _SOFT_SHARE)
    text = _standing_out(fill, [theme.sunken, soft], _READABLE, theme)
    return Shades(fill, max(_WHITE, _BLACK, key=lambda ink: contrast(ink, fill)), text, soft)


def accent_stylesheet(accent: str) -> str:
    def rule(theme: Theme) -> str:
        shades = shades_of(accent, theme)._asdict().items()
        declarations = (f"--accent-{name.replace('_', '-')}: {colour};" for name, colour in shades)
        return f":root {{ {' '.join(declarations)} }}"

    return f"{rule(LIGHT)}\n@media (prefers-color-scheme: dark) {{ {rule(DARK)} }}\n"


def contrast(one: str, other: str) -> float:
    """WCAG 2's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _standing_out(colour: str, backgrounds: list[str], ratio: float, theme: Theme) -> str:
    """The same hue, darkened or lightened no further than it must be."""
    hue, start, saturation = colorsys.rgb_to_hls(*_channels(colour))
    end = 1 if theme is DARK else 0
    steps = (start + (end - start) * percent / 100 for percent in range(101))
    shades = (_written(*colorsys.hls_to_rgb(hue, step, saturation)) for step in steps)
    return next(shade for shade in shades if all(contrast(shade, each) >= ratio for each in backgrounds))


def _mixed(colour: str, into: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(into), strict=True)
    return _written(*(share * top + (1 - share) * under for top, under in pairs))


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _written(*channels: float) -> str:
    return f"#{bytes(round(255 * each) for each in channels).hex()}"
