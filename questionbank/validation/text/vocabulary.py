"""Word lists that say how much a word tells two questions apart. All are folded and stemmed."""

from questionbank.content.numerals import COUNTS, ORDINALS

from .folding import stem_set, stems

FUNCTION_WORDS = stem_set(
    """a an the of in on at to for from by with as is are was were be been being am do does did has have had having
    it its this that these those there their they them he she his her we us our you your i me my and or but if then
    so which what who whom whose when where how will would shall should can could may might into also s such upon
    کا کی کے کو میں سے پر ہے ہیں تھا تھی تھے کیا کون کس کن سا سی نے اور یہ وہ ایک ہوا ہوئی ہوتا ہوتی ہوتے ہو گیا گئی
    جاتا جاتی جاتے کونسا کونسی اس ان جو جس
    का की के को में से पर है हैं था थी थे क्या कौन किस सा सी ने और यह वह एक होता होती होते"""
)
# Words that frame a question without being what it asks about.
FRAMING_WORDS = stem_set(
    """following below given mentioned among amongst choose select pick identify correct correctly option answer
    appropriate suitable best name named called known termed considered regarded referred refer term located situated
    lie found find calculate determine compute state give write tell now please question approximately approx about
    roughly nearly commonly generally usually mainly primarily typically formally officially famous popularly value
    year date word phrase idiom means mean meaning stand abbreviation full form total many much number take place
    get got hence respectively fill blank complete holy hazrat pbuh ra dr sir mr ever equal type kind during according
    currently always basically simply exactly actually
    درج ذیل مندرجہ بتائیں بتائیے نام حضرت کہتے کہلاتا کہلاتی کہا درست صحیح واقع
    निम्नलिखित निम्न बताइए लिखिए कीजिए नाम सही कहते"""
)
NEGATIONS = stem_set(
    "not no never none neither nor non except cannot without incorrect incorrectly false wrong wrongly untrue "
    "نہیں نہ غلط नहीं न गलत"
)
# Two questions that each have one of these, and not the same one, ask for different things.
CONTRASTS = stem_set(
    """largest smallest highest lowest longest shortest most least maximum minimum last oldest youngest newest
    nearest farthest deepest fastest slowest hottest coldest heaviest lightest hardest softest before after above
    increase decrease more less greater smaller higher lower upper positive negative north south east west northern
    southern eastern western male female man woman father mother son daughter born died birth death start end
    synonym antonym singular plural active passive direct indirect input output concave convex series parallel
    sum product difference ratio hcf lcm sin cos tan cot sec cosec area perimeter volume radius diameter even odd
    prime composite rational irrational median mode profit loss import export left right internal external inner
    outer advantage disadvantage acid base oxidation reduction simple compound square cube why"""
)
# Adding one of these narrows a question to another one.
QUALIFIERS = stem_set("deputy vice former female woman pair permanent muslim last non semi anti")
_SAME_MEANING = (
    "start begin launch establish founded formed create set introduce initiate inaugurate",
    "largest biggest greatest",
    "highest tallest",
    "nearest closest",
    "connect link join",
    "adopt promulgate enact enforce implement",
    "sport game",
    "man person human",
    "prove show",
    "synonym similar",
    "antonym opposite",
    "write author writer",
    "invent inventor",
    "discover discoverer",
    "celebrate observe",
    "headquarters headquarter hq",
    "produce synthesise",
    "world earth globe",
    "computer computing",
    "occur happen held fought",
    "speed velocity",
    "country nation",
    "explain describe discuss",
    "current present incumbent",
    "deficiency lack",
    "pakistan pak pakistani",
    "substance material",
    "city town",
    "less smaller fewer",
    "main major principal",
    "contain consist comprise",
    "cause result",
    "kill assassinate martyr",
)
SYNONYMS = {word: group[0] for group in map(stems, _SAME_MEANING) for word in group}
NUMBER_WORDS = {word: str(value) for words in (COUNTS, ORDINALS[:12]) for value, word in enumerate(words, 1)}
