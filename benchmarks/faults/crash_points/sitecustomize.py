"""Put on a worker's path by the fault run, so that it can be stopped exactly between store, publish and acknowledge.

The run writes `<point> <signal>` to `armed/<service>` in the home. The first worker to reach that point takes the file,
leaves its process id in `armed/<service>.fired`, and signals itself.
"""

import os
import signal
import sys
from pathlib import Path


def _install(service: str) -> None:
    from groundline_runtime.worker import delivery

    publish, trigger = delivery.publish_stored, Path(os.environ["GROUNDLINE_HOME"], "armed", service)

    def reach(point: str) -> None:
        try:
            armed, name = trigger.read_text().split()
            if armed != point:
                return
            trigger.unlink()
        except (FileNotFoundError, ValueError):
            return
        trigger.with_suffix(".fired").write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.Signals[name])

    async def publish_stored(*arguments, **options) -> None:
        reach("stored")
        await publish(*arguments, **options)
        reach("published")

    delivery.publish_stored = publish_stored


for _word in sys.orig_argv:
    if _word.startswith("groundline_"):
        _install(_word.removeprefix("groundline_"))
