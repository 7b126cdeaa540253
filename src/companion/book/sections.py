"""The sections of a slide, as `slide.md` names them and as the page heads them."""

SECTIONS = (
    "question",
    "idea",
    "predict",
    "guesses",
    "caption",
    "description",
    "result",
    "readouts",
    "why it matters",
    "calculation",
    "equations",
    "symbols",
    "assumptions",
    "check",
    "answer",
    "practice",
    "hints",
    "solution",
    "your own",
)
LISTS = ("readouts", "symbols")
# These do not follow the controls.
ACTIVITIES = ("practice", "solution", "your own")
# Any of these may answer a prediction.
HELD = ("idea", "figure", "description", "caption", "readouts", "result")
NEEDS = {
    "answer": "check",
    "guesses": "predict",
    "practice": "solution",
    "solution": "practice",
    "hints": "practice",
}

# The catalogue has their headings, and a book may reword them in book.toml.
HEADED = (
    "predict",
    "why it matters",
    "calculation",
    "equations",
    "assumptions",
    "check",
    "answer",
    "your own",
)
