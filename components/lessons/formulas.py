"""LaTeX as MathML Core, which is the part of MathML that every browser shows."""

import re

from math_core import LatexError, LatexToMathML

from .limits import check_formula
from .macros import expanded

_SYNONYMS = {
    **dict.fromkeys(("mbox", "hbox", "textnormal", "textup", "textmd"), r"\text{#1}"),
    **dict.fromkeys(("mathnormal", "smash", "mathclap", "mathllap", "mathrlap"), "{#1}"),
    "pmb": r"\boldsymbol{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
_CONVERTER = LatexToMathML(macros=_SYNONYMS, fancy_error=False, allow_unreliable_rendering=True)
_ENVIRONMENTS = {"split": "aligned", "smallmatrix": "matrix", "equation": "equation*"}

EATEN = r"[\b\f]|\t(heta|imes|ext|au|an|op|o\b|ilde|frac)|[\n\r](abla|eq\b|ho\b|ight)"
r"""What is left of \beta, \frac, \theta, \nabla or \rho between TOML's double quotes."""


def to_mathml(latex: str, block: bool) -> str:
    if re.search(EATEN, latex):
        raise ValueError("double quotes have removed a backslash. Use ''' quotes")
    check_formula(latex)
    check_formula(latex := expanded(latex))
    for name, known in _ENVIRONMENTS.items():
        latex = re.sub(rf"(\\begin|\\end){{{name}}}", rf"\1{{{known}}}", latex)
    outside = re.sub(r"\\begin\{([\w*]+)\}.*?\\end\{\1\}", "", latex, flags=re.DOTALL)
    if unclosed := re.search(r"\\begin\{([\w*]+)\}(?!.*\\end\{\1\})", latex, re.DOTALL):
        raise ValueError(rf"{unclosed[0]} has no \end{{{unclosed[1]}}}")
    if r"\tag" in outside:
        latex = rf"\begin{{gather*}}{latex}\end{{gather*}}"
    elif r"\\" in outside and r"\substack" not in outside:  # the converter would join the lines
        latex = rf"\begin{{gathered}}{latex}\end{{gathered}}"
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        raise ValueError(re.sub(r"^[\d:]+ ", "", str(error)).rstrip(".")) from None
    # prose.css draws these: Chrome lacks the one, and most fonts cannot stretch the other.
    mathml = re.sub(r"(</?)menclose", r"\1mrow", mathml)
    return mathml.replace('<mo stretchy="true">\u0332</mo>', '<mspace class="rule"></mspace>')
