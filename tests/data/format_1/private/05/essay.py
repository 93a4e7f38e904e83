from course_tools.exercise import Written

exercise = Written(
    title="Essay",
    slot="cars",
    points=3,
    statement="Why hold data out?",
    rubric={"SECRET: names optimism": 3},
    hints=["Think of training error."],
    explanation="SECRET: training error is optimistic.",
)
