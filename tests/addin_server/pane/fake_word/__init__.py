"""A strict stand-in for Word and Office.js. It shares no code with the product's own reader of .docx files.

office.js queues calls in the page as the real one does, and `Word` carries them out on a `Document`.
"""

from tests.addin_server.pane.fake_word.host import Word
from tests.addin_server.pane.fake_word.quirks import PROFILES, Quirks

__all__ = ["PROFILES", "Quirks", "Word"]
