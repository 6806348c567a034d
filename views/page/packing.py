"""Keeping a large report small enough to send."""

import gzip
import json
import re
from base64 import b64encode

LARGEST_PLAIN = 4_000_000
"""The bytes of the largest page that is left as it is, and so needs no script to be read."""

_FOLDED = re.compile(r"(?<=</summary>).*?(?=</details>)", re.DOTALL)
_NOTICE = "<p>This part needs scripts, which are off or still loading.</p>"


def packed(html: str) -> str:
    """The page with its folded parts compressed, if it is large. unpacking.js puts them back."""
    if len(html.encode()) <= LARGEST_PLAIN:
        return html
    parts = json.dumps(_FOLDED.findall(html), ensure_ascii=False)
    data = b64encode(gzip.compress(parts.encode(), mtime=0)).decode()
    store = f'</main><script type="application/gzip">{data}</script>'
    return _FOLDED.sub(_NOTICE, html).replace("</main>", store)
