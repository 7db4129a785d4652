"""Prune each hour, where a retention period is set."""

import asyncio
import logging

from groundline_contracts.removal import Prune
from groundline_runtime.forgetting.pruning import prune
from groundline_runtime.stores import Stores

log = logging.getLogger("groundline.retention")

_SECONDS_BETWEEN = 3600


async def keep_pruning(stores: Stores) -> None:
    while stores.settings.retention_days is not None:
        await asyncio.sleep(_SECONDS_BETWEEN)
        try:
            removal = await asyncio.to_thread(prune, stores, Prune(confirm=True))
            log.info("pruned %d reports and %d files", len(removal.reports), removal.files)
        except Exception:
            log.exception("pruning failed, and will be tried again")
