"""Flags that several commands share, and what they stand for."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sim import InputError
from sim.scenario import PLAIN_SETTINGS, Scenario
from sim.settings import Count, Settings
from sim.text.presets import DEFAULT_TOKENIZER, MOST_CHARACTERS, Preset
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import tell
from widgets.course.course import BUILT_IN, Course
from widgets.state.display import Display

if TYPE_CHECKING:
    from sim.recordings.replay import Replay
    from widgets.state.page_state import PageState


class Listening(Settings):
    port = Count(
        None,
        bounds=(1, 65_535),
        label="Port",
        doc="By default the first free one from 5006.",
    )


class Choosing(Settings):
    entry = Count(
        None,
        bounds=(1, 1_000_000),
        label="Entry",
        doc="The entry to read, if a file holds several replies.",
    )


def add_run(parser: Parser) -> None:
    """The settings of a run, and own words."""
    parser.add_settings(Scenario, parser.add_group("the run"), brief=PLAIN_SETTINGS)
    group = parser.add_group(
        "own words", "--prompt TEXT and --reply TEXT, or --prompt-file and --reply-file"
    )
    for name in ("prompt", "reply"):
        either = group.add_mutually_exclusive_group()
        parser.add_flag(
            either, f"--{name}", metavar="TEXT", help=f"up to {MOST_CHARACTERS:,} characters"
        )
        parser.add_flag(
            either, f"--{name}-file", metavar="FILE", type=Path, help="the same, from a file"
        )
    parser.add_flag(
        group,
        "--tokenizer",
        metavar="NAME",
        help=f"a model hub name or a tokenizer.json (default {DEFAULT_TOKENIZER})",
    )


def add_display(parser: Parser) -> None:
    summary = "--lang, --theme, --show, --controls, --plan, --projector and more"
    parser.add_argument(
        "--css", metavar="FILE", type=Path, help="your site's colours and font, as a style sheet"
    )
    parser.add_argument(
        "--lessons", metavar="PATH", type=Path, help="your own lessons: a file, or a folder of them"
    )
    parser.add_settings(Display, parser.add_group("how it is shown", summary), brief=())


def add_text_field(parser: Parser, *, brief: bool = True) -> None:
    words = "in an unknown format, the field that holds the text, such as data.token"
    short = {"brief": words} if brief else {}
    parser.add_flag(parser, "--text-field", metavar="PATH", help=words, **short)
    parser.set_defaults(text_field=None)


def add_recordings(parser: Parser) -> None:
    parser.add_argument("recording", metavar="FILE", type=Path, help="- is standard input")
    parser.add_argument(
        "after", metavar="AFTER", nargs="?", type=Path, help="a second file, from after a fix"
    )
    parser.add_settings(Choosing)
    add_text_field(parser)


def add_page(parser: Parser) -> None:
    add_run(parser)
    parser.add_flag(
        parser,
        "--recording",
        metavar="FILE",
        type=Path,
        help="a recording or a saved reply, to show in place of a preset",
        brief="a recording, in place of a preset",
    )
    parser.add_settings(Choosing, brief=())
    add_text_field(parser, brief=False)
    add_display(parser)


def add_serving(parser: Parser, address: str) -> None:
    parser.add_argument("--address", default=address, metavar="HOST", help=f"default {address}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_settings(Listening)


def port_of(flags: Flags) -> int | None:
    port: int | None = Listening.from_text(vars(flags)).port
    return port


def tokenizer_of(flags: Flags) -> str:
    return str(getattr(flags, "tokenizer", DEFAULT_TOKENIZER))


def _own_words(flags: Flags) -> Preset | None:
    given = [name for name in ("prompt", "reply") if name in flags or f"{name}_file" in flags]
    if not given:
        return None
    if len(given) == 1:
        raise InputError(f"--{given[0]} cannot stand alone: own words need a prompt and a reply.")
    from sim.text import own_words

    prompt, reply = (
        getattr(flags, name)
        if name in flags
        else own_words.read_words(getattr(flags, f"{name}_file"))
        for name in given
    )
    return own_words.cut(prompt, reply, tokenizer_of(flags))


def _site_css(flags: Flags) -> str:
    if not getattr(flags, "css", None):
        return ""
    from widgets.page import site_style

    return site_style.read(flags.css)


def _course(flags: Flags) -> tuple[Course, str]:
    """The teacher's own files, and the code of the page's language."""
    from widgets.course import language_files, lesson_files

    def cut(prompt: str, reply: str) -> Preset:
        from sim.text import own_words

        return own_words.cut(prompt, reply, tokenizer_of(flags))

    course = BUILT_IN
    typed = getattr(flags, "lang", Display.lang)
    lang = typed.strip().lower()
    if lang not in course.languages:
        if not Path(typed).suffix:
            raise InputError(
                f"lang cannot be {typed!r}: it must be {', '.join(course.languages)}, or a file"
                " that you have translated. tokenlanes words FILE writes one to start from."
            )
        course = language_files.read(Path(typed), cut, tell)
        assert course.own_language
        lang = course.own_language.code
    if getattr(flags, "lessons", None):
        course = lesson_files.read(flags.lessons, course, lang, cut, tell)
    return course, lang


def entry_of(flags: Flags) -> int | None:
    entry: int | None = Choosing.from_text(vars(flags)).entry
    return entry


def _recording(flags: Flags, *, offers_choice: bool) -> "Replay":
    from sim.recordings import replay
    from sim.recordings.read import importing

    wanted = importing.Wanted(flags.text_field, replay.MOST_EVENTS_IN_A_FILE, entry_of(flags))
    paths = list(filter(None, (flags.recording, getattr(flags, "after", None))))
    if offers_choice and wanted.entry is None and len(paths) == 1:
        captures = importing.read_all(
            importing.name_of(paths[0]), importing.content_of(paths[0]), wanted
        )
        return replay.replay_of_all(captures, paths[0].name)
    first, *second = (replay.replay_of(importing.read_file(p, wanted), p.name) for p in paths)
    return replay.side_by_side(first, *second) if second else first


def page_state_of(flags: Flags, *, offers_choice: bool = False, **defaults: str) -> "PageState":
    """With `offers_choice`, the state holds all of a file's replies, and not just the one shown."""
    from sim.recordings import replay
    from widgets.state.page_state import FILE, OWN, PageState

    own = _own_words(flags)
    file = _recording(flags, offers_choice=offers_choice) if "recording" in flags else None
    if bool(own) + bool(file) + ("preset" in flags) > 1:
        raise InputError(
            "preset cannot be given two ways: choose a preset, own words or a recording."
        )
    typed = defaults | vars(flags) | ({"preset": OWN if own else FILE} if own or file else {})
    course, lang = _course(flags)
    typed |= {"lang": lang} if "lang" in flags else {}
    state = PageState.from_text(typed, own, file, course)
    fitted = state.display.fit and isinstance(state.text, replay.Replay) and state.text.fit
    if fitted:
        state = PageState.from_text(fitted | typed, own, file, course)
    return replace(state, file=file, css=_site_css(flags))
