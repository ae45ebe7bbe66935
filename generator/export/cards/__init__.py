"""Cards to practise on: an Anki deck, and a web page that needs nothing installed.

A card is one slot of the set. Its *pool* is that slot's question from every version, of which the
script shows a different one at each review. `card.py` writes both sides as HTML, which `anki.py`
and `page.py` only wrap. The scripts in assets/ take entries and mark them.
"""
