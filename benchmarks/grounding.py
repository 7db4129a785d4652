"""What the grounding check adds to an answer, and how it judges the labelled corpus.

python -m benchmarks.grounding [ROUNDS]
"""

import json
import statistics
import sys
import time
from collections.abc import Callable

from benchmarks.harness import machine
from groundline_copilot.grounding.check import check
from groundline_copilot.grounding.study import read_study
from groundline_copilot.grounding.study_index import StudyIndex
from tests.copilot.answers import CORPUS, Labelled, labelled, mutations

PARAGRAPH = (
    "The lot at parcel demo-1 is 11,700 sq ft, of which 7,125 sq ft is buildable. You can build nine units with "
    "9,529 sq ft of floor area, and density is the limit at 36 units per acre. The total cost is about $2.1M. With a "
    "land price of $150,000 the IRR is 54.8%, and the residual land value is $803,943. This is not a certified appraisal."
)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def timing(name: str, times: list[float], baseline: float) -> None:
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name:52} median {median:5.2f} ms, p95 {p95:5.2f} ms, {median / baseline:4.1f} times the baseline")


def accuracy(name: str, answers: list[Labelled]) -> None:
    counts = []
    for label in ("true", "ungrounded", "prohibited"):
        of_label = [answer for answer in answers if answer.label == label]
        wrong = sum(answer.misjudged for answer in of_label)
        counts += [f"{wrong} of {len(of_label)} {label} {'blocked' if label == 'true' else 'passed'}"] * bool(of_label)
    print(f"{name:30} {', '.join(counts)}")


def main(rounds: int = 200) -> None:
    document = (CORPUS / "corner.json").read_bytes()
    study = read_study(document)
    assert check(PARAGRAPH, StudyIndex(study)).ok
    print(f"{machine()}; CPU time; a study of {len(study.values)} values")
    baseline = statistics.median(milliseconds(lambda: json.loads(document)) for _ in range(rounds))
    print(f"{'baseline: json.loads of the study':52} median {baseline:5.2f} ms")
    texts = [answer.text for answer in labelled("development") if answer.study == "corner"][: rounds * 3]
    grounds = StudyIndex(study)
    runs = {
        "corpus answers, indexing the study each time": [lambda t=t: check(t, StudyIndex(study)) for t in texts],
        "a 10-figure paragraph, indexing the study each time": [lambda: check(PARAGRAPH, StudyIndex(study))] * rounds,
        "a 10-figure paragraph, study already indexed": [lambda: check(PARAGRAPH, grounds)] * rounds,
    }
    for name, works in runs.items():
        timing(name, [milliseconds(work) for work in works], baseline)
    for part in ("development", "tuned", "held_out"):
        accuracy(part, labelled(part))
        accuracy(f"{part}, mutated", list(mutations(labelled(part))))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
