"""The `rmwidgets` command."""

import argparse
import gc
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from tornado.httputil import split_host_and_port

from ..files.rulebook import read_rulebook
from ..rules.rulebook import Rulebook
from ..site.folders import CHECKOUT, LESSONS
from ..terms.errors import InputError
from .forking import ForkServer
from .options import Options

OWN_COPY = "rmwidgets-notebooks"


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}, not {text!r}")
        return int(text)

    return whole_number


def _prefix(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_/~-]*", text):
        raise argparse.ArgumentTypeError(
            f"must be a path of letters, digits, - and _, such as /rules/, not {text!r}"
        )
    return re.sub("/+", "/", f"/{text}/")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rmwidgets",
        description="Serve the lessons and calculators as web pages.",
        epilog="`rmwidgets lab [FOLDER]` opens the notebooks in JupyterLab instead, and "
        "`rmwidgets build OUT` writes a site that needs no server.",
    )
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        default=LESSONS,
        help="serve your own notebooks in place of the lessons",
    )
    add(
        "--port",
        type=_between(0, 65535),
        default=Options.port,
        help="browsers store their data by port (default: %(default)s)",
    )
    add("--host", default=Options.host, help="0.0.0.0 lets phones on your network in (default: %(default)s)")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--rulebook", type=Path, metavar="FILE", help="house rules that every visitor starts from")
    add(
        "--max-visitors",
        type=_between(1, 1000),
        default=Options.max_visitors,
        metavar="N",
        help="pages open at once (default: %(default)s)",
    )
    add(
        "--base-url",
        type=_prefix,
        default=Options.base_url,
        metavar="PATH",
        help="the path prefix behind a reverse proxy",
    )
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="the name that a reverse proxy serves the pages under; can be given again",
    )
    add("--no-fork", action="store_true", help="start standard kernels, as on macOS and Windows")
    return parser


def _house_rules(file: Path | None) -> tuple[Rulebook, str]:
    """The rules that every page starts from, and the name that pages give them."""
    return (read_rulebook(file), file.stem) if file else (Options.base_rules, "")


def main() -> None:
    if sys.argv[1:2] == ["lab"]:
        return lab(sys.argv[2:])
    # jsonschema imports this optional checker of IRI formats, which no page uses. Compiling its grammar
    # would take half of the server's start-up. None in sys.modules makes that import fail.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if sys.argv[1:2] == ["build"]:
        return build(sys.argv[2:])
    args, forks = _parser().parse_args(), None
    try:
        rules, rules_name = _house_rules(args.rulebook)
        options = Options(
            folder=args.folder.resolve(),
            host=args.host,
            port=args.port,
            base_url=args.base_url,
            max_visitors=args.max_visitors,
            open_browser=not args.no_browser,
            fork=Options.fork and not args.no_fork,
            base_rules=rules,
            rules_name=rules_name,
            allowed_hosts=tuple(split_host_and_port(name.lower())[0] for name in args.allow_host),
        )
        if options.fork:
            forks = ForkServer()  # it imports in a process of its own, while this one imports Voila
        # Imported objects live until exit. Freezing them spares every collection, including the last one.
        gc.disable()
        from .server import serve

        gc.freeze()
        gc.enable()
        serve(options, forks)
    except InputError as error:
        sys.exit(f"rmwidgets: {error}")
    except KeyboardInterrupt:
        pass
    finally:
        if forks:
            forks.close()


def build(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="rmwidgets build", description="Write the kit as plain files, for GitHub Pages or any web space."
    )
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help="the folder to write into")
    add(
        "folder",
        nargs="?",
        type=Path,
        default=LESSONS,
        metavar="FOLDER",
        help="your own notebooks, in place of the lessons",
    )
    add("--rulebook", type=Path, metavar="FILE", help="house rules that every reader starts from")
    args = parser.parse_intermixed_args(arguments)
    from ..publish import building

    try:
        rules, rules_name = _house_rules(args.rulebook)
        building.build(args.out, args.folder.resolve(), rules, rules_name)
    except InputError as error:
        sys.exit(f"rmwidgets: {error}")
    except OSError as error:
        sys.exit(f"rmwidgets: {error.filename}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit("rmwidgets: stopped. Run it again to finish.")
    print(f"To try it: python -m http.server --bind 127.0.0.1 --directory {args.out}")


def _copy_notebooks(notebooks: Iterable[Path], directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for notebook in notebooks:
        if not (directory / notebook.name).exists():
            shutil.copyfile(notebook, directory / notebook.name)


def own_copy(folder: Path) -> Path:
    """Copy each lesson that `folder` lacks into it, whatever else it holds. No file is overwritten."""
    _copy_notebooks(LESSONS.glob("*.ipynb"), folder)
    return folder


def prepare_lab_directory(directory: Path) -> Path:
    """Copy the missing lessons into `directory`, if it has no notebook or already has most of the lessons."""
    from ..site.pages import route_of

    lessons = list(LESSONS.glob("*.ipynb"))
    routes = {route_of(path.name) for path in directory.glob("*.ipynb")}
    # A second notebook with the same route would keep `rmwidgets FOLDER` from starting.
    missing_lessons = [lesson for lesson in lessons if route_of(lesson.name) not in routes]
    if 2 * len(missing_lessons) < len(lessons) or not any(directory.rglob("*.ipynb")):
        _copy_notebooks(missing_lessons, directory)
    return directory


def lab(arguments: list[str]) -> None:
    """Any options go on to JupyterLab."""
    named = Path(arguments.pop(0)) if arguments and not arguments[0].startswith("-") else None
    if {"-h", "--help"} & set(arguments):
        print(
            "usage: rmwidgets lab [FOLDER] [JupyterLab options]\n\nFOLDER holds your notebooks "
            f"(default: ./{OWN_COPY}). If it has none, it gets a copy of the lessons."
        )
        return
    try:
        folder = LESSONS if CHECKOUT and not named else prepare_lab_directory(named or Path(OWN_COPY))
    except OSError as error:
        sys.exit(f"rmwidgets: cannot copy the notebooks to {error.filename}: {error.strerror}.")
    print(f"Your notebooks are in {folder.resolve()}", flush=True)
    from jupyterlab.labapp import LabApp

    as_root = ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)  # as in a container
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *as_root, *arguments])
