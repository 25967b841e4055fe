"""The ten-box wound track."""

from __future__ import annotations

from gloaming.engine.sheet.schema import TrackSpec

DAMAGE_TYPES = ("normal", "lethal", "aggravated")

WOUNDS = TrackSpec("health", "Wounds", DAMAGE_TYPES, lambda who: 10)
