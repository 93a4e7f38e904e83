"""The `workbook` command. The imports are lazy, so that `start` is quick."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .errors import WorkbookError
from .paths import STUDENT_DIRECTORY, find_lesson, list_lessons
lazy from .authoring import check_exercise_set, create_exercise_file
lazy from .grading.batch import GradeOptions, grade_batch
lazy from .grading.sandbox import create_sandbox_command
lazy from .handout import write_handout, write_solutions
lazy from .marking.launcher import open_marking_view
lazy from .ng_jordan import reproduce_figure
lazy from .pages.export import export_notebook
lazy from .refresh import refresh_lesson
lazy from .site.build import build_site
lazy from .start import copy_lessons, open_jupyterlab

DIRECTORY = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
LAYOUTS = ["moodle", "canvas", "gradescope", "brightspace", "blackboard", "folders", "files"]
exercises_option = click.option(
    "--exercises",
    "exercise_directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Your own set of exercises, in place of the shipped one.",
)


def output_directory_option[F: Callable[..., None]](description: str) -> Callable[[F], F]:
    return click.option(
        "--out", "output_directory", required=True, type=DIRECTORY, help=description
    )


class Workbook(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OSError as error:  # for example a full disk, or a file that Excel has locked
            raise WorkbookError(str(error)) from error


@click.group(cls=Workbook)
@click.version_option(package_name="parametric-workbook")
def main() -> None:
    """An interactive workbook on parametric machine learning."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTERLAB OPTIONS]")
def start(arguments: tuple[str, ...]) -> None:
    """Copy missing lessons into DIR (~/parametric-workbook) and open JupyterLab."""
    options = list(arguments)
    has_directory = options and not options[0].startswith("-")
    directory = Path(options.pop(0)).expanduser().resolve() if has_directory else STUDENT_DIRECTORY
    open_jupyterlab(_copy_and_report(directory), options)


@main.command()
@click.argument("directory", type=DIRECTORY, default=STUDENT_DIRECTORY)
def copy(directory: Path) -> None:
    """Copy missing lessons into DIRECTORY (~/parametric-workbook), and open nothing."""
    _copy_and_report(directory)


def _copy_and_report(directory: Path) -> Path:
    """Return the first lesson's notebook."""
    report = copy_lessons(directory)
    click.echo("\n".join([*report.messages, f"Your notebooks are in {directory}"]))
    return report.notebook_paths[0]


@main.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def export(notebook: Path) -> None:
    """Write NOTEBOOK as one offline HTML file beside it. Print that file for a PDF."""
    click.echo(f"Wrote {export_notebook(notebook)}")


@main.command("ng-jordan")
@output_directory_option("The folder for curves.csv and figure.png.")
@click.option(
    "--splits",
    default=1000,
    type=click.IntRange(min=2),
    show_default=True,
    help="Random training sets at each size.",
)
@click.option(
    "--tables",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of further CSV, TSV or xlsx tables. The class is `label`, or the last column.",
)
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), show_default=True)
@click.option("--lam", multiple=True, type=float, help="Also fit with this penalty. Repeatable.")
@click.option("--only", multiple=True, metavar="NAME", help="Run just this table. Repeatable.")
@click.option("--workers", type=click.IntRange(1, 61), help="[default: one a core, at most 8]")
def ng_jordan(
    output_directory: Path,
    splits: int,
    tables: Path | None,
    seed: int,
    lam: tuple[float, ...],
    only: tuple[str, ...],
    workers: int | None,
) -> None:
    """Rerun Ng and Jordan's learning curves: naive Bayes against logistic regression."""
    reproduce_figure(output_directory, splits, tables, seed, lam, only, workers)


@main.command()
@click.argument("lessons", nargs=-1, required=True)
@click.option("--out", "output_path", required=True, type=FILE, help="The zip file to write.")
@exercises_option
def handout(lessons: tuple[str, ...], output_path: Path, exercise_directory: Path | None) -> None:
    """Zip all that a student needs for LESSONS, and no solution."""
    data_files = write_handout(list(map(find_lesson, lessons)), exercise_directory, output_path)
    click.echo(f"Wrote {output_path}. Students unzip it and run `python run.py` inside.")
    if data_files:
        click.echo(f"It includes the data files {', '.join(data_files)}.")
    try:
        create_sandbox_command([])
    except WorkbookError as error:
        click.echo(f"Before the work comes back: {error.message}", err=True)


