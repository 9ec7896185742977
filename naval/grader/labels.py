"""How Moodle, Blackboard, Canvas and Classroom put a student into the name of a file or folder."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from more_itertools import longest_common_prefix

from naval.grader.sources import COPY

_MOODLE = re.compile(  # Ana Pérez_101_assignsubmission_file; the default group has no number
    r"(?P<whole>(?P<name>.+?)(_(?P<number>\d+))?)_assignsubmission_[a-z]+_?(?P<file>.*)"
)
_BLACKBOARD = re.compile(  # TP2_ana_attempt_2026-06-11-20-15-03_tp.zip
    r"(?P<name>.+?)_(attempt|intento|tentativa)_(?P<time>\d{4}(-\d\d){5})_?(?P<file>.*)", re.I
)
_CANVAS = re.compile(  # perezana_LATE_101_55501_tp.zip
    r"(?P<name>[^\W\d_][^\s_]*)(_late)?_(?P<number>\d+)_(\d{3,}|text|link)_?(?P<file>.+)", re.I
)
_SENT_AGAIN = re.compile(r"-\d+(?=\.h$)|(?<=^batalla_naval)-\d+(?=\.c$)")  # Canvas's mapa-1.h
_DASH = " - "  # Classroom's, with the student on either side
_OF_THE_TASK = re.compile(
    r"batalla|naval|oponente|entrega|trabajo|pr[aá]ctico|enunciado|informe"
    r"|\b(tp|main|copia|copy)(?![a-z])",
    re.I,
)

_Ends = tuple[str, str]  # of a name with a dash: before the first, and after the last


class Student(NamedTuple):
    """Namesakes differ in the platform's `number`."""

    name: str
    number: str = ""
    after_task: bool = False  # the name starts with that of the task, as Blackboard writes it


class Label(NamedTuple):
    """Whose an entry is, what the student called it, and when, if there may be several attempts."""

    student: Student
    file: str
    time: str = ""


def labels_of(entries: Iterable[str], works: Collection[str]) -> dict[str, Label]:
    """Of the entries that name a student. `works` are the class's programs and archives."""
    pairs = {_ends(work) for work in works if _DASH in work}
    known = {_student_in(pair, pairs) for pair in pairs}
    labels = {entry: _prefixed(entry) or _dashed(entry, pairs, known) for entry in entries}
    return {entry: label for entry, label in labels.items() if label}


def has_sure_label(entry: str) -> bool:
    """A student might write a name like Canvas's or Classroom's, but never like these."""
    return bool(_MOODLE.fullmatch(entry) or _BLACKBOARD.fullmatch(entry))


def latest_attempts(labels: Mapping[str, Label], works: Iterable[str]) -> dict[str, Label]:
    """Less the attempts before each student's last one with a program."""
    in_order = sorted(
        (labels[work] for work in works if work in labels), key=lambda each: each.time
    )
    last = {label.student: label.time for label in in_order}
    return {
        entry: label for entry, label in labels.items() if label.time >= last.get(label.student, "")
    }


def shown_names(students: Collection[Student]) -> dict[Student, str]:
    """Without the task that Blackboard puts before every name, and with a namesake's number."""
    words = [student.name.split("_")[:-1] for student in students if student.after_task]
    task = "".join(f"{word}_" for word in longest_common_prefix(words))
    times = Counter(student.name for student in students)

    def shown(student: Student) -> str:
        if student.number and times[student.name] > 1:
            return f"{student.name} ({student.number})"
        return student.name.removeprefix(task) if student.after_task else student.name

    return {student: shown(student) for student in students}


@cache
def names_nobody(name: str) -> bool:
    """It has only words of the task, and no number long enough to be a student's.

    >>> names_nobody("TP2 Batalla Naval"), names_nobody("tp2_ana"), names_nobody("109876")
    (True, False, False)
    """
    return not re.search(r"[^\W\d_]|\d{5}", _OF_THE_TASK.sub("", name))


def moodle_folder(entries: Iterable[str]) -> str:
    """Where Moodle's upload of feedback looks for a student. Older versions end it in `_`."""
    for found in filter(None, map(_MOODLE.fullmatch, entries)):
        ending = "_" if found[0].endswith("_") else ""
        return f"{found['whole']}_assignsubmission_file{ending}"
    return ""


def moodle_number(folder: str) -> str | None:
    """The number by which Moodle's worksheet knows the student of this folder."""
    found = _MOODLE.fullmatch(folder)
    return found["number"] if found else None


def _prefixed(entry: str) -> Label | None:
    if found := _MOODLE.fullmatch(entry):
        return Label(Student(found["name"], found["number"] or ""), found["file"])
    if found := _BLACKBOARD.fullmatch(entry):
        return Label(Student(found["name"], after_task=True), found["file"], found["time"])
    if (found := _CANVAS.fullmatch(entry)) and not names_nobody(found["name"]):
        return Label(Student(found["name"], found["number"]), _SENT_AGAIN.sub("", found["file"]))
    return None


def _dashed(entry: str, pairs: Collection[_Ends], known: Collection[str]) -> Label | None:
    """`Ana - tp.c` or `tp - Ana.c`. `pairs` are the works' ends, and `known` their students."""
    if _DASH not in entry:
        return None
    ends = _ends(entry)
    named = [end for end in ends if end in known]
    name = named[0] if len(named) == 1 else _student_in(ends, pairs)
    if names_nobody(name):
        return None
    label = name + _DASH if name == ends[0] else _DASH + name
    return Label(Student(name), entry.replace(label, "", 1))


def _student_in(ends: _Ends, pairs: Collection[_Ends]) -> str:
    """The end that is more like a name or, if neither is, the side on which the class has them."""

    def likeness(side: int) -> tuple[int, int, int]:
        name = ends[side]
        capitalised = [word for word in name.split() if word.istitle() and word.isalpha()]
        is_shared = sum(name in pair for pair in pairs) > 1  # a task has many works, a student one
        score = len(capitalised[:2]) - len(_OF_THE_TASK.findall(name)) - is_shared
        that_side = [pair[side] for pair in pairs]
        return score, -sum(map(names_nobody, that_side)), len(set(that_side))

    return ends[max(0, 1, key=likeness)]


def _ends(entry: str) -> _Ends:
    stem = re.sub(r"(\.tar|\.c)?\.\w+$", "", COPY.sub("", entry))
    parts = stem.split(_DASH)
    return parts[0], parts[-1]
