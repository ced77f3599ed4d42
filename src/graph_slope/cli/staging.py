"""Writing all the outputs, or none."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from graph_slope.geometry.extra import files_of


@contextmanager
def staged(paths: Sequence[Path]) -> Iterator[dict[Path, Path]]:
    """Yield a scratch path for each path. They take their places only if the block succeeds."""
    with ExitStack() as stack:
        drafts = {}
        for path in paths:
            # On the same file system, so that a draft takes its place by a mere renaming.
            near = next(folder for folder in path.parents if folder.exists())
            with writing(path):
                folder = stack.enter_context(TemporaryDirectory(prefix=".partial-", dir=near))
            drafts[path] = Path(folder, path.name)
        yield drafts
        with ExitStack() as undo:
            for path, draft in drafts.items():
                with writing(path):
                    _publish(draft, path, undo)
            undo.pop_all()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the output in errors, and not its draft."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"could not write {path}: {cause}") from error


def _publish(draft: Path, path: Path, undo: ExitStack) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A companion that is left from an older map would misdescribe the new one.
    for new, target in zip(files_of(draft), files_of(path), strict=True):
        if target.is_file():
            if new.exists():
                shutil.copymode(target, new)  # A private file stays private.
            older = target.replace(new.with_name(f"older-{new.name}"))
            undo.callback(older.replace, target)
        if new.exists():
            new.replace(target)
            undo.callback(target.unlink)
