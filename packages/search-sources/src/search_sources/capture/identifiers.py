"""The address of a paper that a tool names only by its id."""

import re

from hermes_search_core import doi_url

_ARXIV = re.compile(
    r"(?:arxiv: ?)?((?:[0-9]{4}\.[0-9]{4,5}|[a-z-]+(?:\.[a-z]{2})?/[0-9]{7})(?:v[0-9]+)?)", re.I
)
_PUBMED = re.compile(r"(?:pmid:? ?)?([0-9]{1,9})", re.I)
_PUBMED_CENTRAL = re.compile(r"PMC[0-9]{1,9}", re.I)

# As `simple_name` spells them.
ID_NAMES = ("arxivid", "pmid", "pubmedid", "pmcid", "paperid", "articleid")


def address_of_id(value: object, context: str) -> str | None:
    """`context` is the name of the field and of the tool, which say what a bare number is."""
    text = str(value).strip() if isinstance(value, str | int) else ""
    if paper := _ARXIV.fullmatch(text):
        return f"https://arxiv.org/abs/{paper[1]}"
    if _PUBMED_CENTRAL.fullmatch(text):
        return f"https://pmc.ncbi.nlm.nih.gov/articles/{text.upper()}/"
    if re.search("pmid|pubmed", context + text, re.I) and (paper := _PUBMED.fullmatch(text)):
        return f"https://pubmed.ncbi.nlm.nih.gov/{paper[1]}/"
    return doi_url(text)
