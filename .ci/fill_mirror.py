"""Download every file with a known checksum into a folder, for use as EVENGRAPH_DATA.

python .ci/fill_mirror.py FOLDER
"""

import sys
from pathlib import Path

from evengraph.datasets.download import fetch
from evengraph.datasets.sources import sources

for source in sources().values():
    target = Path(sys.argv[1], source.name)
    if source.sha256 and not target.exists():
        fetch(source, target, mirror=None, download=True)
