"""After Sundown, first edition: pools of d6 that hit on 5 or 6."""

from gloaming.engine.systems.sundown.system import AfterSundown

SYSTEM = AfterSundown()
