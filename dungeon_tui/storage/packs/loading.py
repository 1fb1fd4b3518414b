"""Loading a pack: its sections are merged over the books, the atlas and the house switches. No code is run."""

from collections.abc import Iterable
from pathlib import Path

from attrs import evolve, frozen

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.packs import names, source_files
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.faults import refusal_for
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, TooManyProblemsError
from dungeon_tui.storage.packs.reader import PackReader


@frozen
class LoadedPack:
    """`content_set` is fit to play only if there are no `faults`."""

    content_set: ContentSet
    files: list[Path]
    faults: list[str]


def add_packs(content_set: ContentSet, paths: Iterable[Path]) -> ContentSet:
    """Merge each pack in turn. The first that has a fault is refused."""
    for path in paths:
        pack = load_pack(path, content_set)
        if pack.faults:
            raise refusal_for(pack.faults)
        content_set = pack.content_set
    return content_set


def load_pack(path: Path, content_set: ContentSet) -> LoadedPack:
    """A pack that the content set has already changes nothing."""
    pack, files, fingerprint = PackReader(content_set), [], ""
    try:
        path = names.corrected_path(path)
        for file in (files := source_files.files_in(names.resolve_shipped(path))):
            pack.read(file)
        fingerprint = "" if pack.faults else source_files.fingerprint(files)
        if fingerprint and fingerprint in content_set.fingerprints.values():
            return LoadedPack(content_set, files, [])
        for section in pack.sections.values():
            pack.cross_check(section)
    except RefusedError as refusal:
        pack.faults.append(str(refusal))
    except TooManyProblemsError:
        pack.faults.append(f"{path}: stopped at {MOST_PROBLEMS} problems")
    fingerprints = content_set.fingerprints | {str(path): fingerprint}
    content_set = evolve(pack.merged(), paths=(*content_set.paths, path), fingerprints=fingerprints)
    return LoadedPack(content_set, files, pack.faults)
