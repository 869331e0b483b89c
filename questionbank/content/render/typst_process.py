"""Writes one PDF to standard output: typst_process.py MAIN.typ FONT_FOLDER.

Typst never gives back the memory of a document, about 70 MB for a board paper, so each gets a process. This imports
nothing of Parcha's, and starts in a few hundredths of a second.
"""

import sys

REFUSED = 3  # the exit code for a source that Typst does not accept


def main(source: str, fonts: str) -> None:
    import typst

    try:  # the machine's own fonts serve only for scripts that none of ours has
        pdf = typst.compile(source, font_paths=[fonts])
    except typst.TypstError as error:
        print(ascii(error), file=sys.stderr)
        sys.exit(REFUSED)
    assert isinstance(pdf, bytes)
    sys.stdout.buffer.write(pdf)


if __name__ == "__main__":
    main(*sys.argv[1:])
