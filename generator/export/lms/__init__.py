"""Quizzes for a learning management system (LMS): Moodle's XML and Canvas's QTI.

Each slot becomes a *pool*, from which the LMS deals every student one version. An LMS marks by
itself, so a number goes out with its accepted range, and anything written becomes options.
"""
