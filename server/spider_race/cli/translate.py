"""`spider-race translate`."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..game.refusal import Refusal
from ..own_site import catalogues, languages
from ..own_site.files import broken
from ..own_site.languages import Language
from ..user_files import written

_MOST_NAMED = 20
_MOST_ENGLISH = 0.2  # some texts, such as "Start" and "{{n}} s", are the same in many languages


def translate(
    file: Annotated[Path, typer.Argument(help="A catalogue named for its language, such as site/languages/de.json.")],
    write: Annotated[
        bool, typer.Option("--write", help="Make the file, or add the texts that it lacks, for you to translate.")
    ] = False,
) -> None:
    """Check a language for --site-dir, or write its catalogue."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the terminal may lack the language's alphabet
    language = Language.of(languages.code_of(file))
    if write:
        _write(file, language)
    elif not file.exists():
        raise Refusal("bad_file", f"There is no {file}. Add --write to make it.")
    elif not _check(file, language):
        raise typer.Exit(1)


def _inherited(file: Path, language: Language) -> dict[str, str]:
    """What the file builds on: our catalogue of its language, and for `pt-BR` also a `pt` that lies beside it."""
    base = languages.base(language.code)
    texts = dict(catalogues.ours(base)) if base in catalogues.our_codes() else {}
    for path in file.parent.glob("*") if base != language.code else ():
        if path.name.lower() == f"{base}.json":
            texts |= {key: text.words for key, text in catalogues.read(path).items() if text.words}
    return texts | catalogues.about(language)


def _write(file: Path, language: Language) -> None:
    there = catalogues.read(file) if file.exists() else {}
    wanted, inherited = catalogues.to_translate(language), _inherited(file, language)
    for key, why in catalogues.faults(there, language).items():
        if key not in wanted:
            raise broken(file, there[key].line, f"{why} Mend or remove it first.")
    done = {key: text.words for key, text in there.items() if text.words}
    texts = {key: inherited.get(key, english) for key, english in wanted.items()} | done
    with written(file, make_folder=True) as output:
        output.write(json.dumps(catalogues.nested(texts), ensure_ascii=False, indent=2).encode() + b"\n")
    print(f"{file} has {len(texts)} texts for {language.name}, of which {len(texts) - len(done)} were added.")
    print(f"Its plural forms are _{', _'.join(language.plurals)}. Keep each {{{{placeholder}}}} as it is.")


def _check(file: Path, language: Language) -> bool:
    texts, wanted, inherited = catalogues.read(file), catalogues.to_translate(language), _inherited(file, language)
    faults = catalogues.lost_placeholders(texts, language) | catalogues.faults(texts, language)
    for key in sorted(faults, key=lambda key: texts[key].line):
        print(f"{file}, line {texts[key].line}: {faults[key]}")
    done = {key: text.words for key, text in texts.items() if text.words and key in wanted}
    there = done.keys() | inherited.keys()
    missing = [key for key in wanted if key not in there and not catalogues.can_be_left_out(key, language)]
    for key in missing[:_MOST_NAMED]:
        print(f"{file}: {key!r} is missing.")
    if len(missing) > _MOST_NAMED:
        print(f"{file}: {len(missing) - _MOST_NAMED} more are missing. --write adds them all.")
    counts = [f"texts: {len(done)}", f"faulty: {len(faults)}", f"missing: {len(missing)}"]
    english = sum(done[key] == wanted[key] != inherited.get(key) for key in done)
    if languages.base(language.code) != "en":
        counts.append(f"same as English: {english}")
    if untranslated := english > _MOST_ENGLISH * len(wanted):
        print(f"{file}: {english} of its {len(wanted)} texts are still in English.")
    print(f"{done.get(catalogues.NAME, language.name)} ({language.code}), {', '.join(counts)}")
    return not (faults or missing or untranslated)
