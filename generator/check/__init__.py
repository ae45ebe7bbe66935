"""`gen check`: tries a template far harder than a run does.

The *sweep* makes every variant, or else a sample with the corners and ties; each is a *trial*. A
variant is named by its *picks*, the index chosen at each draw. On the trials, the other checks look
for a question that leaves out a given, for poor mistakes, and for slips in the wording (lint/) and
the printing. proof/ shows by algebra that the steps hold for all params, and simulation/ audits the
solver by random draws. Each result is a *finding*, which fails the template or only warns.
"""
