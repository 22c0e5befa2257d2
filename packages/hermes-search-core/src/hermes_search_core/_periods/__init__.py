"""Periods of time in words: found inside a sentence, or given as an argument.

English and Chinese have a grammar each. Other languages are put into English for it to read, and
need the `words` extra, which is imported only for them.
"""
