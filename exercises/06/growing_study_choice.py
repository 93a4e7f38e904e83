from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Read a pair of learning curves",
    slot="crossing",
    section="6.8",
    points=1,
    statement="""
        On a data set with 150 features, GNB2 has test errors of 19.0%, 18.2% and 18.1% after 100,
        200 and 400 examples. Logistic regression has 33%, 27% and 21%. Next year you will have
        20,000 examples. What should you expect?
    """,
    options=[
        "GNB2 will stay near 18%, and logistic regression will probably match or beat it.",
        "Both will approach 0%, since enough data removes any error.",
        "GNB2 will stay ahead, since it has won at every size so far.",
        "Both will converge to the same error, since both have a linear boundary.",
    ],
    answer="a",
    why_not={
        "b": "Data removes variance. It removes neither bias nor the overlap of the classes.",
        "c": "Look at the trends as well as the levels: only one of the curves is still falling.",
        "d": "They choose different linear boundaries, unless GNB2's assumptions happen to hold.",
    },
    hints=[
        "How much did each learner gain from the last doubling of the data?",
        "Is GNB2's final boundary among those that logistic regression can choose?",
    ],
    explanation="""
        GNB2's curve is flat, so it has reached its limit. Logistic regression has fewer than three
        examples for each weight, and is still falling fast. It can choose any linear boundary,
        GNB2's included, so it usually ends at least as low. That is likely but not certain, so
        check by cross-validation.
    """,
)
