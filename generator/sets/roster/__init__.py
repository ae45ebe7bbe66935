"""A roster is a teacher's class list, read as it comes from a gradebook or a text editor.

`rows` turns the file into rows of tidy text. `layout` finds the header among them, and the columns
that hold names and ids. `students` leaves out titles and totals, and makes a student of each other
row. A row is left out only when it is surely no student: where there is doubt, the run stops and
names it. A student's `key`, their id or else their name, is what seeds their questions.
"""
