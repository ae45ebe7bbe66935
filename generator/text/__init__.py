"""From values to Markdown, and from Markdown to the tree that every format prints."""
