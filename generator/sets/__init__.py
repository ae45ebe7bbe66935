"""From templates, recipes and rosters to a verified set of questions."""
