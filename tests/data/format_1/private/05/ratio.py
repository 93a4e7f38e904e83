from course_tools.exercise import Number

exercise = Number(
    title="Ratio",
    slot="ridge",
    points=1,
    statement="What is 8 / 7?",
    answer=8 / 7,
    mistakes={"This is upside down.": 7 / 8},
    hints=["Divide."],
    explanation="SECRET: a little over 1.",
)
