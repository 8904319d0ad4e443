"""Broad classes of things, by the noun that heads a term's definition."""

from askmap.core.text import wordset

_GENERA = {
    "process": """process act action movement reaction cycle division transfer conversion formation production release
        breakdown diffusion transport fusion exchange change pathway mechanism reproduction synthesis removal
        uptake flow separation addition growth response behavior behaviour""",
    "stage": "stage phase period step era time age",
    "structure": """structure organ organelle part area region layer gland membrane tissue cell bone vessel tube chamber
        sac portion covering opening cavity lobe muscle nerve fiber neuron extension strip bundle duct artery vein
        wall space gap network branch fragment cluster""",
    "substance": """molecule protein hormone enzyme compound chemical substance drug neurotransmitter acid sugar lipid
        carbohydrate pigment polymer macromolecule fluid liquid gas particle ion atom material polysaccharide
        medication mineral messenger element""",
    "person": """person people individual worker man woman leader member supporter follower soldier settler professional
        farmer laborer citizen immigrant colonist voter southerner northerner slave servant owner official""",
    "organism": """organism animal plant species fungus bacterium mammal fish vertebrate invertebrate protist clade
        phylum""",
    "group": "group organization party association coalition alliance society union agency committee faction company",
    "idea": """theory model perspective belief view idea principle hypothesis philosophy ideology doctrine notion
        concept explanation assumption paradigm""",
    "field": "study field discipline science subfield",
    "disorder": "disorder disease condition illness syndrome infection",
    "rule": "law legislation treaty agreement policy plan program amendment tax bill proposal compromise order decree",
    "method": "method technique approach strategy test therapy treatment procedure research experiment psychotherapy",
    "measure": "measure number amount rate ratio percentage score degree unit distance measurement level value",
    "event": "event war battle rebellion uprising revolt attack protest scandal campaign massacre riot conflict",
    "trait": "ability capacity tendency bias inability",
    "device": "device instrument tool machine",
}
_CLASSES = {genus: name for name, genera in _GENERA.items() for genus in wordset(genera)}

NAMED_THINGS = frozenset({"structure", "substance", "disorder", "device", "stage", "idea", "field"})
"""Classes for which "Which hormone ...?" asks for a name. "Which person ...?" would not."""

CONCRETE = frozenset({"structure", "substance", "person", "organism", "group", "device"})


def class_of(genus: str) -> str | None:
    return _CLASSES.get(genus)
