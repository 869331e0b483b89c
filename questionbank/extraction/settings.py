"""The reader's tolerances for text. Lengths are in ems, so that they hold at any size of type."""

# Glyphs into pieces.
WORD_GAP = 0.15  # a wider gap is a space
PIECE_GAP = 0.95  # a wider gap parts two pieces
SAME_BASELINE = 0.08
SCRIPT_REACH = 0.66  # how far a power or index may be from its line
SCRIPT_SIZE = 0.9  # smaller type than this may be a power or index
HIGH_POWER_REACH = 1.45  # of a power after a tall bracket

# Formulas.
FRACTION_REACH = 0.75  # how far a numerator or denominator may be from its bar
AXIS = 0.3  # the height of a fraction's bar above the baseline
MATRIX_COLUMN_GAP = 0.42
MATRIX_ROW_GAP = 0.7

# Pieces into lines.
SAME_LINE = 0.5
TAB_GAP = 0.9  # a wider gap within a line is kept as a tab
LETTER_WIDTH = 0.55  # of average prose
CODE_LETTER_WIDTH = 0.6
COLUMN_SLACK = 1.0  # how far the cells of one unruled column may be out of line
MARKS_COLUMN_SLACK = 2.5

# Lines into questions.
SAME_INDENT = 0.65  # how far two questions' numbers may be out of line
FAR_INDENT = 3.6
PARAGRAPH_GAP = 1.5  # a wider gap between lines ends a paragraph
TITLE_SIZE = 1.08  # bold type this much larger than the text's is a title
LARGE_TITLE_SIZE = 1.3  # and this much, even if it is not bold