@main.command()
@click.argument("lesson")
@output_directory_option("The folder to write into.")
@exercises_option
def solutions(lesson: str, output_directory: Path, exercise_directory: Path | None) -> None:
    """Write LESSON's notebook with the model answers filled in."""
    path = write_solutions(find_lesson(lesson), exercise_directory, output_directory)
    click.echo(f"Wrote {path}")


@main.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--lesson", required=True, help="The lesson's number, such as 04.")
@output_directory_option("The gradebook's folder, for grades and feedback.")
@exercises_option
@click.option(
    "--roster", "roster_path", type=FILE, help="The class list, or the platform's grade sheet."
)
@click.option(
    "--grade-column", metavar="TITLE", help="The grade sheet's column for this assignment."
)
@click.option(
    "--marks", "sheet_path", type=FILE, help="The marks sheet. [default: marks-NN.xlsx beside OUT]"
)
@click.option(
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="How files are named. [default: detected]",
)
@click.option("--student", help="Regrade only this student, and keep the other rows.")
@click.option(
    "--add-students",
    "allows_new_students",
    is_flag=True,
    help="Accept students who are new to the gradebook.",
)
@click.option(
    "--remove",
    "removed_students",
    multiple=True,
    metavar="STUDENT",
    help="Delete this student's stored work. Repeatable.",
)
@click.option(
    "--current-exercises",
    "uses_current_exercises",
    is_flag=True,
    help="Grade against today's exercise files, not those that were handed out.",
)
@click.option("--workers", type=click.IntRange(1), help="[default: one for each core, up to 8]")
@click.option(
    "--no-sandbox",
    "disables_sandbox",
    is_flag=True,
    help="Run students' code with all your rights. Only for a throwaway machine.",
)
def grade(**options: Any) -> None:
    """Grade PATH: a notebook, a folder, or a learning platform's zip."""
    click.echo("\n".join(grade_batch(GradeOptions(**options))))


@main.command(context_settings={"ignore_unknown_options": True})
@output_directory_option("The gradebook's folder, as given to `grade`.")
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[JUPYTERLAB OPTIONS]")
def mark(output_directory: Path, options: tuple[str, ...]) -> None:
    """Mark written answers, and override others, in JupyterLab."""
    open_marking_view(output_directory, list(options))


@main.command("new-exercise")
@click.argument(
    "kind", type=click.Choice(["code", "number", "choice", "written"], case_sensitive=False)
)
@click.argument("name")
@click.option("--lesson", required=True, help="The lesson's number, such as 04.")
@click.option("--slot", help="Where it goes in the lesson. [default: with the problems]")
@click.option(
    "--exercises",
    "directory",
    type=DIRECTORY,
    default="private",
    show_default=True,
    help="Your own set of exercises.",
)
def new_exercise(kind: str, name: str, lesson: str, slot: str | None, directory: Path) -> None:
    """Write a working exercise called NAME, to edit into your own."""
    click.echo(f"Wrote {create_exercise_file(kind, name, lesson, slot, directory)}")


@main.command("check-exercises")
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
def check_exercises(directory: Path) -> None:
    """Check that every exercise under DIRECTORY loads, and that its model answer passes."""
    for line in check_exercise_set(directory):
        click.echo(line)


@main.command()
@output_directory_option("The folder to write into.")
def site(output_directory: Path) -> None:
    """Build the web edition, whose sliders need no Python."""
    build_site(list_lessons(), output_directory)
    click.echo(f"Open {output_directory / 'index.html'}")


@main.command()
@click.argument("lessons", nargs=-1)
def refresh(lessons: tuple[str, ...]) -> None:
    """Maintainers: refill the exercises of shipped lessons and store new outputs."""
    for path in list(map(find_lesson, lessons)) or list_lessons():
        refresh_lesson(path)
        click.echo(f"Refreshed {path.name}")
