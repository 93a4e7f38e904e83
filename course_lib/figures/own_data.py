"""Lab 08: the form on three shipped data sets, each with a prediction question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from course_lib.explorer import Question
from course_lib.labs.own_data_form import Form, Method


@dataclass(frozen=True)
class FormExample:
    """The initial fields of a form, and a question about the result that they give."""

    question: Question
    source: str
    method: Method
    target: str
    features: Sequence[str] = ()

    def create_form(self, presets: Sequence[Mapping[str, Any]] = ()) -> Form:
        """Changing a field replaces the player, which discards the question and the presets."""
        form = Form(self.source, self.method, self.target, self.features)
        if player := form.player:
            player.explorer.question = self.question
            player.spec = player.protocol.describe_explorer(player.state, presets)
        return form

    def show(self, presets: Sequence[Mapping[str, Any]] = ()) -> None:
        """Display the form in a notebook.

        Parameters
        ----------
        presets : list of dict
            Each becomes a numbered button that sets these controls of the explorer.
        """
        self.create_form(presets).display()


flipper_length = FormExample(
    Question(
        "Lengths in nature are often nearly Gaussian. Are the flipper lengths of these penguins?",
        {
            "Yes": "They are not. The histogram has two peaks, and a Gaussian has only one.",
            "No": "Right. The histogram has two peaks, and a Gaussian has only one.",
        },
    ),
    source="penguins",
    method=Method.DISTRIBUTION,
    target="flipper_length_mm",
)

fuel_economy = FormExample(
    Question(
        "Which polynomial order will cross-validation select, to predict mpg from weight?",
        {
            "Order 1": "A line removes most of the error, but the data curve, so order 2 is "
            "usually selected.",
            "Order 2": "Yes, usually. Higher orders hardly lower the cross-validation error.",
            "Order 10": "It has the least training error, but order 2 predicts new examples at "
            "least as well.",
        },
    ),
    source="auto_mpg",
    method=Method.POLYNOMIAL,
    target="mpg",
    features=["weight"],
)

penguin_species = FormExample(
    Question(
        "Which classifier has the lower test error with 4 training examples, and which with 266?",
        {
            "Naive Bayes, both times": "It is better with 4, but logistic regression is better "
            "with 266.",
            "Naive Bayes, then logistic regression": "Yes. The two learning curves cross.",
            "Logistic regression, both times": "It is better with 266, but naive Bayes is better "
            "with 4.",
        },
    ),
    source="penguins",
    method=Method.CLASSIFIERS,
    target="species",
)
