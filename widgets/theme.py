"""Colours and type, declared once. CSS gets them as variables, and the plots read those."""

import re

from sim.phases import PHASES

SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif'
MONO = 'ui-monospace, Menlo, Consolas, "Noto Sans Mono", "DejaVu Sans Mono", monospace'

# role: (light, dark)
COLOURS = {
    "page": ("#f5f6f8", "#0e131a"),
    "card": ("#ffffff", "#171e28"),
    "ink": ("#16202b", "#e9eef4"),
    "muted": ("#566373", "#9fadbd"),
    "line": ("#d9dfe6", "#303b4a"),
    "faint": ("#f2f4f7", "#1d2531"),
    "chip": ("#e5e9ef", "#2c3746"),
    "context": ("#eee7fb", "#2f2848"),
    "picked": ("#ffc933", "#ffd54f"),
    "on-picked": ("#16202b", "#16202b"),
    "streaming": ("#0a6cc0", "#5cb6ff"),
    "buffered": ("#ad5300", "#ffab52"),
    "pile": ("#e8912a", "#e8963f"),
    "reader": ("#2b7a30", "#77cf7c"),
    "stall": ("#c81e3c", "#ff7d8e"),
    **{name: (kind.colour[0], kind.colour[1]) for name, kind in PHASES.items()},
}


# A site sets a few colours, and these shades follow. role: (colour, % of it on the card's)
_SHADES = {
    "page": ("ink", 4),
    "faint": ("ink", 5),
    "chip": ("ink", 11),
    "line": ("ink", 17),
    "network": ("ink", 62),
    "muted": ("ink", 74),
    "writing": ("ink", 84),
    "context": ("prefill", 15),
    "pile": ("buffered", 80),
    "pause": ("stall", 100),
}


def shades_for(site_css: str) -> str:
    """The shades of those colours that a site's style sheet sets."""
    return "".join(
        f"--{role}:color-mix(in srgb,var(--{colour}) {share}%,var(--card));"
        for role, (colour, share) in _SHADES.items()
        if re.search(rf"--({colour}|card)\s*:", site_css)
    )


def palette(scheme: str) -> str:
    colours = (f"--{role}:{pair[scheme == 'dark']};" for role, pair in COLOURS.items())
    return f"color-scheme:{scheme};{''.join(colours)}"


def css_variables() -> str:
    light = palette("light")
    dark = palette("dark")
    return (
        f":root{{--font:{SANS};--mono:{MONO};{light}}}"
        f":root[data-theme=dark]{{{dark}}}"
        f"@media (prefers-color-scheme:dark){{:root[data-theme=auto]{{{dark}}}}}"
    )
