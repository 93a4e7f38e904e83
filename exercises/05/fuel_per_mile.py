import numpy as np

import course_lib as cl
from course_tools.exercise import Number

cars = cl.dataset("auto_mpg").dropna()


def predict_left_out(x, y):
    """Predict each y[t] by the least-squares line of all the other examples."""
    other_count = len(x) - 1
    x_means, y_means = (x.sum() - x) / other_count, (y.sum() - y) / other_count
    covariances = (x @ y - x * y) / other_count - x_means * y_means
    variances = (x @ x - x**2) / other_count - x_means**2
    return y_means + covariances / variances * (x - x_means)


def describe(feature, car_count):
    """Return the fields for this column of the first car_count rows of cars."""
    x, mpg = cars[feature].to_numpy()[:car_count], cars["mpg"].to_numpy()[:car_count]
    fuel = 1 / mpg
    left_out = predict_left_out(x, fuel)
    answer = np.mean((mpg - 1 / left_out) ** 2)
    fitted = np.polyval(np.polyfit(x, fuel, 1), x)
    leverage = 1 / car_count + (x - x.mean()) ** 2 / (car_count * x.var())
    line_error, parabola_error = cl.leave_one_out_error(x, mpg, [1, 2])
    rows = f"all {car_count}" if car_count == len(cars) else f"only the first {car_count}"
    return {
        "statement": f"""
            An engineer says that it is gallons per mile, `1 / mpg`, that should be a straight line
            in `{feature}`. Her model fits that line by least squares, and predicts `mpg` as 1 over
            the line's value. Use {rows} rows of `cars` from section 5.9. What is her model's
            leave-one-out error, measured so that you can compare it with that section's
            polynomials on the same rows? Give three significant figures. (Convert a column to an
            array with `.to_numpy()` before you index it: its row labels have gaps.)
        """,
        "answer": answer,
        "alternative": np.mean((mpg - 1 / (fuel - (fuel - fitted) / (1 - leverage))) ** 2),
        "mistakes": {
            "This error is in gallons per mile. The lesson's are in miles per gallon.": (
                np.mean((fuel - left_out) ** 2)
            ),
            "This is a training error: each car helped to fit the line that predicts it.": (
                np.mean((mpg - 1 / fitted) ** 2)
            ),
            "This is the root of the mean squared error. Do not take the root.": np.sqrt(answer),
        },
        "explanation": f"""
            For each car, fit the line to `1 / mpg` of all the others, predict that car, and take 1
            over the prediction. The squared residuals in mpg average {answer:#.3g}. With the same
            rows and feature, a line fitted to `mpg` has the error {line_error:#.3g}, and a parabola
            has {parabola_error:#.3g}. Her model is curved in mpg, yet has no more weights than the
            line. Her error in gallons per mile is tiny only because of its units.
        """,
    }


exercise = Number(
    title="A line for gallons per mile",
    slot="cars",
    section="5.9",
    points=2,
    hints=[
        "Two errors can be compared only if they are in the same units.",
        "Hold out each car in turn. Convert its prediction to mpg, then take the residual.",
    ],
    **describe(feature="horsepower", car_count=len(cars)),
    variants=lambda rng: describe(
        feature=rng.choice(["horsepower", "weight", "displacement"]),
        car_count=rng.choice(range(100, 390, 10)),
    ),
)
