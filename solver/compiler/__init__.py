"""Compiles the table loop of a rule of one number to WebAssembly. `program` is the way in.

Compiled code never guesses and never reports an error: where it cannot be exact it gives up on
that entry, and the interpreter works it out.
"""
