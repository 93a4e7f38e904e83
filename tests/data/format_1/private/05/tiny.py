from course_tools.exercise import Number

exercise = Number(
    title="Tiny",
    slot="ridge",
    points=1,
    statement="What is the probability of 15 heads in a row?",
    answer=0.5**15,
    hints=["Multiply."],
    explanation="The tosses are independent.",
)
