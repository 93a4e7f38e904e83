from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Pick",
    slot="ridge",
    points=1,
    statement="Which is largest?",
    options=["1", "3", "2"],
    answer="b",
    why_not={"a": "SECRET: that is the least.", "c": "SECRET: that is the middle."},
    hints=["Compare."],
    explanation="SECRET: three.",
)
