"""The framework's modules call one way. Only the types that a `Play` holds lead back to it."""

from graphlib import TopologicalSorter

from support.imports import import_graph

FRAMEWORK = "gloaming.engine.systems.framework"


def test_every_circle_in_the_framework_goes_through_the_type_of_a_plays_system():
    graph = {module: set(needs) for module, needs in import_graph().items() if module.startswith(FRAMEWORK)}
    graph[f"{FRAMEWORK}.play"].remove(f"{FRAMEWORK}.system")
    graph[f"{FRAMEWORK}.pools"].remove(f"{FRAMEWORK}.play")
    order = list(TopologicalSorter(graph).static_order())
    assert order.index(f"{FRAMEWORK}.play") < order.index(f"{FRAMEWORK}.conditions")
