from course_tools.exercise import Number


def describe(prior, healthy_density, faulty_density):
    """Return the fields for this prior of a fault and these class-conditional densities."""
    healthy_joint, faulty_joint = (1 - prior) * healthy_density, prior * faulty_density
    evidence = healthy_joint + faulty_joint
    answer = faulty_joint / evidence
    return {
        "statement": f"""
            In another factory, {prior:.0%} of the bearings are faulty. At one bearing's
            measurement, the class-conditional density is {healthy_density} for healthy and
            {faulty_density} for faulty. What is the posterior probability of a fault? Give three
            significant figures.
        """,
        "answer": answer,
        "alternative": 1 / (1 + (1 - prior) / prior * healthy_density / faulty_density),
        "mistakes": {
            "This is prior × density. Divide it by the evidence.": faulty_joint,
            "This omits the priors. Multiply each density by its prior.": (
                faulty_density / (healthy_density + faulty_density)
            ),
            "This is the posterior of a healthy bearing.": healthy_joint / evidence,
            "The evidence is the sum over both classes, not the other class alone.": (
                faulty_joint / healthy_joint
            ),
        },
        "hints": [
            f"The priors are {1 - prior:g} and {prior:g}.",
            "The evidence is the sum of both prior × density terms.",
        ],
        "explanation": rf"""
            Prior × density is ${1 - prior:g} \times {healthy_density} = {healthy_joint:g}$ for
            healthy and ${prior:g} \times {faulty_density} = {faulty_joint:g}$ for faulty. The
            evidence is {evidence:g}, so the posterior is
            ${faulty_joint:g} / {evidence:g} = {answer:#.3g}$.
        """,
    }


exercise = Number(
    title="A posterior probability",
    slot="posterior",
    category="warm-up",
    points=1,
    **describe(prior=0.3, healthy_density=0.2, faulty_density=0.5),
    variants=lambda rng: describe(
        prior=rng.integers(1, 5) / 10,
        healthy_density=rng.integers(1, 5) / 10,
        faulty_density=rng.integers(5, 10) / 10,
    ),
)
