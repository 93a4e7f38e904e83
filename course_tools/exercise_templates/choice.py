from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Which error?",
    slot="slot_name",
    points=1,
    statement="Which error is an unbiased estimate of a chosen model's error on new data?",
    options=["Its training error", "Its validation error", "Its test error"],
    answer="c",
    why_not={
        "a": "The weights were fitted to those examples.",
        "b": "The model was chosen on those examples.",
    },
    hints=["Which examples affected the fit?", "Which examples affected the choice of model?"],
    explanation="Only the test set affected neither the fit nor the choice.",
)
