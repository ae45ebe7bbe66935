"""What every layer shares, and which knows nothing of probability or templates.

Numbers are exact wherever they can be: a float always stands for something irrational, or found
numerically. Randomness comes from hashed *streams*, so that a seed means the same everywhere. The
frozen *records* of a finished set are all that passes from making questions to exporting them.
"""
