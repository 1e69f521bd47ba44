"""A user's program that calls all of the Python module. It prints what it finds, as one JSON object."""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import myxo

found = {"title": myxo.scenes()["fire"]}
scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)

sim = myxo.open("models/meadow.model", seed=3, set={"hunger": 0.5}, device="cpu")
sim.step(5)
sim.params["hunger"] = 0.25
sim.params.update({"dry": True})
sim.press(sim.buttons[0])
sim.step()
sim.save(folder / "take.toml")
found["stepped"] = [sim.steps, sim.halted, sim.hash, sim.measures["meals"], sim.params["hunger"]]
replay = myxo.open(folder / "take.toml")
replay.step(6)
found["replayed"] = replay.hash
found["has parts"] = {"damp", "grass", "walls", "owl"} <= set(sim.keys())
found["arrays"] = {name: [str(sim[name].dtype), sim[name].shape] for name in ("damp", "grass", "walls")}
found["on the device"] = bool((np.from_dlpack(sim.on_device("damp")) == sim["damp"]).all())
found["owls"] = {name: sim["owl"][name].tolist() for name in ("id", "x", "y", "heading", "quarry", "catches")}
found["picture"] = [str(sim.picture().dtype), sim.picture(width=32, height=24).shape]

sim["damp"] = sim["damp"] / 2
voles = sim["vole"]
sim["vole"] = {"id": voles["id"][voles["x"] < 30]}
sim["owl"] = {"x": [5, 6], "y": [20, 20]}
sim.step(count=3)
sim.save(folder / "snapshot.myxo")
sim.export("owl", folder / "owls.csv")
found["written"] = [sim.hash, myxo.open(folder / "snapshot.myxo", trust=True).hash]
found["exported"] = (folder / "owls.csv").read_text()
sim.reset(seed=4, set={"vole.count": 20})
found["reset"] = [sim.steps, sim.hash]

markets = myxo.open("models/markets.model", load={"tie": "data/links.csv"})
found["links"] = {name: markets["tie"][name].tolist() for name in ("source", "target", "weight")}

area = myxo.open("models/deer.model").map
found["map"] = [area.west, area.north, area.cell_width, area.cell_height, area.epsg]
found["places"] = [area.to_map(1, 2), area.to_cells(500050, 4100100)]

life = myxo.open("x = 3, y = 1\n3o!", format="rle")
life.step()
found["cells"] = [str(life["cells"].dtype), int(life["cells"].sum())]

liver = myxo.open("models/liver.pli")
liver.step(100)
found["tissue"] = [liver.steps, liver.halted, liver.answer, liver.compartments["environment"]]

try:
    myxo.open("world 8 x 8\nbreed bug { step { forwrd(1) } }\n")
except myxo.Error as error:
    found["mistake"] = [error.line, error.column]

table = myxo.sweep("models/meadow.model", vary={"hunger": [0.2, 0.6]}, repeats=2, steps=6, every=3, batch=1)
found["grid"] = {name: table[name].tolist() for name in ("hunger", "seed", "step", "meals", "status")}
with ThreadPoolExecutor(1) as executor:
    table = myxo.sweep(
        "models/meadow.model",
        runs=[{"hunger": 0.3, "seed": 1}, {"hunger": 0.5, "seed": 2}],
        until="meals >= 5",
        arrays="grass",
        executor=executor,
        shards=2,
    )
found["runs"] = [table["step"].tolist(), table["grass"].shape, int(table["grass"].sum())]

scratch.cleanup()
print(json.dumps(found))
