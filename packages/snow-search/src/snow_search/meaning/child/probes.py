"""Questions and their answers, on which a model that we do not know shows how it scores."""

from statistics import median

from hermes_search_core import StoreError

from ..models import Scale

PROBES = {
    "Which customer has not paid?": "The invoice that we sent to the bakery is six weeks overdue.",
    "When is the dentist?": "Your check-up at the dental clinic is on Thursday at half past nine.",
    "Why did the deploy fail?": "The release was rolled back, as the server's disk was full.",
    "What is my sister allergic to?": "Remember that my sister cannot eat peanuts or shellfish.",
    "Where are we staying in Lisbon?": "I booked a guest house in the old town for three nights.",
    "Which database did we choose?": "We settled on PostgreSQL, since it has the indexes we need.",
    "How do I care for the fern?": "Keep the plant out of direct sun, and water it twice a week.",
    "What was wrong with the car?": "The mechanic replaced the worn brake pads and the battery.",
    "Who is leading the hiring?": "Marta runs the interviews for the two open positions.",
    "What book was recommended?": "You might enjoy this novel about a lighthouse keeper.",
    "How much is the rent?": "The landlord wants 950 a month for the flat, heating included.",
    "How far did I run?": "This morning's jog along the river came to eight kilometres.",
}
QUESTIONS, ANSWERS = list(PROBES), list(PROBES.values())


def scale_from(scores: list[list[float]]) -> Scale:
    """`scores` has a row for each question, and a column for each answer."""
    related = median(row[at] for at, row in enumerate(scores))
    unrelated = median(s for at, row in enumerate(scores) for s in row[:at] + row[at + 1 :])
    if not related > unrelated:
        raise StoreError("The model does not tell an answer from an unrelated text.")
    return Scale(unrelated, related)
